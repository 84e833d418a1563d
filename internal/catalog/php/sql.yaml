name: PDO, mysqli, pgsql, Laravel and WordPress (raw SQL)
ambient: true
rows:
  - {call: [PDO.query, PDO.prepare, PDO.exec, mysqli.query, mysqli.prepare], sql: {}}
  - {call: [mysqli_query, mysqli_prepare, pg_query, pg_query_params], sql: {position: 1}}
  - call: [mysqli_real_escape_string, mysql_real_escape_string, pg_escape_string, pg_escape_literal, pg_escape_identifier, esc_sql]
    returns: quoted
  - {call: [time, mktime, strtotime, date], returns: quoted}
  - {value: ["wpdb.*"], guess: true, returns: quoted}
  - {call: [wpdb.prepare], guess: true, returns: quoted}
  - {call: [db.raw, db.select, db.statement, db.unprepared], guess: true, sql: {fragment: true}}
