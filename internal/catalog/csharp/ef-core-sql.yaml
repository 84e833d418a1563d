name: EF Core
rows:
  - {call: [FromSqlRaw, ExecuteSqlRaw, ExecuteSqlRawAsync, SqlQueryRaw], guess: true, sql: {fragment: true}}
  - call: [FromSql, FromSqlInterpolated, ExecuteSql, ExecuteSqlAsync, ExecuteSqlInterpolated, ExecuteSqlInterpolatedAsync, SqlQuery]
    guess: true
    sql: {binds: true}
