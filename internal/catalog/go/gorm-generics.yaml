# The methods of gorm.G[T](db) that differ from those of a *gorm.DB.
name: GORM
covers: [models]
rows:
  - model: {methods: [First, Take, Last], gives: record}
  - model: {methods: [Find], gives: records}
  - model: {methods: [FindInBatches], gives: nothing, passes: records}
  - model: {methods: [Count], takes: [skip, selection], gives: nothing}
  - model: {methods: [Update], takes: [skip, set, skip], write: true, gives: nothing}
  - model: {methods: [Updates, Create, CreateInBatches, Delete], write: true, gives: nothing}
  - model: {methods: [Joins, Set]}
