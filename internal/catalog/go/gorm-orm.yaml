name: GORM
covers: [models]
rows:
  - model: {methods: [Model], takes: [model]}
  - model: {methods: [Table], takes: [table, skip]}
  - model: {methods: [WithContext, Session, Debug, Unscoped, Limit, Offset, Clauses, Begin, Attrs, Assign, Set]}
  - model: {methods: [Where, Or, Not, Having], takes: [condition, skip]}
  - model: {methods: [Select, Distinct], takes: [selection, field]}
  - model: {methods: [Omit], takes: [field]}
  - model: {methods: [Order, Group], takes: [ordering]}
  - model: {methods: [Joins, InnerJoins], takes: [join, skip]}
  - model: {methods: [Preload], takes: [relation, skip]}
  - model: {methods: [Find, First, Take, Last, FirstOrInit, FindInBatches], takes: [model, condition, skip]}
  - model: {methods: [FirstOrCreate, Delete], takes: [model, condition, skip], write: true}
  - model: {methods: [Create, CreateInBatches, Save], takes: [model, skip], write: true}
  - model: {methods: [Update, UpdateColumn, Updates, UpdateColumns], takes: [set, skip], write: true}
  - model: {methods: [Pluck], takes: [selection, skip]}
  - model:
      methods: [Count, Scan, Rows, Row, Raw, Exec, Association, Migrator, Transaction, AutoMigrate]
      gives: nothing
  - model: {methods: [Expr], on: [inner], takes: [condition, skip]}
