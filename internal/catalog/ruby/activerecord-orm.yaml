name: ActiveRecord
covers: [models]
rows:
  - model:
      methods: [all, none, unscoped, distinct, limit, offset, lock, readonly, merge, or, and, references, unscope,
        reverse_order, load, page, per, extending, strict_loading, excluding]
  - model: {methods: [where, not, rewhere], takes: [condition, skip], keys: filter}
  - model: {methods: [having], takes: [condition, skip], keys: field}
  - model: {methods: [where, not, having], on: [doubtful], takes: [condition]}
  - model: {methods: [order, reorder, group], on: [query, doubtful], takes: [ordering], keys: field}
  - model: {methods: [select, reselect], takes: [selection], passes: record}
  - model: {methods: [joins, left_joins, left_outer_joins], on: [query, doubtful], takes: [join], keys: relation}
  - model: {methods: [includes, preload, eager_load, missing, associated], takes: [relation], keys: relation}
  - model: {methods: [in_order_of], takes: [field, skip]}
  - model: {methods: [create_with], takes: [set-attribute], keys: set-attribute}
  - model: {methods: [from], takes: [table, skip]}
  - model: {methods: [find, first, "first!", last, "last!", take, "take!", second, sole], gives: record}
  - model: {methods: [find_by, "find_by!", find_sole_by], takes: [condition, skip], keys: filter, gives: record}
  - model: {methods: [find_or_initialize_by], takes: [filter], keys: filter, gives: record}
  - model:
      methods: [find_or_create_by, "find_or_create_by!", create_or_find_by, "create_or_find_by!"]
      takes: [filter]
      keys: filter
      write: true
      gives: record
  - model: {methods: [to_a], gives: records}
  - model:
      methods: [each, map, find_each, flat_map, each_with_index, index_by, group_by]
      gives: nothing
      passes: record
  - model:
      methods: [pluck, pick, count, sum, average, minimum, maximum]
      takes: [selection]
      gives: nothing
      passes: record
  - model: {methods: ["exists?"], takes: [skip], keys: filter, gives: nothing}
  - model: {methods: [ids, "any?", "none?", "empty?", size, in_batches, find_in_batches], gives: nothing}
  - model: {methods: [build], takes: [set-attribute], keys: set-attribute, gives: record}
  - model:
      methods: [create, "create!", first_or_create, "first_or_create!"]
      takes: [set-attribute]
      keys: set-attribute
      write: true
      gives: record
  - model:
      methods: [insert, "insert!", insert_all, "insert_all!", upsert, upsert_all]
      takes: [set, skip]
      write: true
      gives: nothing
  - model:
      methods: [update, "update!"]
      takes: [skip, set-attribute]
      keys: set-attribute
      write: true
      gives: nothing
  - model:
      methods: [update_all]
      on: [query, doubtful]
      takes: [assignments, skip]
      keys: set
      write: true
      gives: nothing
  - model: {methods: [increment_counter, decrement_counter, touch_all], takes: [set, skip], write: true, gives: nothing}
  - model: {methods: [update_counters], takes: [skip], keys: set-attribute, write: true, gives: nothing}
  - model: {methods: [delete_by, destroy_by], takes: [condition, skip], keys: filter, write: true, gives: nothing}
  - model: {methods: [delete, destroy, delete_all, destroy_all], write: true, gives: nothing}
  - model: {methods: [save, "save!", destroy, "destroy!", delete], on: [record], write: true, gives: nothing}
  - model:
      methods: [update, "update!", update_attributes, "update_attributes!", update_attribute]
      on: [record]
      takes: [set-attribute, skip]
      keys: set-attribute
      write: true
      gives: nothing
  - model:
      methods: [update_column, update_columns, "increment!", "decrement!", "toggle!", touch]
      on: [record]
      takes: [set-attribute, skip]
      keys: set-attribute
      write: true
      gives: nothing
  - model:
      methods: [assign_attributes, write_attribute]
      on: [record]
      takes: [set-attribute, skip]
      keys: set-attribute
      gives: nothing
  - model: {methods: [read_attribute], on: [record], takes: [attribute], gives: nothing}
  - model:
      methods: [validates, validates_presence_of, validates_uniqueness_of, validates_length_of, validates_format_of,
        validates_inclusion_of, validates_numericality_of, encrypts, normalizes, attr_readonly]
      on: [body]
      takes: [attribute]
      gives: nothing
  - model: {methods: [enum, serialize, store, store_accessor, has_secure_token], on: [body], takes: [attribute, skip], gives: nothing}
  - model: {methods: [sql], on: [inner], takes: [ordering, skip]}
  - model:
      methods: [permit, merge, "merge!", reverse_merge, with_defaults, slice]
      on: [keys]
      takes: [attribute]
      keys: attribute
  - model: {methods: [expect], on: [keys], keys: listed}
