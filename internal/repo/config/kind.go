package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/text/near"
)

// Kind is a kind of name that the team has. With the name of a built-in kind it adds declarations to that, so a kind
// that a later release builds in breaks no settings.
type Kind struct {
	Name       string       `yaml:"name" is:"new kind" required:"true"`
	DeclaredIn []DeclaredIn `yaml:"declared_in"`
}

// DeclaredIn says which files declare a kind's names.
type DeclaredIn struct {
	Files Patterns `yaml:"files" is:"pattern" required:"true"`
	// Keys is the dotted path to the keys that are the names. Without it, the files' own names are.
	Keys string `yaml:"keys" is:"name"`
}

// Patterns is a list of patterns, which may be written as a single one.
type Patterns []string

// UnmarshalYAML reads one pattern or a list.
func (p *Patterns) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p = Patterns{node.Value}
		return nil
	}
	return node.Decode((*[]string)(p))
}

// AllKinds returns the built-in kinds, and then the team's own.
func (s Settings) AllKinds() []*catalog.Kind {
	kinds := slices.Clone(catalog.Kinds())
	for _, own := range s.Kinds {
		if !slices.ContainsFunc(kinds, func(kind *catalog.Kind) bool { return kind.Name == own.Name }) {
			kinds = append(kinds, catalog.TeamKind(own.Name))
		}
	}
	return kinds
}

// Declarations returns what the team's kinds are declared in, as the catalogue would say it.
func (s Settings) Declarations() (rules []catalog.Declaration) {
	for _, kind := range s.Kinds {
		for _, in := range kind.DeclaredIn {
			rule := catalog.Declaration{Kind: kind.Name, Keys: in.Keys, Extensions: catalog.EitherWay}
			for _, pattern := range in.Files {
				pattern = fromRoot(pattern)
				rule.Files = append(rule.Files, pattern, pattern+"/**")
			}
			rules = append(rules, rule)
		}
	}
	return rules
}

// kindsIn returns all that a helper's kind may be in a settings file, wherever in the file its own kinds stand.
func kindsIn(document *yaml.Node) []string {
	var file struct{ Kinds []struct{ Name string } }
	// The checker reports a wrong shape, with a better message.
	_ = document.Decode(&file)
	names := append(catalog.KindNames(), "sql")
	for _, kind := range file.Kinds {
		names = append(names, kind.Name)
	}
	return names
}

var kindName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

// closedKinds cannot be declared by keys or file names: migrations, handlers and the tree itself declare them.
var closedKinds = []string{"table", "column", "route", "file", "sql", "request"}

func (c *checker) checkKind(value, is string) error {
	switch {
	case is == "kind":
		return near.Check("value", value, c.kinds)
	case is != "new kind":
	case !kindName.MatchString(value):
		return fmt.Errorf("%q is no name for a kind; use lower-case letters, digits, - and _", value)
	case slices.Contains(closedKinds, value):
		return fmt.Errorf("%q is taken, as are all of %s; choose another name", value, strings.Join(closedKinds, ", "))
	}
	return nil
}
