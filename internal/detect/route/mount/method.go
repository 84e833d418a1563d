package mount

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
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

var verbAffixes = []string{"mapping", "exchange", "_service", "_with", "map", "http", "method_", "method", "add_"}

// VerbIn returns the HTTP method that a name such as MapGet, GetMapping or MethodGet holds, or "".
func VerbIn(name string) string {
	name = strings.ToLower(name)
	for _, affix := range verbAffixes {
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
func Methods(e *resolve.Evaluator, route *catalog.Route, call fact.Node) []string {
	var listed []*resolve.Value
	if route.MethodFrom != nil {
		listed = e.Operands(call, *route.MethodFrom, nil)
	}
	return MethodsAmong(e, route, listed, CalleeName(e, call))
}

// CalleeName returns the name of a library's function, even if it was imported under another.
func CalleeName(e *resolve.Evaluator, call fact.Node) string {
	if callee := call.Kid(fact.Callee); callee.Kind() == fact.Name && e.Eval(callee).Kind == resolve.External {
		return catalog.LastPart(e.Eval(callee).Text)
	}
	return call.CallName()
}

// MethodsAmong is Methods, given the values of the row's MethodFrom and the callee's name.
func MethodsAmong(e *resolve.Evaluator, route *catalog.Route, listed []*resolve.Value, callee string) []string {
	var methods []string
	for _, operand := range listed {
		for _, element := range e.Elements(operand) {
			for option := range element.Options() {
				methods = append(methods, verbsOf(option)...)
			}
		}
		if len(methods) == 0 && route.Method != "" && operand.Kind != resolve.Null && !operand.IsText() {
			methods = []string{table.AnyMethod}
		}
	}
	switch {
	case len(methods) > 0 || route.Method == "":
		return methods
	case route.Method != "callee":
		return []string{route.Method}
	case VerbIn(callee) != "":
		return []string{VerbIn(callee)}
	}
	return nil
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
			name = catalog.LastPart(v.Text)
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
