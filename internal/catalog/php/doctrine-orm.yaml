name: Doctrine
covers: [models]
rows:
  - model: {methods: [getRepository], on: [anything], takes: [model], gives: repository}
  - model: {methods: [find, getReference], on: [anything], takes: [model, skip], gives: record}
  - model: {methods: [persist, remove], on: [anything], takes: [model], write: true, gives: nothing}
  - model: {methods: [find], gives: record}
  - model: {methods: [findOneBy], takes: [filter, field], gives: record}
  - model: {methods: [findAll, findBy], takes: [filter, field, skip], gives: records}
  - model: {methods: [count], takes: [filter], gives: nothing}
  - model: {methods: [createQueryBuilder], takes: [alias, skip]}
  - model: {methods: [from], takes: [table, alias, skip]}
  - model: {methods: [update, delete], takes: [table, alias], write: true}
  - model: {methods: [where, andWhere, orWhere, having, andHaving], takes: [condition]}
  - model: {methods: [select, addSelect, groupBy, addGroupBy], takes: [ordering]}
  - model: {methods: [orderBy, addOrderBy], takes: [ordering, skip]}
  - model: {methods: [join, innerJoin, leftJoin], takes: [join, alias, skip, condition, skip]}
  - model: {methods: [set], takes: [set, skip]}
  - model: {methods: [setParameter, setParameters, setMaxResults, setFirstResult, distinct, getQuery, expr]}
  - model:
      methods: [eq, neq, lt, lte, gt, gte, in, notIn, like, notLike, between, isNull, isNotNull]
      takes: [condition, skip]
      gives: nothing
  - model: {methods: [getResult], gives: records}
  - model: {methods: [getOneOrNullResult, getSingleResult], gives: record}
  - model: {methods: [execute, getArrayResult, getSingleScalarResult, getScalarResult], gives: nothing}
