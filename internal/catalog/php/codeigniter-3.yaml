# The methods of CodeIgniter 3 that differ from those of 4.
name: CodeIgniter
covers: [models]
rows:
  - model: {methods: [from], takes: [table, skip]}
  - model: {methods: [get], takes: [table, skip], gives: rows}
  - model: {methods: [get_where], takes: [table, condition, skip], gives: rows}
  - model: {methods: [count_all, count_all_results], takes: [table, skip], gives: nothing}
  - model: {methods: [select_max, select_min, select_avg, select_sum], takes: [field, skip]}
  - model: {methods: [or_where], takes: [condition, skip]}
  - model:
      methods: [where_in, or_where_in, where_not_in, or_where_not_in, or_like, not_like, or_not_like]
      takes: [filter, skip]
  - model: {methods: [order_by, group_by], takes: [ordering, skip]}
  - model: {methods: [row, row_array, first_row], gives: record}
  - model: {methods: [result, result_array], gives: records}
  - model:
      methods: [insert, insert_batch, replace, update_batch]
      takes: [table, set, skip]
      write: true
      gives: nothing
  - model: {methods: [update], takes: [table, set, condition, skip], write: true, gives: nothing}
  - model: {methods: [delete, empty_table, truncate], takes: [table, condition, skip], write: true, gives: nothing}
  - model: {methods: [query, num_rows, insert_id, affected_rows], gives: nothing}
