name: Prisma
covers: [models]
rows:
  - model: {methods: [findUnique, findUniqueOrThrow, findFirst, findFirstOrThrow], takes: [options], gives: record}
  - model: {methods: [findMany], takes: [options], gives: records}
  - model: {methods: [count, aggregate, groupBy], takes: [options], gives: nothing}
  - model: {methods: [create, update, upsert, delete], takes: [options], write: true, gives: record}
  - model:
      methods: [createMany, createManyAndReturn, updateMany, updateManyAndReturn, deleteMany]
      takes: [options]
      write: true
      gives: nothing
  - model: {methods: [where, cursor, having, connect, disconnect], on: [option], takes: [filter]}
  - model:
      methods: [select, include, omit, orderBy, distinct, by, "_count", "_sum", "_avg", "_min", "_max"]
      on: [option]
      takes: [field]
  - model: {methods: [data, create, update], on: [option], takes: [set]}
