package migration

import "github.com/shadowscan/shadowscan/internal/parse/fact"

var rubyTools = family{
	language: fact.Ruby, callsModels: true,
	readers: []reader{readRailsSchema, readRails, readSequel, readSequelSetup},
}
