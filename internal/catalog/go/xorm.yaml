name: xorm
covers: [models]
rows:
  - model: {methods: [Table, From], takes: [table, alias]}
  - model: {methods: [Alias], takes: [alias]}
  - model:
      methods: [ID, Id, Limit, AllCols, NoAutoCondition, NoAutoTime, NoCache, Unscoped, ForUpdate, Context, Before,
        After, BufferSize]
  - model: {methods: [Where, And, Or, Having], takes: [condition, skip]}
  - model: {methods: [In, NotIn], on: [query, inner], takes: [filter, skip]}
  - model: {methods: [Cols, MustCols, Nullable, UseBool], takes: [listed]}
  - model: {methods: [Omit, Distinct, Asc, Desc], takes: [field]}
  - model: {methods: [Select], takes: [selection]}
  - model: {methods: [OrderBy, GroupBy], takes: [ordering, skip]}
  - model: {methods: [Incr, Decr, SetExpr], takes: [set, skip]}
  - model: {methods: [Join], takes: [skip, join, condition, skip]}
  - model: {methods: [InnerJoin, LeftJoin, RightJoin], takes: [join, condition, skip]}
  - model: {methods: [Get, Find, FindAndCount, Count, Exist, Iterate, Rows], takes: [model], gives: nothing}
  - model: {methods: [Sum, SumInt, Sums, SumsInt], takes: [model, field], gives: nothing}
  - model: {methods: [Insert, InsertOne, InsertMulti, Delete, Truncate], takes: [model], write: true, gives: nothing}
  - model: {methods: [Update], takes: [set, skip], write: true, gives: nothing}
  - model: {methods: [SQL, Exec, Query, QueryString, QueryInterface, Commit, Rollback, Close], gives: nothing}
  - model: {methods: [Eq, Neq, Lt, Lte, Gt, Gte], on: [inner], keys: filter}
  - model: {methods: [IsNull, NotNull, Like], on: [inner], takes: [filter, skip]}
  - model: {methods: [Expr], on: [inner], takes: [condition, skip]}
