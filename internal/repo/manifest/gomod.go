package manifest

import (
	"path"

	"golang.org/x/mod/modfile"
)

func readGoMod(m *Manifest, t text) {
	data := []byte(t.content)
	m.Name = modfile.ModulePath(data)
	file, err := modfile.Parse(m.Path, data, nil)
	if err != nil {
		// The lax parser passes over directives that it does not know, and over replacements.
		if file, err = modfile.ParseLax(m.Path, data, nil); err != nil {
			return
		}
	}
	if file.Go != nil {
		m.Runtime = Dependency{Name: "go", Version: file.Go.Version, Line: file.Go.Syntax.Start.Line}
	}
	m.Replaced = map[string]string{}
	for _, r := range file.Replace {
		if modfile.IsDirectoryPath(r.New.Path) {
			m.Replaced[r.Old.Path] = path.Join(m.Dir, r.New.Path)
		}
	}
	for _, r := range file.Require {
		_, local := m.Replaced[r.Mod.Path]
		m.add(Dependency{
			Name: r.Mod.Path, Version: r.Mod.Version, Line: r.Syntax.Start.Line, Indirect: r.Indirect, Local: local,
		})
	}
}
