name: Kysely
covers: [migrations]
