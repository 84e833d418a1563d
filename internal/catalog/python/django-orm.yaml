name: Django
covers: [models]
rows:
  - model:
      methods: [all, none, using, reverse, select_for_update, iterator, aiterator, union, intersection, difference,
        get_queryset]
  - model: {methods: [filter, exclude], takes: [skip], keys: filter}
  - model: {methods: [get, aget], takes: [skip], keys: filter, gives: record}
  - model: {methods: [first, last, afirst, alast], gives: record}
  - model: {methods: [latest, earliest], takes: [field], gives: record}
  - model: {methods: [order_by, only, defer, distinct], takes: [field]}
  - model: {methods: [values], takes: [field], gives: rows}
  - model: {methods: [values_list, dates, datetimes], takes: [field], gives: scalars}
  - model: {methods: [select_related, prefetch_related], takes: [relation]}
  - model: {methods: [annotate, alias]}
  - model: {methods: [extra], keys: options}
  - model: {methods: [where], on: [option], takes: [condition]}
  - model: {methods: [aggregate, aaggregate, count, acount, exists, aexists, in_bulk, contains], gives: nothing}
  - model: {methods: [create, acreate], keys: set, write: true, gives: record}
  - model:
      methods: [get_or_create, aget_or_create, update_or_create, aupdate_or_create]
      keys: filter
      write: true
      gives: pair
  - model: {methods: [update, aupdate], keys: set, write: true, gives: nothing}
  - model: {methods: [bulk_update, abulk_update], takes: [skip, set], keys: options, write: true, gives: nothing}
  - model: {methods: [bulk_create, abulk_create, delete, adelete], write: true, gives: nothing}
  - model: {methods: [save, asave, delete, adelete], on: [record], keys: options, write: true, gives: nothing}
  - model: {methods: [refresh_from_db], on: [record], keys: options, gives: nothing}
  - model: {methods: [update_fields, defaults, create_defaults], on: [option], takes: [set]}
  - model: {methods: [fields], on: [option], takes: [field]}
  - model:
      methods: [get_object_or_404, aget_object_or_404]
      on: [anything]
      takes: [model, skip]
      keys: filter
      gives: record
  - model: {methods: [get_list_or_404], on: [anything], takes: [model, skip], keys: filter, gives: records}
  - model: {methods: [Q, When], on: [inner], keys: filter}
  - model:
      methods: [F, Count, Sum, Avg, Min, Max, Lower, Upper, Length, Coalesce, Concat, Cast, TruncDate, TruncDay,
        TruncMonth, TruncYear, TruncWeek, TruncHour, ExtractYear, ExtractMonth, ExtractDay, Greatest, Least, Abs,
        StdDev, Variance, ArrayAgg, SearchVector]
      on: [inner]
      takes: [field]
