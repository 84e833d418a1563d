name: ent
covers: [models]
rows:
  - model: {methods: [Query, Where, Order, Limit, Offset, Unique, Clone, Select, GroupBy, ForUpdate, Modify]}
  - model:
      methods: [Create, CreateBulk, MapCreateBulk, Update, UpdateOne, UpdateOneID, Delete, DeleteOne, DeleteOneID]
      write: true
  - model: {methods: [Update], on: [record], write: true}
  - model: {methods: [Get, GetX, First, FirstX, Only, OnlyX, Save, SaveX], gives: record}
  - model: {methods: [All, AllX], gives: records}
  - model:
      methods: [Count, CountX, Exist, ExistX, Exec, ExecX, Scan, ScanX, IDs, IDsX, OnlyID, FirstID, Strings, Ints]
      gives: nothing
