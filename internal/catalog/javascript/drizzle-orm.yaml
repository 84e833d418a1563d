name: Drizzle
covers: [models]
rows:
  - model: {methods: [from, "$count"], on: [anything], takes: [model, skip]}
  - model: {methods: [insert, update, delete], on: [anything], takes: [model, skip], write: true}
  - model: {methods: [leftJoin, innerJoin, rightJoin, fullJoin, crossJoin], takes: [join, skip]}
  - model: {methods: [values, set], takes: [set]}
  - model: {methods: [onConflictDoUpdate], takes: [options]}
  - model: {methods: [where, having, orderBy, groupBy, limit, offset, returning, onConflictDoNothing]}
  - model: {methods: [findMany], takes: [options], gives: records}
  - model: {methods: [findFirst], takes: [options], gives: record}
  - model: {methods: [columns, orderBy], on: [option], takes: [field]}
  - model: {methods: [where], on: [option], takes: [filter]}
  - model: {methods: [with], on: [option], takes: [relation]}
  - model: {methods: [set], on: [option], takes: [set]}
