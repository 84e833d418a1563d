name: Knex
covers: [models]
rows:
  - model: {methods: [from, into, table], takes: [table, skip]}
  - model:
      methods: [select, first, columns, column, distinct, pluck, returning, count, countDistinct, min, max, sum, avg]
      takes: [selection]
  - model:
      methods: [where, andWhere, orWhere, whereNot, andWhereNot, orWhereNot, whereIn, orWhereIn, whereNotIn,
        orWhereNotIn, whereNull, orWhereNull, whereNotNull, orWhereNotNull, whereBetween, whereNotBetween, whereLike,
        whereILike, orWhereLike, orWhereILike]
      takes: [filter, skip]
      passes: query
  - model: {methods: [whereRaw, andWhereRaw, orWhereRaw, havingRaw], on: [query, doubtful], takes: [condition, skip]}
  - model: {methods: [orderByRaw, groupByRaw], on: [query, doubtful], takes: [ordering, skip]}
  - model: {methods: [joinRaw], on: [query, doubtful], takes: [join, skip]}
  - model: {methods: [orderBy, having], takes: [field, skip]}
  - model: {methods: [groupBy, onConflict], takes: [field]}
  - model:
      methods: [join, innerJoin, leftJoin, leftOuterJoin, rightJoin, rightOuterJoin, fullOuterJoin, crossJoin]
      takes: [join, filter]
  - model: {methods: [insert, update, upsert, increment, decrement, merge], takes: [set, skip], write: true}
  - model: {methods: [del, delete, truncate], write: true}
  - model: {methods: [limit, offset, transacting, forUpdate, clone, timeout, ignore]}
  - model: {methods: [then, catch, toString, toSQL, stream], gives: nothing}
  - model: {methods: [raw], on: [inner], takes: [selection, skip]}
  - model: {methods: [batchInsert], takes: [table, set, skip], write: true}
  - model: {methods: [column], on: [option], takes: [field]}
  - model: {methods: [order, nulls], on: [option], takes: [skip]}
