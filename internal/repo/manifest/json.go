package manifest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

func readPackageJSON(m *Manifest, t text) {
	var file struct {
		Name, Main, Module, Source                                            string
		Engines                                                               map[string]string
		Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
		Exports, Imports, Workspaces                                          json.RawMessage
	}
	// A field of an unexpected type is an error, but the other fields are still filled.
	_ = json.Unmarshal([]byte(t.content), &file)
	m.Name, m.Workspace = file.Name, file.Workspaces != nil
	if version := file.Engines["node"]; version != "" {
		m.Runtime = Dependency{Name: "node", Version: version, Line: t.find(t.after(`"engines"`), "node")}
	}
	m.addObject(t, "dependencies", file.Dependencies, false)
	m.addObject(t, "peerDependencies", file.PeerDependencies, false)
	m.addObject(t, "optionalDependencies", file.OptionalDependencies, false)
	m.addObject(t, "devDependencies", file.DevDependencies, true)

	m.Entries = map[string][]string{}
	m.addEntries(".", file.Exports, 0)
	m.addEntries("#", file.Imports, 0)
	for _, entry := range []string{file.Source, file.Module, file.Main} {
		if entry != "" {
			m.Entries["."] = append(m.Entries["."], entry)
		}
	}
}

// addEntries flattens an exports or imports field. Every condition counts, since any of them may name a source file.
func (m *Manifest) addEntries(key string, raw json.RawMessage, depth int) {
	var (
		target string
		list   []json.RawMessage
		object map[string]json.RawMessage
	)
	switch {
	case depth > 5:
	case json.Unmarshal(raw, &target) == nil && target != "":
		m.Entries[key] = append(m.Entries[key], target)
	case json.Unmarshal(raw, &list) == nil:
		for _, item := range list {
			m.addEntries(key, item, depth+1)
		}
	case json.Unmarshal(raw, &object) == nil:
		for _, name := range slices.Sorted(maps.Keys(object)) {
			inner := key
			if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") {
				inner = name
			}
			m.addEntries(inner, object[name], depth+1)
		}
	}
}

func readComposer(m *Manifest, t text) {
	var file struct {
		Name       string
		Require    map[string]string
		RequireDev map[string]string `json:"require-dev"`
	}
	_ = json.Unmarshal([]byte(t.content), &file)
	m.Name = file.Name
	if version := file.Require["php"]; version != "" {
		m.Runtime = Dependency{Name: "php", Version: version, Line: t.find(t.after(`"require"`), "php")}
		delete(file.Require, "php")
	}
	m.addObject(t, "require", file.Require, false)
	m.addObject(t, "require-dev", file.RequireDev, true)
}

func (m *Manifest) addObject(t text, section string, versions map[string]string, dev bool) {
	from := t.after(`"` + section + `"`)
	for name, version := range versions {
		protocol, _, _ := strings.Cut(version, ":")
		local := protocol == "workspace" || protocol == "file" || protocol == "link" || protocol == "portal"
		m.add(Dependency{Name: name, Version: version, Line: t.find(from, name), Dev: dev, Local: local})
	}
}
