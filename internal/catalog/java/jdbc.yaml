name: JDBC, JdbcTemplate, jOOQ, Jdbi
imports: [java.sql, org.springframework.jdbc, org.jooq, org.jdbi]
rows:
  - call: ["*.prepareStatement", "*.prepareCall", "*.executeQuery", "*.executeUpdate", "*.execute", "*.addBatch", "*.query", "*.queryForObject",
      "*.queryForList", "*.queryForMap", "*.queryForRowSet", "*.JdbcTemplate.update", "*.NamedParameterJdbcTemplate.update", "*.batchUpdate",
      "*.JdbcClient.sql", "*.resultQuery", "*.DSLContext.fetch", "*.DSLContext.fetchOne", "*.DSL.condition", "*.createQuery", "*.createUpdate"]
    sql: {}
  - {call: ["*.DSL.name", "*.DSL.inline"], returns: quoted}
