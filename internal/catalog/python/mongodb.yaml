name: PyMongo and Motor
covers: [models]
rows:
  - model: {methods: [find], takes: [filter, field, skip], keys: options}
  - model: {methods: [find_one], takes: [filter, field, skip], keys: options, gives: record}
  - model: {methods: [to_list], gives: records}
  - model: {methods: [sort, create_index], takes: [field, skip]}
  - model: {methods: [limit, skip]}
  - model: {methods: [count_documents, aggregate, watch], takes: [filter, skip], keys: options, gives: nothing}
  - model: {methods: [distinct], takes: [field, filter], gives: nothing}
  - model: {methods: [insert_one, insert_many], takes: [set, skip], write: true, gives: nothing}
  - model:
      methods: [update_one, update_many, replace_one]
      takes: [filter, set, skip]
      keys: options
      write: true
      gives: nothing
  - model:
      methods: [find_one_and_update, find_one_and_replace]
      takes: [filter, set, skip]
      keys: options
      write: true
      gives: record
  - model:
      methods: [delete_one, delete_many, find_one_and_delete]
      takes: [filter, skip]
      keys: options
      write: true
      gives: nothing
  - model: {methods: [bulk_write, drop], write: true, gives: nothing}
  - model: {methods: [filter, pipeline], on: [option], takes: [filter]}
  - model: {methods: [projection], on: [option], takes: [field]}
  - model: {methods: [update, replacement], on: [option], takes: [set]}
