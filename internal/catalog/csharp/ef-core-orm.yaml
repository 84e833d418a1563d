name: EF Core
covers: [models]
rows:
  - model: {methods: [Set], on: [anything], takes: [model, skip], gives: repository}
  - model:
      methods: [Add, AddAsync, AddRange, AddRangeAsync, Update, UpdateRange, Remove, RemoveRange]
      on: [anything]
      takes: [model, skip]
      write: true
      gives: nothing
  - model: {methods: [Find, FindAsync], on: [anything], takes: [model, skip], gives: record}
  - model:
      methods: [Where, OrderBy, OrderByDescending, ThenBy, ThenByDescending, Skip, Take, Distinct, AsNoTracking,
        AsTracking, AsQueryable, AsSplitQuery, IgnoreQueryFilters, TagWith, FromSql, FromSqlRaw, FromSqlInterpolated]
      passes: record
  - model: {methods: [Include], takes: [relation], passes: record}
  - model:
      methods: [First, FirstAsync, FirstOrDefault, FirstOrDefaultAsync, Single, SingleAsync, SingleOrDefault,
        SingleOrDefaultAsync, Last, LastOrDefault, Find, FindAsync]
      gives: record
      passes: record
  - model: {methods: [ToList, ToListAsync, ToArray, ToArrayAsync, AsEnumerable, AsAsyncEnumerable], gives: records}
  - model:
      methods: [Select, SelectMany, GroupBy, Join, GroupJoin, Any, AnyAsync, All, AllAsync, Count, CountAsync,
        LongCount, LongCountAsync, Sum, SumAsync, Min, MinAsync, Max, MaxAsync, Average, AverageAsync, ToDictionary,
        ToDictionaryAsync]
      gives: nothing
      passes: record
  - model:
      methods: [Add, AddAsync, AddRange, AddRangeAsync, Update, UpdateRange, Remove, RemoveRange, ExecuteDelete,
        ExecuteDeleteAsync]
      write: true
      gives: nothing
  - model: {methods: [ExecuteUpdate, ExecuteUpdateAsync], write: true, gives: nothing, passes: query}
  - model: {methods: [SetProperty], takes: [set, skip], passes: record}
