name: Laravel
covers: [models]
rows:
  - model: {methods: [table, from], takes: [table, alias]}
  - model:
      methods: [query, newQuery, limit, take, skip, offset, distinct, lockForUpdate, sharedLock, inRandomOrder,
        forPage, union, unionAll]
  - model:
      methods: [where, orWhere, whereNot, orWhereNot, whereBetween, orWhereBetween, whereNotBetween, whereNull,
        orWhereNull, whereNotNull, orWhereNotNull, whereDate, whereMonth, whereDay, whereYear, whereTime, whereLike,
        orWhereLike, whereNotLike, whereJsonContains, whereJsonLength, whereFullText, whereAny, whereAll]
      takes: [filter, skip]
      passes: query
  - model:
      methods: [whereIn, orWhereIn, whereNotIn, orWhereNotIn, whereIntegerInRaw]
      takes: [filter, skip]
      passes: subquery
  - model: {methods: [whereExists, orWhereExists, whereNotExists, orWhereNotExists], passes: subquery}
  - model: {methods: [whereColumn, orWhereColumn], takes: [field]}
  - model: {methods: [when, unless, tap], passes: query}
  - model: {methods: [select, addSelect, groupBy], takes: [field]}
  - model: {methods: [orderBy, orderByDesc, latest, oldest, reorder, having], takes: [field, skip]}
  - model: {methods: [whereRaw, orWhereRaw, havingRaw, orHavingRaw], on: [query, doubtful], takes: [condition, skip]}
  - model: {methods: [selectRaw], on: [query, doubtful], takes: [selection, skip]}
  - model: {methods: [orderByRaw, groupByRaw], on: [query, doubtful], takes: [ordering, skip]}
  - model: {methods: [join, leftJoin, rightJoin, crossJoin], takes: [join, filter, filter, filter, skip], passes: query}
  - model: {methods: [get], takes: [field], gives: records}
  - model: {methods: [paginate, simplePaginate, cursorPaginate, cursor, lazy, lazyById], gives: records}
  - model: {methods: [first, firstOrFail, sole], takes: [field], gives: record}
  - model: {methods: [find, findOrFail], takes: [skip, field], gives: record}
  - model: {methods: [pluck, value, count, sum, avg, min, max], takes: [field], gives: nothing}
  - model: {methods: [exists, doesntExist, toSql], gives: nothing}
  - model: {methods: [each], gives: nothing, passes: record}
  - model: {methods: [chunk, chunkById], gives: nothing, passes: records}
  - model:
      methods: [insert, insertOrIgnore, insertGetId, update, upsert, increment, decrement]
      takes: [set, skip]
      write: true
      gives: nothing
  - model: {methods: [updateOrInsert], takes: [filter, set], write: true, gives: nothing}
  - model: {methods: [delete, truncate], write: true, gives: nothing}
  - model: {methods: [raw], on: [inner], takes: [selection]}
  - model: {methods: ["on", orOn], takes: [filter]}
