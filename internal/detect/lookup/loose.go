package lookup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Holder is what a string is given to: one argument of the functions of some name, or a field or variable.
type Holder struct {
	Name string
	// Position counts the arguments from 1, and is 0 for a field or variable.
	Position int
}

// Loose is a string that spells a declared name, and that was not followed to a library.
type Loose struct {
	Node fact.Node
	// Name is the string without the "./" or "~/" that starts a path.
	Name   string
	Holder Holder
	// Tally counts the strings that the same holder is given anywhere, by whether they spell a declared name.
	Tally Tally
}

// Use returns the string as a use.
func (l Loose) Use() Use { return At(l.Node.At(), IfFound, l.Name) }

// IsUsual tells whether the holder is given little else than declared names, as a repository's own helper is.
func (l Loose) IsUsual() bool {
	return l.Holder.Name != "" && l.Tally.Found >= 3 && l.Tally.Missing*4 <= l.Tally.Found
}

type looseStrings struct {
	found  []Loose
	missed []Holder
	starts []string
}

// FindLoose returns the strings of code and pages that spell one of some names, but for those at known uses.
// It also returns the patterns of the texts that are built on the start of a name, wherever they go: "orders/" + step.
func FindLoose(scan *detect.Scan, kind resource.Kind, names Names, known []Use) (all []Loose, patterns []string) {
	parts := resolve.EachFile(scan.Program, pass.New("strings that spell a "+string(kind), names),
		func(_ *resolve.Evaluator, file *fact.File) looseStrings { return stringsOf(file, names) })
	tallies := map[Holder]Tally{}
	for _, part := range parts {
		all, patterns = append(all, part.found...), append(patterns, part.starts...)
		for _, loose := range part.found {
			tallies[loose.Holder] = Tally{Found: tallies[loose.Holder].Found + 1}
		}
	}
	for _, part := range parts {
		for _, holder := range part.missed {
			if tally, ok := tallies[holder]; ok {
				tallies[holder] = Tally{tally.Found, tally.Missing + 1}
			}
		}
	}
	for i := range all {
		all[i].Tally = tallies[all[i].Holder]
	}
	taken, bound := map[fact.Place]bool{}, map[fact.Node]bool{}
	for _, use := range known {
		taken[use.Place()], bound[use.Sites[0].Symbol] = true, true
	}
	slices.Sort(patterns)
	isKnown := func(l Loose) bool { return taken[l.Node.At()] || bound[l.Node.Parent()] }
	return slices.DeleteFunc(all, isKnown), slices.Compact(patterns)
}

func stringsOf(file *fact.File, names Names) (part looseStrings) {
	if file.Test || file.Generated || !file.Language.IsCode() && file.Language != fact.Template {
		return part
	}
	for text := range file.Root().Below(fact.Literal) {
		name, start := strings.TrimLeft(text.Name(), "./~"), builtStart(text)
		switch {
		case start != "" && names.AnyStartsWith(start):
			part.starts = append(part.starts, start+resource.Hole)
		case text.Has(fact.Symbol), text.Parent().Kind() == fact.Text, name == "":
		case names.Has(name):
			part.found = append(part.found, Loose{Node: text, Name: name, Holder: holderOf(text)})
		default:
			part.missed = append(part.missed, holderOf(text))
		}
	}
	return part
}

// builtStart returns the constant start of a format or of a joined text, if it holds a whole part of a name.
func builtStart(text fact.Node) string {
	start, whole := text.Name(), text.Parent()
	if field := strings.IndexAny(start, "{%"); field >= 0 {
		start = start[:field]
	} else if whole.Kind() != fact.Text || whole.Kid(fact.Item) != text {
		return ""
	}
	if strings.IndexAny(start, "/.:") <= 0 {
		return ""
	}
	return start
}

// maxPosition bounds the arguments that are told apart, so that a call with thousands costs no more than a list.
const maxPosition = 6

func holderOf(n fact.Node) Holder {
	// In a page, the arms of a ? b : c are an Operation's.
	isArm := func() bool { return n.Parent().Kind() == fact.Operation && n.File().Language == fact.Template }
	for n.Parent().Kind() == fact.Choice || n.Parent().Kind() == fact.List || isArm() {
		n = n.Parent()
	}
	if n.Role() == fact.Key && n.Parent().Kind() == fact.Pair {
		// The keys of a map belong to what holds the map.
		n = n.Parent().Parent()
	}
	switch parent := n.Parent(); parent.Kind() {
	case fact.Call:
		position := 1
		for position < maxPosition && parent.Arg(position-1) != n {
			position++
		}
		return Holder{parent.CallName(), position}
	case fact.Pair:
		return Holder{Name: parent.Kid(fact.Key).Name()}
	case fact.Assign:
		target := parent.Kid(fact.Target)
		return Holder{Name: cmp.Or(target.Name(), target.Kid(fact.Key).Name())}
	case fact.Return:
		return Holder{Name: parent.Definition().Name()}
	case fact.Var, fact.Param:
		return Holder{Name: strings.TrimPrefix(parent.Name(), "$")}
	}
	return Holder{}
}
