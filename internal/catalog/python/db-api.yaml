name: sqlite3, PyMySQL, mysqlclient, pyodbc, asyncpg, DuckDB
imports: [sqlite3, aiosqlite, pymysql, MySQLdb, mysql.connector, aiomysql, pyodbc, pymssql, asyncpg, duckdb, oracledb]
rows:
  - {call: ["*.execute", "*.executemany", "*.executescript", "*.fetch", "*.fetchrow", "*.fetchval"], sql: {keyword: [query, sql]}}
  - {call: ["*.escape"], returns: quoted}
