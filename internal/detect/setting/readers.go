package setting

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// codeReaders lists, for each family of languages, the readers of what no row of the catalogue can describe.
var codeReaders = map[fact.Language][]func(*reader){
	fact.Shell:      {(*reader).shell},
	fact.Python:     {(*reader).pydantic, (*reader).pythonProbes},
	fact.JavaScript: {(*reader).nodeProbes, (*reader).envObjects, (*reader).namedImports, (*reader).nextConfig},
	fact.Go:         {(*reader).taggedStructs},
	fact.Java:       {(*reader).spring},
	fact.Rust:       {(*reader).clap},
	fact.PHP:        {(*reader).serverVariables},
}

// settingsFormat reads the settings files of a language in which they are more than nested maps.
type settingsFormat struct {
	// recognizes is given the file's folder and name in lower case.
	recognizes func(file *fact.File, folder, name string) bool
	declare    func(*reader)
}

var settingsFormats = map[fact.Language]settingsFormat{
	fact.PHP:    {isLaravelConfig, (*reader).laravelConfig},
	fact.Python: {isDjangoSettings, (*reader).djangoSettings},
	fact.XML:    {isXMLSettings, (*reader).xmlSettings},
}
