package migration

import "github.com/shadowscan/shadowscan/internal/parse/fact"

var phpTools = family{
	language: fact.PHP, callsModels: true,
	readers: []reader{readPhinx, readCodeIgniter, readDoctrine, readLaravel, readLaravelSetup},
}
