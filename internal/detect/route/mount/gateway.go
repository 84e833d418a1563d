package mount

import (
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Forward records that a gateway passes on the paths that fit one form as another, both in the notation of package
// pattern. A form that ends with a catch-all stands for a prefix. Any other target is a call of its route.
func (f *Found) Forward(from, to string, at fact.Place) {
	fromPrefix, isOpen := cutCatchAll(from)
	toPrefix, _ := cutCatchAll(to)
	switch {
	case !isOpen:
		f.Add(Route{Place: Place{Path: []string{from}}, At: at, Traits: table.Forwards})
		f.Links = append(f.Links, Route{Place: Place{Path: []string{to}}, At: at})
	case fromPrefix == toPrefix:
		// Where the handlers are in the repository, they alone say what is served.
		route := Subtree(Place{Path: []string{fromPrefix}}, at)
		route.Doubtful = true
		f.Add(route)
	default:
		f.Rewrites = append(f.Rewrites, table.Rewrite{From: fromPrefix, To: toPrefix})
	}
}

// cutCatchAll returns a form, cleaned, up to its catch-all.
func cutCatchAll(form string) (prefix string, isOpen bool) {
	prefix, _, isOpen = strings.Cut(form, pattern.Rest)
	return pattern.Clean(prefix), isOpen
}

// restOfPath stands in for what a catch-all takes, while a rule is tried on its own prefix.
const restOfPath = "/\x02"

// ForwardByRegexp is Forward for a gateway that rewrites the paths below a prefix with a regular expression. The
// replacement refers to groups as $1 or ${name}. A rule that does more than change the prefix leaves it open.
func (f *Found) ForwardByRegexp(prefix, expression, replacement string, at fact.Place) {
	prefix = strings.TrimSuffix(pattern.Clean(prefix), "/")
	if rule, err := regexp.Compile(expression); err == nil {
		rewritten := rule.ReplaceAllString(prefix+restOfPath, replacement)
		if to, keepsRest := strings.CutSuffix(rewritten, restOfPath); keepsRest {
			f.Forward(prefix+"/"+pattern.Rest, to+"/"+pattern.Rest, at)
			return
		}
	}
	f.Open(Place{Path: []string{prefix}}, at)
}
