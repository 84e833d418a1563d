package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func prisma() *model.Library {
	return &model.Library{
		Language: javaScript,
		Rows:     []string{"javascript/prisma-client.yaml"},
		Mentions: []string{"model "},
		Find:     findPrisma,
		Formats:  []fact.Language{fact.Prisma},
		Link:     linkPrisma,
		Special:  prismaDelegate,
		Typed:    true,
	}
}

func findPrisma(f *model.Finder) {
	if f.File.Language != fact.Prisma {
		return
	}
	for class := range f.File.Root().Kids(fact.Body) {
		if !lex.Among(class.Kid(fact.Base).Name(), "model view") {
			continue
		}
		m := f.Define(class, mapped(class).InSchema(class.Annotated("schema").Arg(0).Name()))
		m.Name = naming.LowerFirst(m.Name)
		for n := range class.Kids(fact.Body) {
			inner, many := code.Element(n.Kid(fact.Declared))
			added := m.AddColumn(n, mapped(n))
			added.Target, added.Many = model.Ref{Name: naming.LowerFirst(inner.Name())}, many
		}
	}
}

func mapped(n fact.Node) model.Name {
	annotation := n.Annotated("map")
	if given := cmp.Or(annotation.Arg(0), annotation.Entry("name")); given.OK() {
		return model.Spelled(given.Name(), given.At())
	}
	return model.Spelled(n.Name(), n.At())
}

// linkPrisma takes the column from each field whose type is a model, and adds the tables of implicit many-to-many
// relations.
func linkPrisma(_ *model.Index, m *model.Model) {
	for _, f := range m.Fields {
		other := f.Target.Model
		if other == nil {
			f.Many = false
			continue
		}
		f.Column = model.Name{}
		for _, back := range other.Fields {
			if back != f && f.Many && back.Many && back.Target.Model == m && relationName(back) == relationName(f) {
				a, b := m.Symbol.Name(), other.Symbol.Name()
				m.AddJoin(f.Node, model.Guessed(f.Node.At(), "_"+cmp.Or(relationName(f), min(a, b)+"To"+max(a, b))))
			}
		}
	}
}

func relationName(f *model.Field) string {
	relation := f.Node.Annotated("relation")
	return cmp.Or(relation.Arg(0), relation.Entry("name")).Name()
}

// prismaDelegate infers client.user. The client is generated and often wrapped, so it is told by how it is used.
func prismaDelegate(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if declared := n.Kid(fact.Declared); declared.OK() && n.Kind() != fact.Func {
		return generatedType(r, o, declared)
	}
	call := code.OuterCall(n)
	if n.Kind() != fact.Member || r.ByName[n.Name()] == nil || o.Method(catalog.Query, call.CallName()) == nil {
		return nil
	}
	if r.Eval(call.Kid(fact.Callee)).Kind == resolve.Func {
		return nil
	}
	client, options := n.Kid(fact.Object), call.Arg(0)
	isConnection := lex.Among(strings.ToLower(client.Name()), "db tx trx")
	isClient := isNamedPrisma(client) || isConnection || r.Eval(client).Is("*.PrismaClient.*")
	isOwnMethod := lex.Among(call.CallName(), `findMany findUnique findFirst findUniqueOrThrow findFirstOrThrow
		createMany`)
	if isClient || options.Entry("where").OK() || isOwnMethod {
		if client.Name() != "query" { // Drizzle has db.query.users.findMany().
			return model.ValueOf(r.ModelNamed(o, n.Name(), r.File), model.Query)
		}
	}
	return nil
}

// isNamedPrisma tells whether one of the names that lead to a client says what it is: ctx.prisma.client.
func isNamedPrisma(client fact.Node) bool {
	for n := client; n.OK(); n = cmp.Or(n.Kid(fact.Object), n.Kid(fact.Callee), n.Kid(fact.Value)) {
		if strings.Contains(strings.ToLower(n.Name()), "prisma") {
			return true
		}
	}
	return false
}

// generatedType infers what is declared with a type that the client generates for a model: Boat, Partial<Boat>[].
func generatedType(r *model.Reader, o *model.Library, declared fact.Node) *model.Value {
	shape := model.Record
	for lex.Among(declared.Name(), "[] Array | Partial Pick Omit Readonly") && declared.Kid(fact.TypeArg).OK() {
		if lex.Among(declared.Name(), "[] Array") {
			shape = model.Records
		}
		declared = declared.Kid(fact.TypeArg)
	}
	m := r.ModelNamed(o, naming.LowerFirst(declared.Name()), declared.File())
	isGenerated := func(imported fact.Node) bool {
		return imported.Name() == declared.Name() && strings.Contains(imported.Kid(fact.Source).Name(), "prisma")
	}
	if m == nil || !slices.ContainsFunc(r.ImportsIn(declared.File().Root()), isGenerated) {
		return nil
	}
	return model.ValueOf(m, shape).KnownBy(model.Followed)
}
