package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func prisma() *orm {
	return &orm{
		language: javaScript, rows: []string{"javascript/prisma-client.yaml"}, mentions: []string{"model "}, find: findPrisma,
		formats: []fact.Language{fact.Prisma}, link: linkPrisma, special: prismaDelegate, typed: true,
	}
}

func findPrisma(f *finder) {
	if f.file.Language != fact.Prisma {
		return
	}
	for class := range f.file.Root().Kids(fact.Body) {
		if !among(class.Kid(fact.Base).Name(), "model view") {
			continue
		}
		m := f.define(class, mapped(class).inSchema(class.Annotated("schema").Arg(0).Name()))
		m.name = lowerFirst(m.name)
		for n := range class.Kids(fact.Body) {
			inner, many := element(n.Kid(fact.Declared))
			added := m.addColumn(n, mapped(n))
			added.target, added.many = ref{name: lowerFirst(inner.Name())}, many
		}
	}
}

func mapped(n fact.Node) name {
	annotation := n.Annotated("map")
	if given := first(annotation.Arg(0), annotation.Entry("name")); given.OK() {
		return spelled(given.Name(), given.At())
	}
	return spelled(n.Name(), n.At())
}

// linkPrisma takes the column from each field whose type is a model, and adds the tables of implicit many-to-many relations.
func linkPrisma(_ *index, m *model) {
	for _, f := range m.fields {
		other := f.target.model
		if other == nil {
			f.many = false
			continue
		}
		f.column = name{}
		for _, back := range other.fields {
			if back != f && f.many && back.many && back.target.model == m && relationName(back) == relationName(f) {
				a, b := m.symbol.Name(), other.symbol.Name()
				m.addJoin(f.node, guessed(f.node.At(), "_"+cmp.Or(relationName(f), min(a, b)+"To"+max(a, b))))
			}
		}
	}
}

func relationName(f *field) string {
	relation := f.node.Annotated("relation")
	return first(relation.Arg(0), relation.Entry("name")).Name()
}

// prismaDelegate infers client.user. The client is generated and often wrapped, so it is told by how it is used.
func prismaDelegate(r *reader, o *orm, n fact.Node) *value {
	call := outerCall(n)
	if n.Kind() != fact.Member || r.byName[n.Name()] == nil || o.method(catalog.Query, call.CallName()) == nil {
		return nil
	}
	if r.Eval(call.Kid(fact.Callee)).Kind == resolve.Func {
		return nil
	}
	client, options := n.Kid(fact.Object), call.Arg(0)
	isClient := isNamedPrisma(client) || among(strings.ToLower(client.Name()), "db tx trx") || r.Eval(client).Is("*.PrismaClient.*")
	if isClient || options.Entry("where").OK() || among(call.CallName(), "findMany findUnique findFirst findUniqueOrThrow findFirstOrThrow createMany") {
		if client.Name() != "query" { // Drizzle has db.query.users.findMany().
			return valueOf(r.named(o, n.Name(), r.file), query)
		}
	}
	return nil
}

// isNamedPrisma tells whether one of the names that lead to a client says what it is: ctx.prisma.client.
func isNamedPrisma(client fact.Node) bool {
	for n := client; n.OK(); n = first(n.Kid(fact.Object), n.Kid(fact.Callee), n.Kid(fact.Value)) {
		if strings.Contains(strings.ToLower(n.Name()), "prisma") {
			return true
		}
	}
	return false
}
