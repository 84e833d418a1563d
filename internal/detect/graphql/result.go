package graphql

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// stage says how far a value is on the way from a document to its data.
type stage uint8

const (
	asked stage = iota
	// answered is what a client gives for a document: the data, or something that holds it, perhaps in a tuple.
	answered
	// opened is an object of the data, or a list of them.
	opened
)

type result struct {
	stage stage
	of    *selection
}

// holders are the members through which clients give their data, and listMethods give back a list or one of its items.
const (
	holders     = "data result value body"
	listMethods = "filter find slice sort reverse concat at toSorted toPromise json"
)

// readResults records the reads of what documents return. Whatever call is given a document is taken to run it, so
// that no client needs a row.
func (r *useReader) readResults(file *fact.File) {
	refersToDocuments := func(reference resolve.Reference) bool {
		return reference.To.Kind() == fact.Var && r.hasDocuments(reference.To.File())
	}
	if !r.hasDocuments(file) && !slices.ContainsFunc(r.ReferencesIn(file), refersToDocuments) {
		return
	}
	types := r.inference()
	for n := range file.Root().All() {
		name, at := n.Name(), n.At()
		if key := n.Kid(fact.Key); n.Kind() == fact.Index && key.Kind() == fact.Literal {
			name, at = key.Name(), key.At()
		} else if n.Kind() != fact.Member || n.Role() == fact.Callee {
			continue
		}
		for _, t := range types.TypesAt(nil, n.Kid(fact.Object)) {
			if site := t.of.keys[name].site; site.Name != "" && t.stage != asked {
				// The document is what the schema judges. A read only goes down with it.
				site.At, site.Evidence = at, resource.Convention
				r.found.Add(site)
			}
		}
	}
}

func (r *useReader) inference() (types *resolve.Inference[result]) {
	documents := map[fact.Node][]result{}
	documentAt := func(n fact.Node) []result {
		if _, seen := documents[n]; !seen && (n.Kind() == fact.Literal || n.Kind() == fact.Text) {
			documents[n] = nil
			if t, ok := textAt(n); ok && !t.isSchema {
				if d, err := r.schema.read(t); err == nil {
					documents[n] = []result{{asked, d.result}}
				}
			}
		}
		return documents[n]
	}
	same := func(t result) []result { return []result{t} }
	types = resolve.Infer(r.Evaluator, resolve.Hooks[result]{
		Expression: func(x resolve.Expression[result]) []result {
			if x.Kind() != fact.Call {
				return x.Follow()
			}
			if lex.Among(x.CallName(), tags) {
				return documentAt(x.Arg(0))
			}
			if lex.Among(x.CallName(), listMethods) {
				return types.TypesAt(x.Frame, x.Receiver())
			}
			for _, operand := range operandsOf(x.Node) {
				given := slices.Concat(types.TypesAt(x.Frame, operand), documentAt(r.In(x.Frame, operand).Node))
				if len(given) > 0 && given[0].stage == asked {
					return []result{{answered, given[0].of}}
				}
			}
			return x.Follow()
		},
		Field: func(object result, name string, _ fact.Node) []result {
			if key, ok := object.of.keys[name]; ok && object.stage != asked {
				return []result{{opened, key.inner}}
			}
			if object.stage == answered && lex.Among(name, holders) {
				return same(object)
			}
			return nil
		},
		Element: func(list result, _ int) []result { return same(list) },
		List:    same,
		Merge:   func(a, b result) (result, bool) { return a, a == b },
	})
	return types
}

// operandsOf returns a call's arguments, and the entries of its options that may be a document.
func operandsOf(call fact.Node) (operands []fact.Node) {
	options := []fact.Node{call}
	for arg := range call.Args() {
		if arg.Kind() == fact.Map {
			options = append(options, arg)
		} else if arg.Kind() != fact.Func {
			operands = append(operands, arg)
		}
	}
	for _, holder := range options {
		for _, key := range []string{"query", "mutation", "document"} {
			if entry := holder.Entry(key); entry.OK() {
				operands = append(operands, entry)
			}
		}
	}
	return operands
}
