name: ActiveRecord, pg and Sequel (raw SQL)
imports: [Arel, Sequel]
ambient: true
rows:
  - call: [find_by_sql, count_by_sql, exec_query, exec_params, select_all, select_one, select_value, select_values, select_rows]
    guess: true
    sql: {}
  - {call: [Arel.sql, Sequel.lit], sql: {}}
  - {call: [sanitize_sql_for_order, sanitize_sql_for_conditions, sanitize_sql_for_assignment], guess: true, returns: quoted}
