package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

func objection() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/knex-queries.yaml", "javascript/objection.yaml"}, mentions: []string{"tableName"},
		find: findObjection, special: registeredQuery, extra: relationKeys, columns: true, awaits: true,
	}
}

// static returns the value of a class's property, which a getter may give.
func static(class fact.Node, name string) fact.Node {
	n := own(class, name)
	if n.Kind() == fact.Func {
		return returnedBy(n)
	}
	return n.Kid(fact.Value)
}

func findObjection(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		table := static(class, "tableName")
		if !table.OK() || !f.Extends(class, "objection.Model", "objection.*.Model") {
			continue
		}
		m := f.define(class, f.givenTable(table, name{}))
		m.open = true
		for _, pair := range f.pairs(f.objectOf(static(class, "relationMappings"))) {
			mapping := pair.Kid(fact.Value)
			kind := mapping.Entry("relation").Name()
			m.addRelation(pair.Kid(fact.Key).Name(), pair, f.refer(mapping.Entry("modelClass")), strings.Contains(kind, "Many"))
		}
	}
}

// registeredQuery infers the users of models.users.query(), where the application keeps its models in one object.
func registeredQuery(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() != fact.Member || n.Kid(fact.Object).Name() != "models" || outerCall(n).CallName() != "query" {
		return nil
	}
	for _, name := range []string{n.Name(), camel(n.Name()), camel(singular(n.Name()))} {
		if m := r.named(o, name, r.file); m != nil {
			return valueOf(m, class)
		}
	}
	return nil
}

// relationKeys reads the columns on which relations join: {from: "pets.ownerId", to: "people.id"}.
func relationKeys(r *reader, o *orm) {
	if !strings.Contains(r.file.Source, "relationMappings") {
		return
	}
	for pair := range r.file.Root().Below(fact.Pair) {
		key := pair.Kid(fact.Value)
		dot := strings.LastIndexByte(key.Name(), '.')
		if !among(pair.Kid(fact.Key).Name(), "from to") || key.Kind() != fact.Literal || dot < 0 || pair.Definition().Name() == "" {
			continue
		}
		if m := r.tableNamed(o, key.Name()[:dot]); m.isListed() {
			r.useTable(m, key.At(), report.Read, false)
			r.useField(m.columnNamed(key.Name()[dot+1:]), key.At().Plus(dot+1), report.Read, false)
		}
	}
}
