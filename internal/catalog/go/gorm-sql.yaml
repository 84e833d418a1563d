name: GORM
imports: [gorm.io/gorm, github.com/jinzhu/gorm]
rows:
  - {call: ["*.Raw", "*.Exec", Expr], sql: {}}
