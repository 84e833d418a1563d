name: SeaORM
covers: [migrations]
