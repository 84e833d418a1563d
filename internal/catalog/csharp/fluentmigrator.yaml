name: FluentMigrator
covers: [migrations]
