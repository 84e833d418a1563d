package lex

import "strings"

// IsMigrationPath tells whether a path alone shows that a file or folder belongs to a schema's history.
func IsMigrationPath(path string) bool {
	return ContainsAny("/"+strings.ToLower(path), "migrat", "/alembic/", "/changelog/")
}

// MayBeMigrationPath also takes the words that application code uses too, such as "upgrade". It is for callers that
// have other evidence, such as statements that change a schema.
func MayBeMigrationPath(path string) bool {
	return IsMigrationPath(path) ||
		ContainsAny(strings.ToLower(path), "changelog", "upgrade", "evolutions", "flyway", "liquibase")
}
