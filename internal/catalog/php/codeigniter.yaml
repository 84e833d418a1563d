name: CodeIgniter
covers: [models]
rows:
  - model: {methods: [table], takes: [table, skip]}
  - model: {methods: [from], takes: [join, skip]}
  - model:
      methods: [builder, limit, offset, distinct, groupStart, orGroupStart, notGroupStart, groupEnd, asArray, asObject,
        withDeleted, onlyDeleted, ignore, get]
  - model: {methods: [select], takes: [selection, skip]}
  - model: {methods: [selectMax, selectMin, selectAvg, selectSum, selectCount], takes: [field, skip]}
  - model: {methods: [where, orWhere, getWhere], takes: [condition, skip]}
  - model:
      methods: [whereIn, orWhereIn, whereNotIn, orWhereNotIn, like, orLike, notLike, orNotLike]
      takes: [filter, skip]
      passes: subquery
  - model: {methods: [having, orHaving, havingIn, havingLike], takes: [field, skip]}
  - model: {methods: [orderBy, groupBy], takes: [ordering, skip]}
  - model: {methods: [join], takes: [join, condition, skip]}
  - model: {methods: [when, whenNot], passes: query}
  - model: {methods: [find, first, getRow, getRowArray, getRowObject, getFirstRow, getLastRow], gives: record}
  - model: {methods: [findAll, paginate, getResult, getResultArray, getResultObject], gives: records}
  - model: {methods: [findColumn], takes: [field], gives: nothing}
  - model: {methods: [countAll, countAllResults, getNumRows, getCompiledSelect, getInsertID, errors], gives: nothing}
  - model: {methods: [set], takes: [set, skip]}
  - model:
      methods: [insert, insertBatch, save, replace, upsert, upsertBatch, updateBatch, increment, decrement]
      takes: [set, skip]
      write: true
      gives: nothing
  # A builder's update takes the values and a filter, and a model's an id and the values.
  - model: {methods: [update], takes: [set, set, skip], write: true, gives: nothing}
  - model: {methods: [delete, emptyTable, truncate], takes: [condition, skip], write: true, gives: nothing}
