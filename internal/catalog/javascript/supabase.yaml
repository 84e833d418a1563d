# The client for Python shares these. The lists of select, or and order are read in code.
name: Supabase
covers: [models]
rows:
  - model: {methods: [from, from_, table], takes: [table, skip]}
  - model:
      methods: [select, or, or_, order, limit, range, single, maybeSingle, maybe_single, execute, returns,
        overrideTypes, throwOnError, abortSignal]
  - model:
      methods: [eq, neq, gt, gte, lt, lte, like, ilike, likeAllOf, likeAnyOf, ilikeAllOf, ilikeAnyOf, is, is_, in, in_,
        contains, containedBy, contained_by, overlaps, rangeGt, rangeGte, rangeLt, rangeLte, rangeAdjacent, textSearch,
        text_search, match, not, filter]
      takes: [filter, skip]
  - model: {methods: [insert, update, upsert], takes: [set, skip], write: true}
  - model: {methods: [delete], write: true}
  - model: {methods: [then], passes: query, gives: nothing}
