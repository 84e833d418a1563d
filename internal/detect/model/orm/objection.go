package orm

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

func objection() *model.Library {
	return &model.Library{
		Language: javaScript,
		Rows:     []string{"javascript/knex-queries.yaml", "javascript/objection.yaml"},
		Mentions: []string{"tableName"},
		Find:     findObjection,
		Special:  registeredQuery,
		Extra:    relationKeys,
		Columns:  true,
		Awaits:   true,
	}
}

// static returns the value of a class's property, which a getter may give.
func static(class fact.Node, name string) fact.Node {
	n := code.Own(class, name)
	if n.Kind() == fact.Func {
		return code.ReturnedBy(n)
	}
	return n.Kid(fact.Value)
}

func findObjection(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		table := static(class, "tableName")
		if !table.OK() || !f.Extends(class, "objection.Model", "objection.*.Model") {
			continue
		}
		m := f.Define(class, f.GivenTable(table, model.Name{}))
		m.Open = true
		for _, pair := range f.Pairs(returnedObject(f, static(class, "relationMappings"))) {
			mapping := pair.Kid(fact.Value)
			kind := mapping.Entry("relation").Name()
			target := f.Refer(mapping.Entry("modelClass"))
			m.AddRelation(pair.Kid(fact.Key).Name(), pair, target, strings.Contains(kind, "Many"))
		}
	}
}

// registeredQuery infers the users of models.users.query(), where the application keeps its models in one object.
func registeredQuery(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Member || n.Kid(fact.Object).Name() != "models" || code.OuterCall(n).CallName() != "query" {
		return nil
	}
	for _, name := range []string{n.Name(), naming.Camel(n.Name()), naming.Camel(inflect.Singular(n.Name()))} {
		if m := r.ModelNamed(o, name, r.File); m != nil {
			return model.ValueOf(m, model.Class)
		}
	}
	return nil
}

// relationKeys reads the columns on which relations join: {from: "pets.ownerId", to: "people.id"}.
func relationKeys(r *model.Reader, o *model.Library) {
	if !strings.Contains(r.File.Source, "relationMappings") {
		return
	}
	for pair := range r.File.Root().Below(fact.Pair) {
		key := pair.Kid(fact.Value)
		dot := strings.LastIndexByte(key.Name(), '.')
		isEnd := lex.Among(pair.Kid(fact.Key).Name(), "from to")
		if !isEnd || key.Kind() != fact.Literal || dot < 0 || pair.Definition().Name() == "" {
			continue
		}
		if m := r.TableNamed(o, key.Name()[:dot]); m.IsListed() {
			r.UseTable(m, key.At(), report.Read, false)
			r.UseField(m.ColumnNamed(key.Name()[dot+1:]), key.At().Plus(dot+1), report.Read, false)
		}
	}
}
