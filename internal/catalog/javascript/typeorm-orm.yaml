name: TypeORM
covers: [models]
rows:
  - model: {methods: [getRepository, getTreeRepository], on: [anything], takes: [model], gives: repository}
  - model: {methods: [find, findAndCount], takes: [options], gives: records}
  - model: {methods: [findOne, findOneOrFail], takes: [options], gives: record}
  - model: {methods: [count, exists, exist], takes: [options], gives: nothing}
  - model: {methods: [findBy], takes: [filter], gives: records}
  - model: {methods: [findOneBy, findOneByOrFail], takes: [filter], gives: record}
  - model: {methods: [countBy, existsBy, findAndCountBy], takes: [filter], gives: nothing}
  - model: {methods: [create], takes: [set], gives: record}
  - model: {methods: [save, insert, upsert], takes: [set, skip], write: true}
  - model: {methods: [update], takes: [filter, set], write: true}
  - model: {methods: [delete, softDelete, restore], takes: [filter], write: true}
  - model: {methods: [increment, decrement], takes: [filter, set, skip], write: true, gives: nothing}
  - model: {methods: [remove, softRemove, recover, clear], write: true, gives: nothing}
  - model: {methods: [save, remove, softRemove, recover], on: [record], write: true, gives: nothing}
  - model: {methods: [find, findAndCount, count, exists], on: [anything], takes: [model, options], gives: records}
  - model: {methods: [findOne, findOneOrFail], on: [anything], takes: [model, options], gives: record}
  - model: {methods: [findBy, countBy, existsBy], on: [anything], takes: [model, filter], gives: records}
  - model: {methods: [findOneBy, findOneByOrFail], on: [anything], takes: [model, filter], gives: record}
  - model: {methods: [save, insert, upsert], on: [anything], takes: [model, set, skip], write: true, gives: nothing}
  - model: {methods: [update, delete, softDelete, remove], on: [anything], takes: [model, filter, set], write: true}
  - model: {methods: [createQueryBuilder], on: [anything], takes: [model, alias, skip]}
  - model: {methods: [createQueryBuilder], takes: [alias, skip]}
  - model: {methods: [from, into], takes: [table, alias]}
  - model: {methods: [where, andWhere, orWhere, having, andHaving], takes: [condition, skip]}
  - model: {methods: [select, addSelect, orderBy, addOrderBy, groupBy, addGroupBy], takes: [ordering, skip]}
  - model:
      methods: [leftJoin, innerJoin, leftJoinAndSelect, innerJoinAndSelect]
      takes: [join, alias, condition, skip]
  - model: {methods: [set, values], takes: [set]}
  - model: {methods: [skip, take, limit, offset, distinct, setParameter, setParameters, withDeleted, cache]}
  - model: {methods: [getOne, getOneOrFail], gives: record}
  - model: {methods: [getMany], gives: records}
  - model: {methods: [getCount, getManyAndCount, getRawOne, getRawMany, execute, query], gives: nothing}
  - model: {methods: [where], on: [option], takes: [filter]}
  - model: {methods: [select, order], on: [option], takes: [field]}
  - model: {methods: [relations], on: [option], takes: [relation]}
