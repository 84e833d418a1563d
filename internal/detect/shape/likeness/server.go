package likeness

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Offered returns the keys that a server's file may send or read, whether or not a route is seen to: those of its
// classes and maps, and those that each function stores or looks up.
func Offered(e *resolve.Evaluator, file *fact.File) (offered []Key) {
	for n := range file.Root().All() {
		switch n.Kind() {
		case fact.Class:
			for _, side := range []keys.Side{keys.Response, keys.Request} {
				offered = append(offered, together(fieldsOf(e, n, side, map[fact.Node]bool{}), n.Name())...)
			}
		case fact.Map:
			owners := []string{holderOf(n), e.ClassOf(n).Name(), nameOf(n.Enclosing(fact.Func))}
			offered = append(offered, together(entriesOf(n, keys.Response), owners...)...)
		case fact.Func:
			if !n.Enclosing(fact.Func).OK() {
				offered = append(offered, accessedIn(n)...)
				offered = append(offered, together(answersOf(n), nameOf(n), e.ClassOf(n).Name())...)
			}
		}
	}
	return offered
}

func nameOf(function fact.Node) string { return cmp.Or(function.Name(), holderOf(function)) }

// answersOf returns the keys of all maps that a function returns or sends as JSON, which a client reads as one.
func answersOf(function fact.Node) (entries []Key) {
	for object := range function.Below(fact.Map) {
		if holder := object.Parent(); holder.Kind() == fact.Return ||
			lex.ContainsAny(Fold(holder.CallName()), "json", "respon") {
			entries = append(entries, entriesOf(object, keys.Response)...)
		}
	}
	return entries
}

// fieldsOf returns the keys of a class, with those that it inherits.
func fieldsOf(e *resolve.Evaluator, class fact.Node, side keys.Side, seen map[fact.Node]bool) (fields []Key) {
	if seen[class] || class.Has(fact.Enum|fact.Namespace) {
		return nil
	}
	seen[class] = true
	layout := key.LayoutOf(e, class, side)
	for _, field := range layout.Fields {
		fields = append(fields, Key{Name: field.Key, At: field.Node.At(), Side: side, Assumed: field.Assumed})
	}
	for _, inlined := range layout.Inlined {
		for _, t := range key.TypesIn(e, inlined, fact.Node{}) {
			fields = append(fields, fieldsOf(e, t.Class, side, seen)...)
		}
	}
	return append(fields, serializerFields(class, side)...)
}

func entriesOf(object fact.Node, side keys.Side) (entries []Key) {
	for item := range object.Kids(fact.Item) {
		if name := item.Kid(fact.Key); item.Kind() == fact.Pair && name.Kind() == fact.Literal {
			k := Key{At: name.At(), Side: side}
			k.Name, k.Assumed = key.SpelledInMap(name.Name(), name)
			entries = append(entries, k)
		}
	}
	return entries
}

// accessedIn returns the keys that a function stores, which it may send, and those that it looks up, which a request
// may bring.
func accessedIn(function fact.Node) []Key {
	var stored, read []Key
	for n := range function.Below(fact.Literal) {
		holder, k := n.Parent(), Key{Name: n.Name(), At: n.At(), Side: keys.Request}
		isIndex, isFirst := holder.Kind() == fact.Index && n.Role() == fact.Key, holder.Arg(0) == n
		switch {
		case isIndex && holder.Role() == fact.Target, isFirst && storesKey(holder):
			k.Side = keys.Response
			stored = append(stored, k)
		case isIndex, isFirst && looksUpKey(holder):
			read = append(read, k)
		}
	}
	return slices.Concat(together(stored, nameOf(function)), together(read, nameOf(function)))
}
