package likeness

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// These calls go by their names alone. A row of the catalogue needs the origin of the receiver, and this package is for
// the values whose origin was lost.

// storesKey tells the put of Java's maps and of Jackson's nodes.
func storesKey(call fact.Node) bool { return call.CallName() == "put" && call.Arg(1).OK() }

// looksUpKey tells the calls by which maps, Flask, Django, Laravel, net/http, Gin and Echo give the value of a key.
func looksUpKey(call fact.Node) bool {
	return lex.Among(call.CallName(), "get Get getlist pop fetch input Query QueryParam FormValue")
}

// serializerFields returns the keys that a class lists for one of Ruby's serialisers: attributes :id, :name.
func serializerFields(class fact.Node, side keys.Side) (fields []Key) {
	for macro := range class.Kids(fact.Body) {
		for name := range macro.Args() {
			if name.Has(fact.Symbol) && lex.Among(macro.CallName(), "attributes attribute fields field expose") {
				fields = append(fields, Key{Name: name.Name(), At: name.At(), Side: side, Assumed: true})
			}
		}
	}
	return fields
}
