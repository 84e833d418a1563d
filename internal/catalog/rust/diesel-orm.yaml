name: Diesel
covers: [models]
rows:
  - model:
      methods: [insert_into, insert_or_ignore_into, replace_into, update, delete]
      on: [anything]
      takes: [model]
      write: true
  - model: {methods: [inner_join, left_join, left_outer_join], takes: [join]}
  - model:
      methods: [filter, or_filter, find, select, order, order_by, then_order_by, group_by, limit, offset, distinct,
        count, into_boxed, "on", returning, on_conflict, do_update, do_nothing, for_update]
  - model: {methods: [set, values], takes: [set]}
  - model: {methods: [load, first, get_result, get_results, execute], gives: nothing}
