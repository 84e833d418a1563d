name: sqlx, Diesel, postgres and rusqlite (raw SQL)
imports: [sqlx, diesel, postgres, tokio_postgres, rusqlite]
rows:
  - call: [query, query_scalar, raw_sql, sql_query, dsl.sql, dsl.sql_query, "*.Client.query", "*.Client.query_one", "*.Client.execute",
      "*.batch_execute", "*.execute_batch", "*.Connection.prepare", "*.Connection.query_row"]
    sql: {}
  - {call: [QueryBuilder.new], returns: same}
