package manifest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// table is a TOML table. Manifests give one key a string in one place and a table in the next, so no struct fits.
type table map[string]any

func decodeTOML(t text) table {
	var root map[string]any
	_ = toml.Unmarshal([]byte(t.content), &root)
	return root
}

func (t table) table(keys ...string) table {
	for _, key := range keys {
		t, _ = t[key].(map[string]any)
	}
	return t
}

func (t table) keys() []string { return slices.Sorted(maps.Keys(t)) }

func (t table) text(key string) string {
	s, _ := t[key].(string)
	return s
}

func (t table) list(key string) []string {
	items, _ := t[key].([]any)
	var list []string
	for _, item := range items {
		if s, ok := item.(string); ok {
			list = append(list, s)
		}
	}
	return list
}

// addTable adds the dependencies of a section written `name = "1.0"` or `name = { version = "1.0" }`.
func (m *Manifest) addTable(t text, root table, dev bool, section ...string) {
	entries, from := root.table(section...), t.after("["+strings.Join(section, "."))
	for name := range entries {
		detail := entries.table(name)
		version := cmp.Or(entries.text(name), detail.text("version"))
		d := Dependency{Name: name, Version: version, Line: t.find(from, name), Dev: dev}
		d.Local = detail.text("path") != ""
		if name == "python" && m.Ecosystem == PyPI {
			m.Runtime = d
		} else {
			m.add(d)
		}
	}
}

func readCargo(m *Manifest, t text) {
	root := decodeTOML(t)
	m.Name = cmp.Or(root.table("lib").text("name"), root.table("package").text("name"))
	m.Workspace = root.table("workspace") != nil
	m.Entries = map[string][]string{".": {cmp.Or(root.table("lib").text("path"), "src/lib.rs")}}
	shared := root.table("workspace", "package")
	if version := cmp.Or(root.table("package").text("rust-version"), shared.text("rust-version")); version != "" {
		m.Runtime = Dependency{Name: "rust", Version: version, Line: t.find(0, "rust-version")}
	}
	m.addTable(t, root, false, "dependencies")
	m.addTable(t, root, false, "workspace", "dependencies")
	m.addTable(t, root, true, "dev-dependencies")
	m.addTable(t, root, true, "build-dependencies")
	for _, target := range root.table("target").keys() {
		m.addTable(t, root, false, "target", target, "dependencies")
	}
}

// readVersionCatalog reads Gradle's libs.versions.toml.
func readVersionCatalog(m *Manifest, t text) {
	root := decodeTOML(t)
	for _, section := range []string{"libraries", "plugins"} {
		entries, from := root.table(section), t.after("["+section+"]")
		for alias := range entries {
			detail := entries.table(alias)
			inParts := detail.text("group") + ":" + detail.text("name")
			d := coordinate(cmp.Or(entries.text(alias), detail.text("module"), detail.text("id"), inParts))
			shared := root.table("versions").text(detail.table("version").text("ref"))
			d.Version = cmp.Or(d.Version, detail.text("version"), shared)
			d.Line = t.find(from, alias)
			m.add(d)
		}
	}
}
