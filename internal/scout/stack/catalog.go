package stack

import (
	"bytes"
	_ "embed"
	"path"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

//go:embed catalog.yaml
var catalogText []byte

// technology is one row of the catalogue, whose head explains the fields.
type technology struct {
	Name                             string
	Packages, Through, Images, Files []string
	Server                           bool
	category                         string
	// place is the position of the category among the others.
	place int
}

var catalog = sync.OnceValue(func() []*technology {
	var groups []struct {
		Category     string
		Technologies []*technology
	}
	decoder := yaml.NewDecoder(bytes.NewReader(catalogText))
	decoder.KnownFields(true)
	if err := decoder.Decode(&groups); err != nil {
		panic("stack: the embedded catalogue is malformed: " + err.Error())
	}
	var all []*technology
	for place, group := range groups {
		for _, t := range group.Technologies {
			t.category, t.place = group.Category, place
			all = append(all, t)
		}
	}
	return all
})

// named returns the technology of a name. A language needs no row.
func named(name string) *technology {
	for _, t := range catalog() {
		if t.Name == name {
			return t
		}
	}
	return &technology{Name: name, category: Language}
}

// Known returns the names of the frameworks, databases, ORMs, queues and libraries that the catalogue knows.
func Known() []string {
	var names []string
	for _, t := range catalog() {
		if IsBuiltOn(t.category) {
			names = append(names, t.Name)
		}
	}
	return names
}

// IsBuiltOn tells whether code is written against the technologies of a category, unlike against a linter or a CI.
func IsBuiltOn(category string) bool {
	switch category {
	case Framework, Database, ORM, Migrations, Queue, Authentication, Test, "library":
		return true
	}
	return false
}

// packageKey writes a dependency as the catalogue does.
func packageKey(ecosystem manifest.Ecosystem, name string) string {
	name = manifest.Fold(name)
	at := strings.LastIndex(name, "/v")
	if ecosystem == manifest.Go && at > 0 && strings.Trim(name[at+2:], "0123456789") == "" {
		name = name[:at]
	}
	return string(ecosystem) + " " + name
}

func matchesPackage(patterns []string, key string) bool {
	for _, pattern := range patterns {
		if prefix, wild := strings.CutSuffix(pattern, "*"); pattern == key || wild && strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}

// matchesEnd tells whether a path or an image's name ends in one of the patterns.
func matchesEnd(patterns []string, name string) bool {
	for _, pattern := range patterns {
		subject := name
		if folder, wild := strings.CutSuffix(pattern, "/*"); wild {
			pattern, subject = folder, path.Dir(name)
			if !strings.HasSuffix(name, "ml") {
				continue
			}
		}
		before, ends := strings.CutSuffix(subject, pattern)
		if ends && (before == "" || strings.HasSuffix(before, "/")) {
			return true
		}
	}
	return false
}
