package mount

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// unknownStart stands in a form for an unknown part that starts it. With nothing before it, that part is a base
// path and is dropped; else it is a parameter.
const unknownStart = "\x01"

var lengthLimit = budget.Limit{Max: pattern.MaxLength, What: "characters in the path of a route"}

// Path is one way that a registration's path reads.
type Path struct {
	// Text is as written, with "{}" for each unknown part.
	Text     string
	Spelling resolve.Spelling
	// Value is the whole argument.
	Value    *resolve.Value
	isRegexp bool
}

// Paths returns the readings of values that are paths or lists of them. A setting reads as its default.
func Paths(e *resolve.Evaluator, values ...*resolve.Value) []Path {
	var paths []Path
	for _, value := range values {
		for _, element := range e.Elements(value.WithDefaults()) {
			if IsRegexp(element) {
				paths = append(paths, Path{Text: element.Node.Name(), Value: element, isRegexp: true})
			} else if element.Kind != resolve.Null {
				for _, spelling := range element.WithDefaults().Spellings() {
					spelling = withSettings(e, spelling)
					paths = append(paths, Path{Text: spelling.String(), Spelling: spelling, Value: value})
				}
			}
		}
	}
	for i, path := range paths {
		if !e.Allows(lengthLimit, len(path.Text), path.Value.Place()) {
			unknown := e.Eval(fact.Node{})
			paths[i] = Path{Text: pattern.Parameter, Spelling: resolve.Spelling{unknown}, Value: path.Value}
		}
	}
	return paths
}

// IsRegexp tells whether a value is a regular expression literal.
func IsRegexp(v *resolve.Value) bool { return v.Node.Kind() == fact.Regex }

// IsUnknown tells whether nothing but slashes is known of the path.
func (p Path) IsUnknown() bool {
	holes := false
	for _, piece := range p.Spelling {
		if piece.Kind == resolve.Literal && strings.Trim(piece.Text, "/ ") != "" {
			return false
		}
		holes = holes || piece.Kind != resolve.Literal
	}
	return holes
}

// Glued returns the path's forms as they are written.
func (p Path) Glued(syntax pattern.Syntax) []string {
	if p.isRegexp {
		syntax = pattern.Regexp
	}
	text, start := p.Text, ""
	if rest, ok := strings.CutPrefix(text, pattern.Parameter); ok && len(p.Spelling.Holes()) > 0 {
		text, start = rest, unknownStart
	}
	return pattern.Product([]string{start}, pattern.Forms(text, syntax))
}

// Forms returns the path's forms, each after a slash.
func (p Path) Forms(syntax pattern.Syntax) []string {
	return pattern.Product([]string{"/"}, p.Glued(syntax))
}

// Forms returns the forms of all the paths, each after a slash.
func Forms(paths []Path, syntax pattern.Syntax) []string {
	var forms []string
	for _, path := range paths {
		forms = append(forms, path.Forms(syntax)...)
	}
	return forms
}

// Route starts the route of a registration: it sets At and Evidence.
func (p Path) Route(call fact.Node, frame *resolve.Frame) Route {
	route := Route{At: p.At(call, frame)}
	isWrittenThere := func(piece *resolve.Value) bool { return piece.Kind == resolve.Literal && piece.At == route.At }
	if len(p.Spelling) > 0 && !slices.ContainsFunc(p.Spelling, isWrittenThere) {
		route.Evidence = resource.Typed
	}
	return route
}

// At returns where the site of a registration stands: where its call, or the call of a wrapper that the frame
// knows, spells the path.
func (p Path) At(call fact.Node, frame *resolve.Frame) fact.Place {
	inCalls := func(n fact.Node) bool {
		inside := call.Contains(n)
		for f := frame; f != nil; f = f.Caller {
			inside = inside || f.Call.Contains(n)
		}
		return inside
	}
	var best fact.Place
	for _, piece := range p.Spelling {
		var at fact.Place
		switch {
		case piece.Kind != resolve.Literal:
		case inCalls(piece.Node), isInTable(piece.Node) && !piece.Symbol.OK():
			at = piece.At
		case inCalls(piece.Use):
			at = piece.Use.At()
		}
		// In prefix + "/users" + "/:id", the last word tells this route from its neighbours.
		if at.File != nil && (best.File == nil || hasWord(piece.Text)) {
			best = at
		}
	}
	switch {
	case best.File != nil:
		return best
	case p.Value != nil && inCalls(p.Value.Use):
		return p.Value.Use.At()
	}
	return call.At()
}

// isInTable tells whether a literal stands in a list or a record, as in a table of routes that a loop registers.
func isInTable(n fact.Node) bool {
	holder := n.Parent()
	return holder.Kind() == fact.Pair || holder.Kind() == fact.List || holder.Has(fact.New)
}

// hasWord tells whether some segment of a pattern starts with a letter.
func hasWord(text string) bool {
	for segment := range strings.SplitSeq(text, "/") {
		if segment != "" && unicode.IsLetter(rune(segment[0])) {
			return true
		}
	}
	return false
}
