package migration

import "github.com/shadowscan/shadowscan/internal/parse/fact"

var pythonTools = family{language: fact.Python, readers: []reader{readAerich, readPeewee, readAlembic, readDjango}}
