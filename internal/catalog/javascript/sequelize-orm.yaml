name: Sequelize
covers: [models]
rows:
  - model: {methods: [findAll], takes: [options], gives: records}
  - model: {methods: [findOne], takes: [options], gives: record}
  - model: {methods: [findByPk], takes: [skip, options], gives: record}
  - model: {methods: [findAndCountAll], takes: [options], gives: records}
  - model: {methods: [count], takes: [options], gives: nothing}
  - model: {methods: [addScope], takes: [skip, options], gives: nothing}
  - model:
      methods: [addHook, beforeValidate, afterValidate, beforeCreate, afterCreate, beforeUpdate, afterUpdate,
        beforeSave, afterSave, beforeDestroy, afterDestroy]
      gives: nothing
      passes: record
  - model: {methods: [max, min, sum], takes: [field, options], gives: nothing}
  - model: {methods: [create], takes: [set, options], write: true, gives: record}
  - model: {methods: [build], takes: [set, options], gives: record}
  - model:
      methods: [bulkCreate, update, upsert, increment, decrement]
      takes: [set, options]
      write: true
      gives: nothing
  - model: {methods: [destroy, restore, truncate, findOrCreate], takes: [options], write: true, gives: nothing}
  - model: {methods: [scope, unscoped, schema]}
  - model: {methods: [update, increment, decrement], on: [record], takes: [set, options], write: true, gives: nothing}
  - model: {methods: [save, destroy, restore], on: [record], takes: [options], write: true, gives: nothing}
  - model: {methods: [get, getDataValue, changed, previous], on: [record], takes: [attribute, skip], gives: nothing}
  - model: {methods: [set, setDataValue], on: [record], takes: [set-attribute, skip], gives: nothing}
  - model: {methods: [where, having], on: [option], takes: [filter]}
  - model: {methods: [attributes, order, group, exclude], on: [option], takes: [field]}
  - model: {methods: [include, association], on: [option], takes: [relation]}
  - model: {methods: [defaults, fields], on: [option], takes: [set]}
  - model: {methods: [col], on: [inner], takes: [field]}
