name: node-postgres, mysql2, better-sqlite3, sqlite3, mssql
imports: [pg, mysql, mysql2, sqlstring, better-sqlite3, sqlite3, "node:sqlite", "bun:sqlite", mssql]
rows:
  - {call: ["*.query", "*.execute", "*.prepare", "*.exec"], sql: {}}
  - {call: ["*.escape", escape, "*.escapeId", escapeId, escapeIdentifier, escapeLiteral], returns: quoted}
