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
  - model: {methods: [find_or_initialize_by], takes: [filter], keys: filter, gives: record, passes: record}
  - model:
      methods: [find_or_create_by, "find_or_create_by!", create_or_find_by, "create_or_find_by!"]
      takes: [filter]
      keys: filter
      write: true
      gives: record
      passes: record
  - model: {methods: [to_a, find_by_sql, index_by], gives: records, passes: record}
  - model:
      methods: [each, map, find_each, flat_map, each_with_index, group_by]
      gives: nothing
      passes: record
  - model:
      methods: [pluck, pick, count, sum, average, minimum, maximum]
      takes: [selection]
      gives: nothing
      passes: record
  - model: {methods: ["exists?"], takes: [skip], keys: filter, gives: nothing}
  - model: {methods: [ids, "any?", "none?", "empty?", size], gives: nothing, passes: record}
  - model: {methods: [in_batches], passes: query}
  - model: {methods: [find_in_batches], gives: nothing, passes: records}
  - model: {methods: [build, new], takes: [set-attribute], keys: set-attribute, gives: record, passes: record}
  - model:
      methods: [create, "create!", first_or_create, "first_or_create!"]
      takes: [set-attribute]
      keys: set-attribute
      write: true
      gives: record
      passes: record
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
  - model:
      methods: [read_attribute, read_attribute_before_type_cast, "attribute_present?", "attribute_changed?",
        attribute_was, attribute_before_last_save, attribute_in_database, "saved_change_to_attribute?",
        saved_change_to_attribute, "will_save_change_to_attribute?", try, "try!", send, public_send, increment,
        decrement, toggle]
      on: [record]
      takes: [attribute, skip]
      gives: nothing
  - model: {methods: [slice, values_at], on: [record], takes: [attribute], gives: nothing}
  - model: {methods: [pluck, pick], on: [records], takes: [attribute], gives: nothing}
  - model:
      methods: [as_json, to_json, serializable_hash]
      on: [record, records, query]
      takes: [options]
      keys: options
      gives: nothing
  - model: {methods: [only, methods], on: [option], takes: [attribute]}
  - model:
      methods: [validates, validates_presence_of, validates_uniqueness_of, validates_length_of, validates_format_of,
        validates_inclusion_of, validates_numericality_of, validates_each, validates_absence_of,
        validates_exclusion_of, validates_comparison_of, validates_confirmation_of, validates_size_of, "validates!",
        monetize, encrypts, normalizes, attr_readonly]
      on: [body]
      takes: [attribute]
      gives: nothing
  - model: {methods: [enum, serialize, store, store_accessor, has_secure_token], on: [body], takes: [attribute, skip], gives: nothing}
  - model: {methods: [sql], on: [inner], takes: [ordering, skip]}
  - model: {methods: [permit, slice], on: [keys], takes: [attribute], keys: attribute, gives: keys}
  - model: {methods: [expect, "expect!"], on: [keys], keys: listed, gives: keys}
  - model:
      methods: [merge, "merge!", deep_merge, reverse_merge, with_defaults]
      on: [keys]
      takes: [attribute]
      keys: attribute
  - model: {methods: [except, "except!", without, delete, "extract!"], on: [keys], takes: [omitted]}
  - model:
      methods: [compact, compact_blank, to_h, to_hash, symbolize_keys, stringify_keys, with_indifferent_access, tap,
        dup, freeze, uniq, flatten, attributes]
      on: [keys]
