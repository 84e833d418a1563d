name: goose, gormigrate and sql-migrate
covers: [migrations]
