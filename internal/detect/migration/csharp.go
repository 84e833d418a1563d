package migration

import "github.com/shadowscan/shadowscan/internal/parse/fact"

var csharpTools = family{language: fact.CSharp, readers: []reader{readEFSnapshot, readEFCore, readFluentMigrator}}
