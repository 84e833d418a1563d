name: database/sql, sqlx
imports: [database/sql, github.com/jmoiron/sqlx]
rows:
  - {call: ["*.Query", "*.QueryRow", "*.Exec", "*.Prepare", "*.Queryx", "*.QueryRowx", "*.MustExec", "*.NamedExec", "*.NamedQuery", "*.Preparex"], sql: {}}
  - call: ["*.QueryContext", "*.QueryRowContext", "*.ExecContext", "*.PrepareContext", "*.QueryxContext", "*.QueryRowxContext",
      "*.NamedExecContext", "*.PreparexContext", "DB.Get", "DB.Select", "Tx.Get", "Tx.Select"]
    sql: {position: 1}
  - {call: ["*.GetContext", "*.SelectContext"], sql: {position: 2}}
  - {call: ["*.Rebind", In, Named], returns: same}
