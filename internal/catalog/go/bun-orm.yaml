name: Bun
covers: [models]
rows:
  - model:
      methods: [NewSelect, Limit, Offset, Distinct, WherePK, Returning, On, Scan, Count, Exists, ScanAndCount, Exec]
  - model: {methods: [NewInsert, NewUpdate, NewDelete], write: true}
  - model: {methods: [Model], takes: [model]}
  - model: {methods: [Table, TableExpr, ModelTableExpr], takes: [table, skip]}
  - model: {methods: [Where, WhereOr, Having, JoinOn], takes: [condition, skip]}
  - model: {methods: [Column], takes: [listed]}
  - model: {methods: [ExcludeColumn], takes: [field]}
  - model: {methods: [ColumnExpr], takes: [selection, skip]}
  - model: {methods: [Order, Group], takes: [ordering]}
  - model: {methods: [OrderExpr, GroupExpr], takes: [ordering, skip]}
  - model: {methods: [Join], takes: [join, skip]}
  - model: {methods: [Relation], takes: [relation, skip], passes: related}
  - model: {methods: [Set], takes: [assignments, skip]}
