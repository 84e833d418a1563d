name: MongoDB
covers: [models]
rows:
  - model: {methods: [Find, FindOne, CountDocuments, Aggregate, Watch], takes: [skip, filter, skip], gives: nothing}
  - model: {methods: [Distinct], takes: [skip, field, filter, skip], gives: nothing}
  - model: {methods: [EstimatedDocumentCount], gives: nothing}
  - model: {methods: [InsertOne, InsertMany], takes: [skip, set, skip], write: true, gives: nothing}
  - model:
      methods: [UpdateOne, UpdateMany, ReplaceOne, FindOneAndUpdate, FindOneAndReplace]
      takes: [skip, filter, set, skip]
      write: true
      gives: nothing
  - model: {methods: [UpdateByID], takes: [skip, skip, set, skip], write: true, gives: nothing}
  - model:
      methods: [DeleteOne, DeleteMany, FindOneAndDelete]
      takes: [skip, filter, skip]
      write: true
      gives: nothing
  - model: {methods: [BulkWrite, Drop], write: true, gives: nothing}
