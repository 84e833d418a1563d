package migration

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// reader returns the migration that a walker's file is, or nil.
type reader func(w *walker) *migration

// family holds the tools of one family of languages.
type family struct {
	language fact.Language
	// readers are tried in order.
	readers []reader
	// callsModels is set where migrations fill in data through the application's models, whose methods are no steps.
	callsModels bool
}

var families = []family{pythonTools, javaScriptTools, rubyTools, phpTools, csharpTools, rustTools, goTools}

func familyOf(file *fact.File) family {
	for _, f := range families {
		if f.language == file.Language.Family() {
			return f
		}
	}
	return family{}
}
