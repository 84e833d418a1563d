name: Exposed
covers: [models]
rows:
  - model:
      methods: [selectAll, select, slice, where, andWhere, orWhere, orderBy, groupBy, having, limit, offset,
        withDistinct, forUpdate, all, find, findById]
  - model: {methods: [innerJoin, leftJoin, rightJoin, fullJoin, crossJoin, join], takes: [join, skip]}
  - model:
      methods: [insert, insertAndGetId, insertIgnore, insertIgnoreAndGetId, insertReturning, batchInsert, update,
        updateReturning, upsert, batchUpsert, replace, deleteWhere, deleteIgnoreWhere, deleteAll, new]
      write: true
      gives: nothing
      passes: query
  - model:
      methods: [count, empty, map, mapNotNull, forEach, single, singleOrNull, first, firstOrNull, toList]
      gives: nothing
