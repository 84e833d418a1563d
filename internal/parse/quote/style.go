package quote

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// style says where a file's lines hold values.
type style uint8

const (
	// code has its values in strings, and settingsCode is code whose every assigned string is a setting.
	code style = iota
	settingsCode
	// query is SQL, in which || and OR bring no fallback.
	query
	// script and prose have values without quotes too.
	script
	prose
	// flatData has one key on a line, and nestedData may have brackets with more.
	flatData
	nestedData
	dockerfile
	settingsXML
)

// styleOf takes each data file for settings unless it is known to be something else, since any may be loaded as such.
func styleOf(file *fact.File) style {
	language := file.Language
	if language == "" {
		language = source.Format(file.Path)
	}
	switch language {
	case fact.Dotenv, fact.Properties:
		return flatData
	case fact.YAML, fact.JSON, fact.TOML:
		if isDescription(file.Root().Kid(fact.Body)) {
			return prose
		}
		return nestedData
	case fact.Translations:
		if strings.HasSuffix(file.Path, ".php") {
			return settingsCode
		}
		return nestedData
	case fact.XML:
		if slices.Contains(mappingRoots, file.Root().Kid(fact.Body).CallName()) {
			return query
		}
		return settingsXML
	case fact.Dockerfile:
		return dockerfile
	case fact.SQL:
		return query
	case fact.Shell, fact.Procfile, fact.Makefile:
		return script
	case "":
		if isSettingsText(strings.ToLower(path.Base(file.Path))) {
			return flatData
		}
		return prose
	}
	if isSettingsCode(strings.ToLower(file.Path)) {
		return settingsCode
	}
	return code
}

// mappingRoots are the root elements of the XML files that hold queries, mappings and migrations.
var mappingRoots = []string{
	"mapper", "sqlMap", "databaseChangeLog", "doctrine-mapping", "hibernate-mapping", "entity-mappings", "routes",
}

// isDescription tells whether a document describes an API or a migration. The key that says so comes early.
func isDescription(document fact.Node) bool {
	const firstKeys = 8
	seen := 0
	for entry := range document.Kids(fact.Item) {
		if key := entry.Kid(fact.Key).Name(); key == "openapi" || key == "swagger" || key == "databaseChangeLog" {
			return true
		}
		if seen++; seen == firstKeys {
			break
		}
	}
	return false
}

// isSettingsText tells by its name whether a file that has no reader holds settings, credentials or rows of data.
func isSettingsText(name string) bool {
	switch path.Ext(name) {
	case ".md", ".rst", ".adoc", ".mdx":
		return false
	case ".conf", ".cnf", ".hocon", ".neon", ".service", ".plist", ".xcconfig", ".tfstate", ".pubxml", ".csv", ".tsv",
		".bak", ".orig", ".example", ".sample", ".dist", ".template":
		return true
	}
	return strings.HasPrefix(name, ".") ||
		lex.ContainsAny(name, "secret", "credential", "passw", "config", "settings", "env")
}

func isSettingsCode(file string) bool {
	folder, name := path.Split("/" + file)
	switch path.Ext(name) {
	case ".tf", ".tofu", ".tfvars", ".hcl":
		return true
	}
	isSettings := lex.ContainsAny(name, "settings", "config", "secret", "credential") ||
		strings.HasPrefix(name, "env.") || strings.HasPrefix(name, "environment.") ||
		lex.ContainsAny(folder, "/config/", "/conf/", "/environments/") || strings.HasSuffix(folder, "/settings/")
	return isSettings && !lex.ContainsAny(file, "route", "urls") && !lex.IsMigrationPath(file)
}
