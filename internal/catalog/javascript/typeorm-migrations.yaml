name: TypeORM
covers: [migrations]
