name: Kysely
covers: [models]
rows:
  - model: {methods: [selectFrom], takes: [table]}
  - model: {methods: [insertInto, updateTable, deleteFrom, replaceInto], takes: [table], write: true}
  - model: {methods: [select, returning, distinctOn, groupBy], takes: [field]}
  - model: {methods: [columns], takes: [listed]}
  - model: {methods: [orderBy, having], takes: [field, skip]}
  - model: {methods: [where], takes: [filter, skip]}
  - model: {methods: [whereRef], takes: [filter]}
  - model: {methods: [innerJoin, leftJoin, rightJoin, fullJoin], takes: [join, filter], passes: query}
  - model: {methods: [values, set], takes: [set, skip]}
  - model: {methods: [selectAll, returningAll, limit, offset, distinct, forUpdate]}
  - model: {methods: [execute, stream], gives: records}
  - model: {methods: [executeTakeFirst, executeTakeFirstOrThrow], gives: record}
  - model: {methods: [compile], gives: nothing}
  - model: {methods: [onRef], takes: [filter]}
  - model: {methods: ["on"], takes: [filter, skip]}
