name: SQL clients
covers: [sql]
rows:
  - call: [query, execute, exec, prepare, executemany, executeQuery, executeUpdate, prepareStatement, QueryRow, QueryContext, ExecContext,
      QueryRowContext]
    guess: true
    sql: {}
  - call: [quote_ident, quote_identifier, quote_name, quote_table_name, quote_column_name, quote_literal, quoteIdentifier, quoteIdent,
      quoteLiteral, quoteName, quoteTableName, quoteColumnName, escapeId, escapeIdentifier, escapeLiteral, escape_identifier, escape_literal,
      escape_string, real_escape_string, mogrify, enquoteLiteral, enquoteIdentifier]
    guess: true
    returns: quoted
  # What a query builder wrote has its values bound or quoted.
  - {call: [ToSql, MustSql, ToSQL, to_sql, toSql, getSQL, getDQL, generateSelectClause, getWhereConditions, BuildWithFlavor], guess: true, returns: quoted}
  # Times, counts and the names that a framework is set up with hold no free text.
  - call: [ago, from_now, isoformat, toISOString, iso8601, strftime, rowCount, lastInsertId, getTablePrefix, getMorphClass]
    guess: true
    returns: quoted
