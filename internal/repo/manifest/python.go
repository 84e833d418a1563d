package manifest

import (
	"cmp"
	"path"
	"strings"
)

func readPyproject(m *Manifest, t text) {
	root := decodeTOML(t)
	project, poetry := root.table("project"), root.table("tool", "poetry")
	m.Name = cmp.Or(project.text("name"), poetry.text("name"))
	m.Workspace = root.table("tool", "uv", "workspace") != nil
	if version := project.text("requires-python"); version != "" {
		m.Runtime = Dependency{Name: "python", Version: version, Line: t.find(0, "requires-python")}
	}
	m.addRequirements(t, t.after("\ndependencies"), project.list("dependencies"), false)
	m.addRequirements(t, t.after("dev-dependencies"), root.table("tool", "uv").list("dev-dependencies"), true)
	for _, section := range [][]string{{"project", "optional-dependencies"}, {"dependency-groups"}} {
		groups, from := root.table(section...), t.after("["+strings.Join(section, "."))
		for _, group := range groups.keys() {
			m.addRequirements(t, from, groups.list(group), isDevGroup(group))
		}
	}
	m.addTable(t, root, false, "tool", "poetry", "dependencies")
	m.addTable(t, root, true, "tool", "poetry", "dev-dependencies")
	for _, group := range poetry.table("group").keys() {
		m.addTable(t, root, isDevGroup(group), "tool", "poetry", "group", group, "dependencies")
	}
}

func readPipfile(m *Manifest, t text) {
	root := decodeTOML(t)
	m.addTable(t, root, false, "packages")
	m.addTable(t, root, true, "dev-packages")
}

func readRequirements(m *Manifest, t text) {
	dev := isDevGroup(path.Base(m.Path))
	for i, line := range strings.Split(t.content, "\n") {
		d := requirement(line)
		d.Line, d.Dev = i+1, dev
		m.add(d)
	}
}

// readSetup reads the strings in setup.py's install_requires list.
func readSetup(m *Manifest, t text) {
	from := strings.Index(t.content, "install_requires")
	if from < 0 {
		return
	}
	_, rest, _ := strings.Cut(t.content[from:], "=")
	if rest = strings.TrimSpace(rest); !strings.HasPrefix(rest, "[") {
		return
	}
	// Splitting at quotes leaves the strings at the odd places.
	for i, part := range strings.Split(strings.ReplaceAll(rest, "'", `"`), `"`) {
		if i%2 == 1 {
			m.addRequirements(t, from, []string{part}, false)
		} else if strings.Contains(part, "]") {
			return
		}
	}
}

func (m *Manifest) addRequirements(t text, from int, specs []string, dev bool) {
	for _, spec := range specs {
		d := requirement(spec)
		d.Line, d.Dev = t.find(from, d.Name), dev
		m.add(d)
	}
}

// requirement reads `name[extra]>=1.0 ; marker`. Options, paths and URLs give no name.
func requirement(spec string) Dependency {
	spec = strings.TrimSpace(spec)
	name, _, _ := strings.Cut(leadingName(spec), "@")
	rest := strings.TrimSpace(spec[len(name):])
	isOptionOrPath := name == "" || name[0] == '-' || name[0] == '.' || strings.Contains(name, "/")
	if isOptionOrPath || rest != "" && !strings.ContainsAny(rest[:1], "[(<>=!~;#@\\") {
		return Dependency{}
	}
	if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
	}
	if end := strings.IndexAny(rest, ";#@\\"); end >= 0 {
		rest = rest[:end]
	}
	rest, _, _ = strings.Cut(rest, " --")
	return Dependency{Name: name, Version: strings.Trim(rest, " ()")}
}

func isDevGroup(name string) bool {
	for _, word := range []string{"dev", "test", "lint", "doc", "typing"} {
		if strings.Contains(name, word) {
			return true
		}
	}
	return false
}
