package setting

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// family holds what is read in one family of languages, beyond what the catalogue's rows describe.
type family struct {
	language fact.Language
	// code lists the readers of every file.
	code []func(*reader)
	// isSettings and declare are set where settings files are more than nested maps. The file's folder and name are
	// given in lower case.
	isSettings func(file *fact.File, folder, name string) bool
	declare    func(*reader)
}

var families = []family{
	shellFamily, pythonFamily, javaScriptFamily, goFamily, javaFamily, rustFamily, phpFamily, xmlFamily,
}

func familyOf(file *fact.File) family {
	for _, f := range families {
		if f.language == file.Language.Family() {
			return f
		}
	}
	return family{}
}
