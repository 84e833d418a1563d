# A model's query also has the methods of knex-queries.yaml.
name: Objection
covers: [models]
rows:
  - model: {methods: [query, findByIds, modify, allowGraph, skipUndefined, page, range, throwIfNotFound, context]}
  - model: {methods: [$query], on: [record]}
  - model: {methods: [findById], gives: record}
  - model: {methods: [findOne], takes: [filter, skip], gives: record}
  - model: {methods: [first], gives: record}
  - model: {methods: [withGraphFetched, withGraphJoined], takes: [relation, skip]}
  - model: {methods: [joinRelated, leftJoinRelated], takes: [join, skip]}
  - model: {methods: [patch], takes: [set-attribute], write: true}
  - model: {methods: [insertAndFetch, patchAndFetch, updateAndFetch], takes: [set-attribute], write: true, gives: record}
  - model: {methods: [patchAndFetchById, updateAndFetchById], takes: [skip, set-attribute], write: true, gives: record}
  - model: {methods: [deleteById], write: true, gives: nothing}
