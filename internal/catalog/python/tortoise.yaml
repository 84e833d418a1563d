name: Tortoise
covers: [models]
rows:
  - model: {methods: [all, limit, offset, distinct, annotate, using_db, select_for_update]}
  - model: {methods: [filter, exclude], keys: filter}
  - model: {methods: [order_by, group_by, only], takes: [field]}
  - model: {methods: [prefetch_related, select_related, fetch_related], on: [query, record], takes: [relation]}
  - model: {methods: [get, get_or_none, first, last], keys: filter, gives: record}
  - model: {methods: [earliest, latest], takes: [field], gives: record}
  - model: {methods: [values], takes: [field], gives: rows}
  - model: {methods: [values_list], takes: [field], gives: scalars}
  - model: {methods: [count, exists], keys: filter, gives: nothing}
  - model: {methods: [create], keys: set-attribute, write: true, gives: record}
  - model: {methods: [get_or_create, update_or_create], keys: filter, write: true, gives: pair}
  - model: {methods: [update], keys: set, write: true, gives: nothing}
  - model: {methods: [bulk_update], takes: [skip, set, skip], keys: options, write: true, gives: nothing}
  - model: {methods: [delete, bulk_create], on: [query, record], write: true, gives: nothing}
  - model: {methods: [save], on: [record], keys: options, write: true, gives: nothing}
  - model: {methods: [update_from_dict], on: [record], takes: [set-attribute], gives: record}
  - model: {methods: [defaults, fields, update_fields], on: [option], takes: [set]}
  - model: {methods: [Q], on: [inner], keys: filter}
  - model: {methods: [F, Count, Sum, Avg, Min, Max, Lower, Upper, Length, Coalesce], on: [inner], takes: [field, skip]}
