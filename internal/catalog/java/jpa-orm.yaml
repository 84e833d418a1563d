name: JPA and Spring Data
covers: [models]
rows:
  - model: {methods: [findById, getById, getOne, getReferenceById, findOne], gives: record}
  - model: {methods: [findAll, findAllById, listAll], gives: records}
  - model: {methods: [count, existsById, exists], gives: nothing}
  - model: {methods: [save, saveAndFlush], write: true, gives: record}
  - model:
      methods: [saveAll, saveAllAndFlush, persist, delete, deleteById, deleteAll, deleteAllById, deleteAllInBatch]
      write: true
      gives: nothing
  - model: {methods: [find, getReference, get, load], on: [anything], takes: [model, skip], gives: record}
  - model:
      methods: [persist, merge, remove, save, update, saveOrUpdate, delete]
      on: [anything]
      takes: [model, skip]
      write: true
      gives: record
  - model: {methods: [from], on: [anything], takes: [model, skip]}
  - model: {methods: [get], takes: [field], gives: nothing}
  - model: {methods: [by], on: [inner], takes: [field]}
