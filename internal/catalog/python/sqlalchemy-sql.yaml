name: SQLAlchemy
imports: [sqlalchemy, sqlmodel]
rows:
  - {call: [text, sql.text, sql.expression.text], sql: {}, returns: same}
  - {call: [literal_column, "*.exec_driver_sql"], sql: {}}
