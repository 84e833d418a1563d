package mount

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/internal/library"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Verb returns the HTTP method that is a name, in any case, or "".
func Verb(name string) string {
	switch name = strings.ToUpper(name); name {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT":
		return name
	}
	return ""
}

// VerbIn returns the HTTP method that a name such as MapGet, GetMapping or MethodGet holds, or "".
func VerbIn(name string) string {
	name = strings.ToLower(name)
	for _, affix := range []string{"mapping", "_service", "map", "http", "method_", "method", "add_"} {
		name = strings.TrimSuffix(strings.TrimPrefix(name, affix), affix)
	}
	switch name {
	case "any", "all", "*":
		return table.AnyMethod
	case "del":
		return "DELETE"
	}
	return Verb(name)
}

// VerbsIn returns the HTTP methods among the words of a text.
func VerbsIn(text string) []string {
	var verbs []string
	for _, word := range strings.FieldsFunc(text, func(c rune) bool { return c != '*' && !unicode.IsLetter(c) }) {
		if verb := VerbIn(word); verb != "" {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// Methods returns the HTTP methods that a row gives a call; none, if it says nothing of them.
// Where the arguments come from a table, row is the line of it that holds the path.
func Methods(e *resolve.Evaluator, route *library.Route, call fact.Node, frame *resolve.Frame, row fact.Node) []string {
	var methods, inRow []string
	if route.MethodFrom != nil {
		for _, operand := range e.Operands(call, *route.MethodFrom, frame) {
			for _, element := range e.Elements(operand) {
				for option := range element.Options() {
					verbs := verbsOf(option)
					if methods = append(methods, verbs...); row.Contains(option.Node) {
						inRow = append(inRow, verbs...)
					}
				}
			}
			if len(methods) == 0 && route.Method != "" && operand.Kind != resolve.Null && !operand.IsText() {
				methods = []string{table.AnyMethod}
			}
		}
	}
	switch {
	case len(inRow) > 0:
		return inRow
	case len(methods) > 0:
		return slices.Compact(methods)
	case route.Method == "callee":
		return calleeVerb(e, call, frame)
	case route.Method != "":
		return []string{route.Method}
	}
	return nil
}

func calleeVerb(e *resolve.Evaluator, call fact.Node, frame *resolve.Frame) []string {
	verb := VerbIn(call.CallName())
	if verb == "" {
		// It was imported under another name.
		verb = VerbIn(library.LastPart(e.In(frame, call.Kid(fact.Callee)).Text))
	}
	if verb == "" {
		return nil
	}
	return []string{verb}
}

// verbsOf reads "GET", "GET|POST", http.MethodGet, or a chain such as get(show).put(store).
func verbsOf(v *resolve.Value) []string {
	var verbs []string
	if text, ok := v.Constant(); ok {
		return VerbsIn(text)
	}
	if v.Kind != resolve.External && v.Kind != resolve.Unknown {
		return nil
	}
	for link := range v.Chain() {
		name := link.Node.CallName()
		if link == v && name == "" {
			name = library.LastPart(v.Text)
		}
		if name == "on" || name == "method" {
			name = link.Node.Arg(0).Name()
		}
		if verb := VerbIn(name); verb != "" {
			verbs = append(verbs, verb)
		}
	}
	slices.Reverse(verbs)
	return verbs
}
