name: ADO.NET, Dapper
rows:
  - call: [Query, QueryAsync, QueryFirst, QueryFirstAsync, QueryFirstOrDefault, QueryFirstOrDefaultAsync, QuerySingle, QuerySingleAsync,
      QuerySingleOrDefault, QuerySingleOrDefaultAsync, QueryMultiple, QueryMultipleAsync, ExecuteAsync, ExecuteScalar, ExecuteScalarAsync]
    guess: true
    sql: {keyword: [sql]}
