# What Mongoose adds to the driver's methods. A query stands for its result too.
name: Mongoose
covers: [models]
rows:
  - model: {methods: [find, findOne], takes: [filter, field, options], passes: query}
  - model: {methods: [findById], takes: [skip, field, options]}
  - model: {methods: [where, or, and, nor], takes: [filter, skip]}
  - model: {methods: [exists], takes: [filter, skip], gives: nothing}
  - model: {methods: [select], takes: [field]}
  - model: {methods: [populate], on: [query, record], takes: [field, skip]}
  - model: {methods: [lean, exec, orFail, session, cursor, equals, gt, gte, lt, lte, in, nin, ne, collation]}
  - model: {methods: [then], passes: query, gives: nothing}
  - model: {methods: [create, insertMany], takes: [set, skip], write: true}
  - model: {methods: [findByIdAndUpdate], takes: [skip, set, options], write: true}
  - model: {methods: [findByIdAndDelete, findByIdAndRemove], write: true}
  - model: {methods: [save], on: [query, record], write: true}
  - model: {methods: [toObject, toJSON], on: [query, record]}
  - model: {methods: [updateOne], on: [record], takes: [set, skip], write: true, gives: nothing}
  - model: {methods: [deleteOne], on: [record], write: true, gives: nothing}
  - model: {methods: [set, markModified], on: [query, record], takes: [set, skip], gives: nothing}
  - model: {methods: [get, isModified], on: [query, record], takes: [field, skip], gives: nothing}
