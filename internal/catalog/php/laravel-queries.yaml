name: Laravel
covers: [models]
rows:
  - model: {methods: [table], takes: [table, alias]}
  - model: {methods: [from], on: [query, doubtful], takes: [table, alias]}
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
  # A collection's methods take the name of an attribute, or a callback.
  - model:
      methods: [where, whereIn, whereNotIn, whereNull, whereNotNull, sortBy, sortByDesc, unique, keyBy]
      on: [records]
      takes: [attribute, skip]
      gives: records
      passes: record
  - model: {methods: [firstWhere], on: [records], takes: [attribute, skip], gives: record}
  - model: {methods: [pluck], on: [records], takes: [attribute], gives: nothing}
  - model:
      methods: [groupBy, countBy, sum, avg, min, max, implode]
      on: [records]
      takes: [attribute, skip]
      gives: nothing
      passes: record
  - model: {methods: [only, validate, validateWithBag], on: [keys], takes: [attribute], gives: keys}
  - model: {methods: [array_merge, array_replace, array_filter, merge, collect], on: [keys], takes: [attribute]}
  - model: {methods: [except, forget, pull, unset], on: [keys], takes: [omitted]}
  - model: {methods: [validated, safe, all, toArray, filter, values], on: [keys]}
