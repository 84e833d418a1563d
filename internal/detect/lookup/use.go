// Package lookup holds what templates and messages share. A framework looks such a name up under several spellings,
// and a repository often has helpers of its own in front of the framework's.
//
// A use is recorded under its first spelling, with an alias to the declaration that it was found to mean. So the base
// of a diff knows the name that the work tree, where the search fails, gives the same use.
package lookup

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Certainty says what it proves that a name is not found.
type Certainty uint8

const (
	// Required names must exist.
	Required Certainty = iota
	// Assumed names may be declared where the scan cannot see.
	Assumed
	// IfFound is for text that may be no such name at all.
	IfFound
)

// Use is one place that names something.
type Use struct {
	// Names holds the spellings that are tried, in order. They may have holes.
	Names []string
	// Elsewhere is a pattern of other names that the use may mean.
	Elsewhere string
	Certainty Certainty
	// Fallback is set where the code copes with a missing name.
	Fallback bool
	// Sites holds the use, then the constant that it goes through, if any. They have no kind or name yet.
	Sites []resource.Site
}

// At returns a use that stands at a place.
func At(at fact.Place, certainty Certainty, names ...string) Use {
	return Use{Names: names, Certainty: certainty, Sites: []resource.Site{{Access: report.Read, At: at}}}
}

// Read returns a use for each name that some values at a node may be, following them out through wrappers.
func Read(e *resolve.Evaluator, n fact.Node, values func(*resolve.Frame) []*resolve.Value) (uses []Use) {
	names := func(frame *resolve.Frame) (names []*resolve.Value) {
		for _, v := range values(frame) {
			if v.Kind == resolve.List {
				names = append(names, e.Elements(v)...)
			} else {
				names = append(names, v)
			}
		}
		return slices.DeleteFunc(names, isNoName)
	}
	readings := (detect.Follower{Names: names, Passed: detect.AnyParameter}).Follow(e, n)
	inFrame := map[*resolve.Frame]int{}
	for _, reading := range readings {
		inFrame[reading.Frame]++
	}
	for _, reading := range readings {
		use := Use{Names: []string{reading.String()}, Sites: reading.Sites("", "", report.Read)}
		if len(reading.Spelling) > 1 && inFrame[reading.Frame] > 1 {
			// Not every value of the status in "status." + status need reach this place.
			use.Certainty = Assumed
		}
		if use.IsComputed() {
			use.Sites = []resource.Site{{At: reading.Call.At()}}
		}
		if use.Names[0] != "" && !isNoName(reading.Value) {
			uses = append(uses, use)
		}
	}
	return uses
}

func isNoName(v *resolve.Value) bool {
	return v.Kind == resolve.Number || v.Kind == resolve.Func || v.Kind == resolve.Map || v.Kind == resolve.Instance ||
		v.Kind == resolve.Class
}

// ReadNode is Read for one expression.
func ReadNode(e *resolve.Evaluator, at, value fact.Node) []Use {
	if !value.OK() {
		return nil
	}
	return Read(e, at, func(frame *resolve.Frame) []*resolve.Value { return []*resolve.Value{e.In(frame, value)} })
}

// ReadRow is Read for the name that a row of the catalogue picks.
func ReadRow(e *resolve.Evaluator, match resolve.Match) []Use {
	uses := Read(e, match.Node, func(frame *resolve.Frame) []*resolve.Value {
		return e.Named(match.Node, match.Row, frame)
	})
	names := match.Row.Names
	hasFallback := names.Optional || e.Operand(match.Node, names.Fallback, nil) != nil
	for i := range uses {
		uses[i].Names[0], uses[i].Fallback = names.Prefix+uses[i].Names[0], hasFallback
	}
	return uses
}

// Reads tells whether a row describes a use of a kind that its own detector must look up.
func Reads(match resolve.Match, kind resource.Kind) bool {
	names := match.Row.Names
	return names != nil && names.Kind == string(kind) && names.NeedsSearch(match.Row.Library)
}

// Place returns where the use stands.
func (u Use) Place() fact.Place { return u.Sites[0].At }

// IsComputed tells whether the name has unknown parts.
func (u Use) IsComputed() bool { return strings.Contains(u.Names[0], resource.Hole) }

// MustExist tells whether the application fails without the name.
func (u Use) MustExist() bool { return u.Certainty == Required && !u.Fallback && !u.Place().File.Test }

// Record adds a use to what was found, given the declared names that it means. isSure says whether a name that is
// not declared is a mistake.
func (u Use) Record(found *resource.Found, kind resource.Kind, declared []string, isSure bool) {
	switch {
	case u.IsComputed():
		if u.Certainty != IfFound && !u.Place().File.Test {
			found.Lost(kind, u.Place(), u.Names[0])
		}
		return
	case len(declared) == 0 && u.Certainty == IfFound:
		return
	}
	for _, site := range u.Sites {
		site.Kind, site.Name, site.Fallback = kind, u.Names[0], u.Fallback
		site.AssumeIf(u.Certainty == IfFound || len(declared) == 0 && !isSure)
		found.Add(site)
	}
	for _, name := range declared {
		if name != u.Names[0] {
			found.Aliases = append(found.Aliases, resource.Alias{Kind: kind, Name: u.Names[0], Of: name})
		}
	}
}

// DistinctAliases drops the repeats that the uses of one name leave.
func DistinctAliases(aliases []resource.Alias) []resource.Alias {
	seen := map[resource.Alias]bool{}
	return slices.DeleteFunc(aliases, func(alias resource.Alias) bool {
		repeats := seen[alias]
		seen[alias] = true
		return repeats
	})
}

// Tally counts the names that were found, and those that were not.
type Tally struct{ Found, Missing int }

// Tallies holds a Tally for each group of uses. A missing name counts once, and only if it must exist.
type Tallies[G comparable] struct {
	groups  map[G]Tally
	missing map[string]bool
}

// Count adds one use.
func (t *Tallies[G]) Count(group G, u Use, isFound bool) {
	if t.groups == nil {
		t.groups, t.missing = map[G]Tally{}, map[string]bool{}
	}
	tally := t.groups[group]
	switch {
	case isFound:
		tally.Found++
	case u.MustExist() && !u.IsComputed() && !t.missing[u.Names[0]]:
		t.missing[u.Names[0]] = true
		tally.Missing++
	}
	t.groups[group] = tally
}

// Of returns the tally of a group.
func (t *Tallies[G]) Of(group G) Tally { return t.groups[group] }

// fewMistakes is how many missing names can be mistakes, however few were found.
const fewMistakes = 3

// IsComplete tells whether so few names are missing that the declarations seem to be all there. Otherwise they come
// from a place that the scan does not know.
func (t Tally) IsComplete() bool { return t.Missing <= fewMistakes || t.Missing*3 <= t.Found }
