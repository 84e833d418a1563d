name: pgx, lib/pq
imports: [github.com/jackc/pgx, github.com/lib/pq]
rows:
  - {call: ["*.Query", "*.QueryRow", "*.Exec"], sql: {position: 1}}
  - {call: ["*.Queue"], sql: {}}
  - {call: [QuoteIdentifier, QuoteLiteral, "*.Sanitize"], returns: quoted}
