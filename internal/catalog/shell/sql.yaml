name: psql, mysql, sqlite3
ambient: true
rows:
  - {call: [psql, mysql, mariadb, sqlite3, duckdb, sqlcmd, clickhouse-client], sql: {rest: true}}
