name: Sequel
covers: [models]
rows:
  - model: {methods: [dataset, limit, offset, distinct, for_update]}
  - model: {methods: [where, exclude, filter, or, having], takes: [filter], keys: filter}
  - model:
      methods: [select, select_append, order, order_by, reverse, group, group_by, group_and_count, returning]
      takes: [field]
  - model: {methods: [join, inner_join, left_join, left_outer_join, right_join], takes: [join, skip]}
  - model: {methods: [eager, eager_graph, association_join], takes: [relation]}
  - model: {methods: [first, "first!", last, find, with_pk, "with_pk!"], keys: filter, gives: record}
  - model: {methods: [all], gives: records}
  - model: {methods: [each], gives: nothing, passes: record}
  - model:
      methods: [get, map, select_map, select_order_map, select_hash, sum, avg, min, max, count]
      takes: [field]
      gives: nothing
  - model: {methods: [insert, update, multi_insert], takes: [set], keys: set, write: true, gives: nothing}
  - model: {methods: [create, find_or_create], takes: [set-attribute], keys: set-attribute, write: true, gives: record}
  - model: {methods: [delete, destroy, truncate], write: true, gives: nothing}
  - model:
      methods: [update, save, destroy, delete]
      on: [record]
      takes: [set-attribute]
      keys: set-attribute
      write: true
      gives: nothing
  - model: {methods: [lit], on: [inner], takes: [condition, skip]}
  - model: {methods: [desc, asc], on: [inner], takes: [field, skip]}
