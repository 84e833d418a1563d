package migration

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// reader returns the migration that a walker's file is, or nil.
type reader func(w *walker) *migration

// family holds the tools of one family of languages.
type family struct {
	// readers are tried in order.
	readers []reader
	// callsModels is set where migrations fill in data through the application's models, whose methods are no steps.
	callsModels bool
}

var families = map[fact.Language]family{
	fact.Python:     {readers: []reader{readAlembic, readDjango}},
	fact.JavaScript: {readers: []reader{readJavaScript, readKyselySetup, readKnexSetup}},
	fact.Ruby:       {readers: []reader{readRailsSchema, readRails, readSequel, readSequelSetup}, callsModels: true},
	fact.PHP:        {readers: []reader{readPhinx, readDoctrine, readLaravel, readLaravelSetup}, callsModels: true},
	fact.CSharp:     {readers: []reader{readEFSnapshot, readEFCore, readFluentMigrator}},
	fact.Rust:       {readers: []reader{readSeaORM}},
	fact.Go:         {readers: []reader{readGo}},
}
