package sql

import "strings"

var unquoter = strings.NewReplacer(`"`, "", "`", "", "[", "", "]", "")

// ColumnName returns a column's name as resources spell it: in lower case, without quotes.
func ColumnName(name string) string {
	if strings.ContainsFunc(name, func(c rune) bool { return c == '"' || c == '`' || c == '[' }) {
		name = unquoter.Replace(name)
	}
	return strings.ToLower(name)
}

// TableName returns a table's name as resources spell it: like a column's, and without a database or default schema.
func TableName(name string) string {
	name = ColumnName(name)
	if !strings.Contains(name, ".") {
		return name
	}
	return joinTable(strings.Split(name, "."))
}

func joinTable(parts []string) string {
	last := parts[len(parts)-1]
	if len(parts) == 1 {
		return last
	}
	// What is computed is most often the default schema, or one copy of it for each tenant.
	if schema := parts[len(parts)-2]; !isDefaultSchema(schema) && !Computed(schema) {
		return schema + "." + last
	}
	return last
}

func isDefaultSchema(name string) bool {
	return name == "" || name == "public" || name == "dbo" || name == "main"
}

// Computed tells whether some of a name is not known.
func Computed(name string) bool { return strings.Contains(name, Hole) }

// Bare returns a table's name without its schema.
func Bare(table string) string { return table[strings.LastIndexByte(table, '.')+1:] }

// IsSystemTable tells whether a table belongs to the database itself, or to a migration tool.
func IsSystemTable(table string) bool {
	if schema, _, qualified := strings.Cut(table, "."); qualified {
		switch schema {
		case "information_schema", "pg_catalog", "pg_temp", "performance_schema", "mysql", "sys", "system", "temp",
			"tempdb", "msdb", "master", "syscat", "sysibm", "timescaledb_information", "crdb_internal":
			return true
		}
	}
	table = Bare(table)
	prefixes := [...]string{"pg_", "sqlite_", "pragma_", "v$", "dba_", "#", "_prisma_", "__diesel_", "_sqlx_"}
	for _, prefix := range prefixes {
		if strings.HasPrefix(table, prefix) {
			return true
		}
	}
	if strings.HasSuffix(table, "_seq") || strings.HasSuffix(table, "_sequence") {
		return true
	}
	switch table {
	case "dual", "sysobjects", "syscolumns", "sysindexes", "sysprocesses", "sysdatabases", "all_tables", "user_tables",
		"all_tab_columns", "user_tab_columns", "spatial_ref_sys", "geometry_columns", "dbstat",
		"schema_migrations", "ar_internal_metadata", "alembic_version", "django_migrations", "flyway_schema_history",
		"goose_db_version", "gorp_migrations", "knex_migrations", "knex_migrations_lock", "sequelizemeta", "migrations",
		"databasechangelog", "databasechangeloglock", "__efmigrationshistory", "typeorm_metadata", "seaql_migrations",
		"__efmigrationslock", "__migrationhistory", "__drizzle_migrations", "kysely_migration", "kysely_migration_lock",
		"doctrine_migration_versions", "phinxlog", "atlas_schema_revisions", "pgmigrations", "versioninfo",
		"schemaversions", "refinery_schema_history", "_yoyo_migration", "play_evolutions":
		return true
	}
	return false
}

// IsSystemColumn tells whether the database gives tables a column of this name by itself.
func IsSystemColumn(column string) bool {
	switch column {
	case "ctid", "oid", "xmin", "xmax", "cmin", "cmax", "tableoid", "rowid", "_rowid_", "_rowid", "rownum", "docid",
		"_part", "_partition_id", "_table", "_shard_num":
		return true
	}
	return false
}
