name: postgres.js, Prisma, Knex, Drizzle, Kysely and Sequelize (raw SQL)
rows:
  - call: ["sql.unsafe", "sql.raw", "prisma.raw", "knex.raw", "trx.raw", "db.raw", "sequelize.literal", "$queryRawUnsafe", "$executeRawUnsafe"]
    guess: true
    sql: {fragment: true}
  - {call: ["sequelize.escape", "connection.escape", "pool.escape", "db.escape"], guess: true, returns: quoted}
