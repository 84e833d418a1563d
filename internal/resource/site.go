package resource

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

// Site is one place that touches one resource.
type Site struct {
	Kind   Kind
	Name   string
	Access report.Access
	// At is where the name is spelled, or where the symbol that stands for it is used.
	At fact.Place
	// Start is where a file's path starts to be written, if it starts with constant text.
	Start fact.Place
	// Symbol is the definition that a bind site binds, or that a tracked use goes through.
	Symbol fact.Node
	// Evidence says why the place is taken to touch the resource.
	Evidence Evidence
	// Tracked is set on a use that the code graph leads to. Any other use is a ghost.
	Tracked bool
	// Indirect is set on a use of a symbol that holds a setting's value, which is not itself a read of the setting.
	Indirect bool
	// Fallback is set on a read or bind of a setting that copes with its absence.
	Fallback bool
	// Required is set on a read of a setting that is sure to fail without it.
	Required bool
	// Migration is set on what a migration declares, drops or uses, unless that is live code.
	Migration bool
	// Modelled is set on a table or column that a model binds, or that is reached through one.
	Modelled bool
	// CatchAll is set on a handler that answers for whatever else a site or its API is asked.
	CatchAll bool
	// Scope divides the names of a kind, for a detector that knows which declarations a use can reach.
	Scope string
	// Carries holds the ids of the columns that a declared key's value comes from, one on each line.
	Carries string
	// Engine is the kind of database that a table or column is in, where that is not the application's own.
	Engine string
	// Method is the HTTP method of a route or service, or "*".
	Method string
}

// Resource returns the id of the site's resource.
func (s Site) Resource() string { return s.Kind.ID(s.Name) }

// Refers tells whether s uses or binds its resource.
func (s Site) Refers() bool { return s.Access.IsUse() || s.Access == report.Bind }

// IsGhost tells whether s is a use that the code graph does not lead to.
func (s Site) IsGhost() bool { return s.Access.IsUse() && !s.Tracked }

// IsWholeFile tells a declaration that is a file, and no place in it.
func (s Site) IsWholeFile() bool {
	if s.Access != report.Declare || s.At.Offset != 0 {
		return false
	}
	last := s.Name[strings.LastIndexAny(s.Name, `/:\`)+1:]
	return strings.Contains(s.At.File.Path, strings.Trim(last[strings.LastIndexByte(last, '.')+1:], "_")) &&
		s.At.Node().Name() != s.Name
}

// SitesIn returns those of some sites, which are sorted by place, that stand in one file.
func SitesIn(sorted []Site, path string) []Site {
	from := func(path string) int {
		i, _ := slices.BinarySearchFunc(sorted, path, func(site Site, path string) int {
			return strings.Compare(site.At.File.Path, path)
		})
		return i
	}
	return sorted[from(path):from(path+"\x00")]
}

// SitesAt yields those of some sites, which are sorted by place, that stand at one place, with their indexes.
func SitesAt(sorted []Site, at fact.Place) iter.Seq2[int, Site] {
	return func(yield func(int, Site) bool) {
		i := sort.Search(len(sorted), func(i int) bool { return sorted[i].At.Compare(at) >= 0 })
		for i < len(sorted) && sorted[i].At == at && yield(i, sorted[i]) {
			i++
		}
	}
}

// IsLive tells whether s is in the application itself: no test, generated code or migration.
func (s Site) IsLive() bool { return !s.Migration && IsLive(s.At) }

// IsLive tells whether a place is neither a test nor generated.
func IsLive(at fact.Place) bool { return !at.File.Generated && !IsTest(at) }

// IsTest tells whether a place is in a test file, or in the tests that Rust keeps beside the code.
func IsTest(at fact.Place) bool {
	if at.File.Test || at.File.Language != fact.Rust {
		return at.File.Test
	}
	for n := at.Node(); n.OK(); n = n.Parent() {
		if !n.Kid(fact.Annotation).OK() {
			continue
		}
		if n.Annotated("test").OK() || strings.Contains(n.Annotated("cfg").Code(), "(test)") {
			return true
		}
	}
	return false
}

// Unresolved is a place where a name is computed and could not be followed.
type Unresolved struct {
	Kind Kind
	At   fact.Place
	// Pattern is what is known of the name, with "{}" for the rest.
	Pattern string
	// Reason is set on a migration's step that may drop or rename something, and says so.
	Reason string
	// Declares is set where the name is declared, so that the kind's declarations are not all known.
	Declares bool
	// Scope is as on a Site.
	Scope string
}

// Found is what a detector found, in any order and perhaps more than once.
type Found struct {
	Sites      []Site
	Unresolved []Unresolved
	Aliases    []Alias
}

// Add records sites.
func (f *Found) Add(sites ...Site) { f.Sites = append(f.Sites, sites...) }

// Lost records a name that could not be followed.
func (f *Found) Lost(kind Kind, at fact.Place, pattern string) {
	f.Unresolved = append(f.Unresolved, Unresolved{Kind: kind, At: at, Pattern: pattern})
}

// Unread records a declaration whose name could not be read.
func (f *Found) Unread(kind Kind, at fact.Place, pattern string) {
	f.Unresolved = append(f.Unresolved, Unresolved{Kind: kind, At: at, Pattern: pattern, Declares: true})
}

// Merge adds what others found.
func (f *Found) Merge(others ...Found) {
	f.Sites = slices.Grow(f.Sites, CountSites(others))
	for _, other := range others {
		f.Sites = append(f.Sites, other.Sites...)
		f.Unresolved = append(f.Unresolved, other.Unresolved...)
		f.Aliases = append(f.Aliases, other.Aliases...)
	}
}

// CountSites returns the number of sites in all the pieces.
func CountSites(pieces []Found) (count int) {
	for _, piece := range pieces {
		count += len(piece.Sites)
	}
	return count
}

// Bind returns the site at which a definition, or the entry of a constant map, stands for a resource.
func Bind(kind Kind, name string, symbol fact.Node) Site {
	return Site{Kind: kind, Name: name, Access: report.Bind, At: symbol.At(), Symbol: symbol}
}
