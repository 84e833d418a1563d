# A model's query also has the methods of laravel-queries.yaml.
name: Eloquent
covers: [models]
rows:
  - model:
      methods: [withTrashed, onlyTrashed, withoutGlobalScope, withoutGlobalScopes, whereKey, whereKeyNot,
        whereBelongsTo, scopes, toBase, getQuery]
  - model: {methods: [all, findMany], gives: records}
  - model: {methods: [firstWhere], takes: [filter, skip], gives: record}
  - model: {methods: [with, without, withCount, withExists], takes: [relation]}
  - model:
      methods: [has, doesntHave, whereHas, orWhereHas, whereDoesntHave, orWhereDoesntHave, withWhereHas,
        whereRelation, orWhereRelation, orHas, orDoesntHave, withSum, withAvg, withMin, withMax]
      takes: [relation, skip]
      passes: related
  - model:
      methods: [wherePivot, orWherePivot, wherePivotIn, wherePivotNotIn, wherePivotNull, wherePivotNotNull,
        wherePivotBetween, orderByPivot]
      takes: [pivot, skip]
  - model: {methods: [withPivot], takes: [pivot]}
  - model: {methods: [withTimestamps, using, as, factory, for]}
  - model:
      methods: [creating, created, updating, updated, saving, saved, deleting, deleted, restoring, restored, retrieved]
      gives: nothing
      passes: record
  - model: {methods: [addGlobalScope], gives: nothing, passes: query}
  - model: {methods: [state], takes: [set-attribute]}
  - model: {methods: [create, forceCreate, createQuietly, createOne], takes: [set-attribute], write: true, gives: record}
  - model: {methods: [make], takes: [set-attribute], gives: record}
  - model: {methods: [firstOrNew], takes: [filter, set-attribute], gives: record}
  - model: {methods: [firstOrCreate, updateOrCreate], takes: [filter, set-attribute], write: true, gives: record}
  - model: {methods: [destroy, forceDelete, restore, save, saveMany, createMany], write: true, gives: nothing}
  - model: {methods: [attach, detach, sync, syncWithoutDetaching, toggle, associate, dissociate], gives: nothing}
  - model: {methods: [query, newQuery, newModelQuery], on: [record]}
  - model: {methods: [where], on: [record], takes: [filter, skip], passes: query}
  - model:
      methods: [save, saveQuietly, delete, forceDelete, restore, touch, push]
      on: [record]
      write: true
      gives: nothing
  - model:
      methods: [update, updateQuietly, increment, decrement]
      on: [record]
      takes: [set-attribute, skip]
      write: true
      gives: nothing
  - model: {methods: [fill, forceFill, setAttribute, newInstance], on: [record], takes: [set-attribute, skip], gives: record}
  - model:
      methods: [getAttribute, getOriginal, getRawOriginal, isDirty, wasChanged, only, isClean, getAttributeValue]
      on: [record]
      takes: [attribute, skip]
      gives: nothing
  - model: {methods: [load, loadMissing, loadCount], on: [record], takes: [relation], gives: record}
  - model: {methods: [replicate, makeHidden, setHidden, withoutRelations, setRelation], on: [record], gives: record}
  - model: {methods: [makeVisible, setVisible], on: [record], takes: [attribute], gives: record}
  - model: {methods: [load, loadMissing, loadCount], on: [records], takes: [relation], gives: records}
