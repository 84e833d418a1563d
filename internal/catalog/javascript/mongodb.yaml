# The drivers for Java and PHP share these.
name: MongoDB
covers: [models]
rows:
  - model: {methods: [find], takes: [filter, options, skip]}
  - model: {methods: [findOne, first, next], takes: [filter, options, skip], gives: record}
  - model: {methods: [toArray], gives: records}
  - model: {methods: [sort, project, projection, createIndex], takes: [field, skip]}
  - model: {methods: [limit, skip]}
  - model: {methods: [countDocuments, count, aggregate, watch], takes: [filter, skip], gives: nothing}
  - model: {methods: [estimatedDocumentCount], gives: nothing}
  - model: {methods: [distinct], takes: [field, filter, skip], gives: nothing}
  - model: {methods: [insertOne, insertMany, bulkWrite], takes: [set, skip], write: true, gives: nothing}
  - model: {methods: [updateOne, updateMany, replaceOne], takes: [filter, set, skip], write: true, gives: nothing}
  - model: {methods: [findOneAndUpdate, findOneAndReplace], takes: [filter, set, options], write: true}
  - model: {methods: [deleteOne, deleteMany, findOneAndDelete], takes: [filter, skip], write: true}
  - model: {methods: [projection, sort, select, fields], on: [option], takes: [field]}
  - model: {methods: [eq, ne, gt, gte, lt, lte, in, nin, regex, exists], on: [inner], takes: [filter, skip]}
  - model: {methods: [set, unset, inc, push, pull, addToSet], on: [inner], takes: [set, skip]}
  - model: {methods: [include, exclude, ascending, descending], on: [inner], takes: [field]}
