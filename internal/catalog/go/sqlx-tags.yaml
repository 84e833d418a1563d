name: sqlx (Go)
covers: [models]
