name: Squirrel
covers: [models]
rows:
  - model: {methods: [Select], takes: [selection]}
  - model: {methods: [Columns], takes: [listed]}
  - model: {methods: [Column], takes: [selection, skip]}
  - model: {methods: [From], takes: [table]}
  - model: {methods: [Insert, Replace, Into, Update, Delete], takes: [table], write: true}
  - model: {methods: [Join, LeftJoin, RightJoin, InnerJoin, CrossJoin], takes: [join, skip]}
  - model: {methods: [Where, Having], takes: [condition, skip]}
  - model: {methods: [OrderBy, GroupBy], takes: [ordering]}
  - model: {methods: [Set, SetMap], takes: [set, skip]}
  - model: {methods: [Values, Limit, Offset, Distinct, PlaceholderFormat, RunWith, Suffix, Prefix]}
  - model:
      methods: [ToSql, MustSql, Query, QueryContext, QueryRow, QueryRowContext, Exec, ExecContext]
      gives: nothing
  - model: {methods: [Eq, NotEq, Lt, LtOrEq, Gt, GtOrEq, Like, NotLike, ILike, NotILike], on: [inner], keys: filter}
