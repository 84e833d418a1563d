name: Doctrine DBAL
covers: [models]
rows:
  - model: {methods: [createQueryBuilder, getQueryBuilder, setParameter, setParameters, setMaxResults, setFirstResult, distinct]}
  - model: {methods: [from], takes: [table, alias]}
  - model: {methods: [select, addSelect, selectDistinct], takes: [selection]}
  - model: {methods: [where, andWhere, orWhere, having, andHaving], takes: [condition]}
  - model: {methods: [groupBy, addGroupBy], takes: [ordering]}
  - model: {methods: [orderBy, addOrderBy], takes: [ordering, skip]}
  - model: {methods: [join, innerJoin, leftJoin, rightJoin], takes: [skip, join, alias, condition]}
  # The connection's own insert, update and delete take their columns after the table.
  - model: {methods: [insert], takes: [table, set, skip], write: true}
  - model: {methods: [update], takes: [table, set, filter, skip], write: true}
  - model: {methods: [delete], takes: [table, filter, skip], write: true}
  - model: {methods: [set, setValue, values], takes: [set, skip]}
  - model:
      methods: [expr, execute, executeQuery, executeStatement, fetchOne, fetchAssociative, fetchAllAssociative,
        fetchFirstColumn, getSQL, createNamedParameter]
      gives: nothing
  - model:
      methods: [eq, neq, lt, lte, gt, gte, in, notIn, like, notLike, isNull, isNotNull]
      on: [inner]
      takes: [filter, skip]
