name: SeaORM
covers: [models]
rows:
  - model:
      methods: [find, find_by_id, filter, order_by, order_by_asc, order_by_desc, select_only, column, limit, offset]
  - model: {methods: [find_also_related, find_with_related, inner_join, left_join], takes: [join]}
  - model: {methods: [insert, insert_many, update, update_many, delete, delete_many, delete_by_id], write: true}
  - model: {methods: [col_expr], takes: [set, skip]}
  - model: {methods: [one], gives: record}
  - model: {methods: [all], gives: records}
  - model: {methods: [count, exec, paginate], gives: nothing}
  - model: {methods: [insert, update, save, delete], on: [record], write: true, gives: record}
