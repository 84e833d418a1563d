name: MyBatis
imports: [org.apache.ibatis.annotations]
covers: [sql]
rows:
  - {call: [Select, Insert, Update, Delete], sql: {keyword: [value], mapper: true}}
