name: peewee
covers: [models]
rows:
  - model:
      methods: [select, where, order_by, group_by, having, limit, offset, paginate, distinct, switch, objects, iterator,
        returning, on_conflict, on_conflict_ignore, execute, prefetch]
  - model: {methods: [join, left_outer_join], takes: [join, skip]}
  - model: {methods: [filter], keys: filter}
  - model: {methods: [get, get_or_none, get_by_id, first, peek], keys: filter, gives: record}
  - model: {methods: [dicts], gives: rows}
  - model: {methods: [tuples], gives: scalars}
  - model: {methods: [count, exists, scalar], gives: nothing}
  - model: {methods: [create], keys: set-attribute, write: true, gives: record}
  - model: {methods: [get_or_create], keys: filter, write: true, gives: pair}
  - model: {methods: [insert, insert_many, replace, replace_many, update], takes: [set, skip], keys: set, write: true}
  - model: {methods: [set_by_id], takes: [skip, set], write: true, gives: nothing}
  - model: {methods: [bulk_update], takes: [skip, set, skip], keys: options, write: true, gives: nothing}
  - model: {methods: [delete, delete_by_id, bulk_create, truncate_table], write: true}
  - model: {methods: [save, delete_instance], on: [record], write: true, gives: nothing}
  - model: {methods: [defaults, fields], on: [option], takes: [set]}
