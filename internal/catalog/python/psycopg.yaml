name: psycopg
imports: [psycopg, psycopg2]
rows:
  - {call: ["*.execute", "*.executemany", "*.copy", "*.copy_expert"], sql: {keyword: [query]}}
  - {call: [extras.execute_values, extras.execute_batch], sql: {position: 1}}
  - {call: [sql.SQL], returns: same}
  - {call: [sql.Identifier, sql.Literal, sql.Placeholder, extensions.quote_ident, extensions.adapt], returns: quoted}
