name: Knex
covers: [migrations]
