package catalog

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/report"
)

//go:embed kinds.yaml
var kindsFile []byte

// Kind describes one kind of resource: how its names compare, and which of the three reference rules hold for it.
type Kind struct {
	// Name is the first part of the kind's resource ids.
	Name string `yaml:"kind"`
	// Noun is what messages call one resource, if that is not Name.
	Noun string `yaml:"noun"`
	// Example, DeclaredBy and UsedBy fill the kind's row in the manual.
	Example    string `yaml:"example"`
	DeclaredBy string `yaml:"declared_by"`
	UsedBy     string `yaml:"used_by"`

	Spelling Spelling `yaml:"spelling"`
	Scope    Scope    `yaml:"scope"`
	// Holes is set where a name with unknown parts is still a name. Otherwise such a use is listed as unresolved.
	Holes bool `yaml:"holes"`
	// Declaring lists the accesses that count as declarations besides "declare".
	Declaring []report.Access `yaml:"declaring"`
	Complete  Completeness    `yaml:"complete"`
	// Provided holds patterns, with "{}" for any text, of the names that exist without a declaration in the repository.
	Provided []string `yaml:"provided"`
	// Shared is set where one repository may declare what another uses, so that link checks it.
	Shared bool `yaml:"shared"`
	// InStrings is set where code spells a name only in a string, a symbol or a helper's name. A bare word is then no
	// lead.
	InStrings bool `yaml:"in_strings"`
	// RunBy lists the accesses at which the code stands that a use of the name runs. trace goes on there.
	RunBy []report.Access `yaml:"run_by"`
	// OutsideUser says who else may use a name, unseen by any scan, so that unused is never sure of one.
	OutsideUser string `yaml:"outside_user"`
	// Detail is set on a kind with so many names that reports show the other kinds first.
	Detail bool  `yaml:"detail"`
	Rules  Rules `yaml:"rules"`
}

// Rules gives the risk of each reference rule for one kind. A rule without a risk does not hold for the kind.
type Rules struct {
	Removed report.Risk `yaml:"removed"`
	Unknown report.Risk `yaml:"unknown"`
	Unused  report.Risk `yaml:"unused"`
}

// Spelling says which names are the same.
type Spelling string

// The spellings. The zero Spelling compares names exactly.
const (
	// PathSpelling ignores a leading "/" and the parts that path.Clean drops.
	PathSpelling Spelling = "path"
	// DottedSpelling reads "/", "\", ":" and "::" as ".".
	DottedSpelling Spelling = "dotted"
	// FoldedSpelling ignores case, "_" and "-".
	FoldedSpelling Spelling = "folded"
)

var (
	asDots      = strings.NewReplacer("::", ".", ":", ".", "/", ".", `\`, ".")
	withoutGaps = strings.NewReplacer("_", "", "-", "")
)

// Key returns the text that all spellings of a name share.
func (s Spelling) Key(name string) string {
	switch s {
	case PathSpelling:
		return strings.TrimPrefix(path.Clean(name), "/")
	case DottedSpelling:
		return strings.TrimPrefix(asDots.Replace(name), ".")
	case FoldedSpelling:
		return strings.ToLower(withoutGaps.Replace(name))
	}
	return name
}

// Scope says which declarations serve a use.
type Scope string

// The scopes. Under the zero Scope, any declaration in the repository does.
const (
	// ProjectScope takes those of the use's own project first, and then the others'.
	ProjectScope Scope = "project"
	// SiteScope takes only those to which the detector gave the same scope as to the use.
	SiteScope Scope = "site"
)

// Completeness says when a missing declaration proves that a name is unknown.
type Completeness string

// ByPrefix calls a name of several parts unknown only if its first part starts a declared name too, since libraries
// bring names under prefixes of their own. Under the zero Completeness, any declaration of the kind is enough.
const ByPrefix Completeness = "by-prefix"

// Mostly calls a name unknown only if half of the names in use are declared: a service may hold the rest.
const Mostly Completeness = "mostly"

// Called returns what a message calls one resource of the kind.
func (k *Kind) Called() string { return cmp.Or(k.Noun, k.Name) }

// Declares tells whether a site with an access declares its resource.
func (k *Kind) Declares(access report.Access) bool {
	return access == report.Declare || slices.Contains(k.Declaring, access)
}

// TeamKind returns the description of a kind that a team adds in its settings, whose declarations are all known.
func TeamKind(name string) *Kind {
	return &Kind{Name: name, Rules: Rules{Removed: report.High, Unknown: report.Medium, Unused: report.Low}}
}

// Kinds returns the built-in kinds, in the order that reports use. The file is part of the program, and a test reads
// it.
var Kinds = sync.OnceValue(func() []*Kind {
	kinds, err := readKinds(kindsFile)
	if err != nil {
		panic(fmt.Errorf("catalogue file kinds.yaml: %w", err))
	}
	return kinds
})

// KindNamed returns a built-in kind, or nil.
func KindNamed(name string) *Kind {
	for _, kind := range Kinds() {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// KindNames returns the names of Kinds.
func KindNames() []string {
	names := make([]string, len(Kinds()))
	for i, kind := range Kinds() {
		names[i] = kind.Name
	}
	return names
}

func readKinds(data []byte) (kinds []*Kind, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&kinds); err != nil {
		return nil, err
	}
	for _, k := range kinds {
		risks := []report.Risk{report.High, report.Medium, report.Low}
		err := cmp.Or(
			optional("spelling", k.Spelling, PathSpelling, DottedSpelling, FoldedSpelling),
			optional("scope", k.Scope, ProjectScope, SiteScope),
			optional("complete", k.Complete, ByPrefix, Mostly),
			optional("removed", k.Rules.Removed, risks...),
			optional("unknown", k.Rules.Unknown, risks...),
			optional("unused", k.Rules.Unused, risks...),
		)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", k.Name, err)
		}
	}
	return kinds, nil
}

// optional checks a field that is empty or has one of some values.
func optional[T ~string](field string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q; use one of %q", field, value, allowed)
}
