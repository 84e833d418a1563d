package orm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/mapping"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// ent has its models in the schema package, and all that the application calls is generated from them. That code need
// not be in the repository, so its names are worked out from the schema.
func ent() *model.Library {
	return &model.Library{
		Language: golang,
		Rows:     []string{"go/ent.yaml"},
		Mentions: []string{"entgo.io/ent"},
		Find:     findEnt,
		Special:  entValue,
		Extra:    entNames,
		Typed:    true,
	}
}

func findEnt(f *model.Finder) {
	for class := range f.File.Root().Kids(fact.Body) {
		switch {
		case class.Kind() != fact.Class:
		case f.Extends(class, "entgo.io.ent.Schema", "entgo.io.ent.View"):
			entSchema(f, class)
		case !f.File.Generated:
		case methodNamed(f, class, "scanValues").OK():
			record := f.Define(class, model.Guessed(fact.Place{}, class.Name()))
			record.Name, record.Parent, record.Shared = "", model.Ref{Name: class.Name()}, true
		default:
			const builders = "Client Query Select Create UpdateOne Update Upsert UpsertOne Mutation"
			for suffix := range strings.FieldsSeq(builders) {
				if entity, ok := strings.CutSuffix(class.Name(), suffix); ok && entity != "" {
					f.AddStandIn(class, model.Ref{Name: entity})
				}
			}
		}
	}
}

func entSchema(f *model.Finder, class fact.Node) {
	var given fact.Node
	for _, method := range []string{"Annotations", "Config"} {
		for call := range methodNamed(f, class, method).Below(fact.Call) {
			if given = cmp.Or(given, call.Entry("Table")); call.CallName() == "Table" {
				given = call.Arg(0)
			}
		}
	}
	table := f.GivenTable(given, model.Guessed(class.At(), naming.Plurals(mapping.GoSnake(class.Name()))...))
	table.Guessed = true // Schema.Create makes what the migrations lack.
	m := f.Define(class, table)
	holders := []fact.Node{class}
	for call := range methodNamed(f, class, "Mixin").Below(fact.Call) {
		switch mixin := f.Eval(call); {
		case mixin.Kind == resolve.Instance:
			holders = append(holders, mixin.Node)
		case mixin.Is("entgo.io.ent.schema.mixin.*"):
			for _, name := range []string{"CreateTime", "UpdateTime"} {
				if call.CallName() == name || call.CallName() == "Time" {
					m.AddImplied(name, casing.Snake(name))
				}
			}
		}
	}
	for _, holder := range holders {
		for call := range methodNamed(f, holder, "Fields").Below(fact.Call) {
			if call.Receiver().Kind() == fact.Name && f.Eval(call.Receiver()).Is("entgo.io.ent.schema.field") {
				entField(f, m, call)
			}
		}
	}
	m.AddImplied("ID", "id")
}

func entField(f *model.Finder, m *model.Model, call fact.Node) {
	column := f.Given(call.Arg(0), model.Name{})
	if !column.OK() {
		return
	}
	name := goName(column.String())
	for next := code.OuterCall(call); next.OK(); next = code.OuterCall(next) {
		if next.CallName() == "StorageKey" {
			column = f.Given(next.Arg(0), model.Name{})
		}
	}
	column.Guessed = true
	m.Add(&model.Field{Name: name, Column: column})
}

var goAcronyms = naming.Set(`acl api ascii aws cpu css dns eof gb guid hcl html http https id ip json kb lhs mac mb qps
	ram rhs rpc sla smtp sql ssh sso tcp tls ttl udp ui uid uri url utf8 uuid vm xml xmpp xsrf xss`)

// goName writes "avatar_url" as "AvatarURL".
func goName(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if goAcronyms[strings.ToLower(word)] {
			words[i] = strings.ToUpper(word)
		}
	}
	return naming.Camel(strings.Join(words, "_"))
}

// entValue infers client.User, which starts the queries of an entity.
func entValue(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Member || r.ByName[n.Name()] == nil || n.File().Generated ||
		!lex.Among(code.OuterCall(n).CallName(), `Query Get GetX Create CreateBulk MapCreateBulk Update UpdateOne
			UpdateOneID Delete DeleteOne DeleteOneID`) {
		return nil
	}
	// A service of the application's own may be a field of that name too.
	if held := r.Eval(n); held.Kind == resolve.Instance && !held.Node.File().Generated {
		return nil
	}
	return model.ValueOf(r.ModelNamed(o, n.Name(), n.File()), model.Query)
}

// entNames reads the generated names that stand for a field: user.EmailEQ(…), user.FieldEmail, create.SetEmail(…).
func entNames(r *model.Reader, o *model.Library) {
	if r.File.Generated {
		return
	}
	packages := entPackages(r, o)
	for n := range r.File.Root().Below(fact.Member) {
		object := n.Kid(fact.Object)
		if m := packages[object.Name()]; m != nil && object.Kind() == fact.Name && !isLocal(r, object) {
			if f := entFieldIn(m, n.Name(), "Field By Default", entPredicates); f != nil {
				r.UseField(f, n.At(), report.Read, true)
			}
			continue
		}
		isSetter := slices.ContainsFunc(strings.Fields(entSetters), func(verb string) bool {
			return strings.HasPrefix(n.Name(), verb)
		})
		if n.Role() != fact.Callee || !isSetter {
			continue
		}
		if on := r.Infer(object); on.Is(model.Query) && on.Library == o && on.Model() != nil {
			if f := entFieldIn(on.Model(), n.Name(), entSetters, ""); f != nil {
				r.UseField(f, n.At(), report.Write, true)
			}
		}
	}
}

const (
	entSetters    = "Set SetNillable Clear Add Append Update Reset"
	entPredicates = "EQ NEQ In NotIn GT GTE LT LTE Contains HasPrefix HasSuffix IsNil NotNil EqualFold ContainsFold"
)

// entPackages returns the entities whose generated packages a file imports, by the names that it gives them.
func entPackages(r *model.Reader, o *model.Library) map[string]*model.Model {
	packages := map[string]*model.Model{}
	for _, imported := range r.ImportsIn(r.File.Root()) {
		source := imported.Kid(fact.Source).Name()
		for name := range r.ByName {
			if !strings.EqualFold(name, path.Base(source)) {
				continue
			}
			// The generated packages stand beside the schema's, unless the generator is told otherwise.
			m, above := r.ModelNamed(o, name, r.File), path.Base(path.Dir(source))
			if m != nil && (above == path.Base(path.Dir(path.Dir(m.Symbol.File().Path))) ||
				lex.Among(above, "ent db gen generated")) {
				packages[imported.Name()] = m
			}
		}
	}
	return packages
}

// entFieldIn returns the field that a generated name is made from, with one of some prefixes or suffixes.
func entFieldIn(m *model.Model, name, prefixes, suffixes string) *model.Field {
	f := m.Field(name)
	for prefix := range strings.FieldsSeq(prefixes) {
		f = cmp.Or(f, m.Field(strings.TrimPrefix(name, prefix)))
	}
	for suffix := range strings.FieldsSeq(suffixes) {
		f = cmp.Or(f, m.Field(strings.TrimSuffix(name, suffix)))
	}
	return f
}
