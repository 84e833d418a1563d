name: pandas and Polars (SQL)
imports: [pandas, polars]
rows:
  - {call: [read_sql_query, read_database, read_database_uri], sql: {keyword: [sql, query]}}
  # read_sql also takes a table's name, which is no fragment.
  - {call: [read_sql], sql: {keyword: [sql], rest: true}}
