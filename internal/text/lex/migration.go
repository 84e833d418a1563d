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

// IsMigrationStep tells whether a file is a step of a history, given whether it changes a schema. Code that creates a
// table as it starts, or that merely lives in a folder named so, is the application's.
func IsMigrationStep(path string, changesSchema bool) bool {
	name := path[strings.LastIndexByte(path, '/')+1:]
	isNumbered := name != "" && name[0] >= '0' && name[0] <= '9'
	return (changesSchema || isNumbered) && MayBeMigrationPath(path)
}
