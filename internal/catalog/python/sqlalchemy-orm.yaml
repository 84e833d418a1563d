# Flask-SQLAlchemy and SQLModel share these.
name: SQLAlchemy
covers: [models]
rows:
  - model: {methods: [query, select], on: [anything], takes: [model, join]}
  - model: {methods: [get, get_one, get_or_404], on: [anything], takes: [model, skip], gives: record}
  - model: {methods: [insert, update, delete], on: [anything], takes: [model, skip], write: true}
  - model:
      methods: [add, merge, add_all, bulk_save_objects]
      on: [anything]
      takes: [model, skip]
      write: true
      gives: nothing
  - model:
      methods: [bulk_insert_mappings, bulk_update_mappings]
      on: [anything]
      takes: [model, set]
      write: true
      gives: nothing
  - model: {methods: [scalars, execute, exec], on: [anything], takes: [model, skip]}
  - model: {methods: [scalar], on: [anything], takes: [model, skip], gives: record}
  - model:
      methods: [select, options, limit, offset, distinct, with_for_update, subquery, returning,
        scalars, unique, with_entities, paginate]
  - model: {methods: [filter_by], keys: filter}
  - model: {methods: [order_by, group_by], takes: [ordering]}
  - model: {methods: [filter, where, having], takes: [condition]}
  - model: {methods: [join, outerjoin, select_from], takes: [join, skip]}
  - model:
      methods: [get, get_or_404, first, first_or_404, one, one_or_404, one_or_none, scalar_one, scalar_one_or_none]
      gives: record
  - model: {methods: [all], gives: records}
  - model: {methods: [count, exists, scalar], gives: nothing}
  - model: {methods: [insert, update, values], takes: [set], keys: set, write: true}
  - model: {methods: [delete], write: true}
  - model: {methods: [load_only, defer, undefer], on: [query, inner], takes: [field]}
  - model: {methods: [joinedload, selectinload, subqueryload, contains_eager], on: [inner], takes: [relation]}
  - model: {methods: [text], on: [inner], takes: [condition]}
  - model: {methods: [desc, asc], on: [inner], takes: [field]}
