package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// mongoose declares a collection for each model. An embedded document is a table under its owner's: users.profile.
func mongoose() *model.Library {
	return &model.Library{
		Language:  javaScript,
		Rows:      []string{"javascript/mongodb.yaml", "javascript/mongoose.yaml"},
		Mentions:  []string{"mongoose", ".model(", ".model<"},
		Find:      findMongoose,
		Special:   mongooseValue,
		Holders:   []string{"Model", "PaginateModel"},
		Awaits:    true,
		Documents: true,
		Declares:  true,
	}
}

func findMongoose(f *model.Finder) {
	for call := range f.File.Root().Below(fact.Call) {
		made := mongooseSchema(f.Evaluator, call.Arg(1))
		if made.OK() && lex.Among(call.CallName(), "model discriminator") {
			mongooseModel(f, call, made)
		}
	}
	for class := range f.File.Root().Below(fact.Class) {
		if isNestSchema(f, class) && !code.IsFalse(f.Option(class.Annotated("Schema"), "_id")) {
			conventional := model.Guessed(class.At(), collectionOf(class.Name()))
			m := f.Define(class, f.GivenTable(f.Option(class.Annotated("Schema"), "collection"), conventional))
			nestProperties(f, m, class)
		}
	}
}

// mongooseSchema returns the call of Schema that made a value.
func mongooseSchema(e *resolve.Evaluator, n fact.Node) fact.Node {
	if n.OK() {
		for link := range e.Eval(n).Chain() {
			if link.Node.CallName() == "Schema" && link.Is("mongoose.*", "*.mongoose.*") {
				return link.Node
			}
		}
	}
	return fact.Node{}
}

func collectionOf(name string) string {
	if name = strings.ToLower(name); name == "" || name[len(name)-1] <= '9' {
		return name
	}
	return inflect.Plural(name)
}

func mongooseModel(f *model.Finder, call, made fact.Node) {
	// A discriminator's documents are in the collection of its base.
	base, baseSchema := call, made
	if call.CallName() == "discriminator" {
		base = f.Eval(call.Receiver()).Node
		baseSchema = mongooseSchema(f.Evaluator, base.Arg(1))
	}
	given := cmp.Or(base.Arg(2), f.Entry(baseSchema.Arg(1), "collection"))
	table := f.GivenTable(given, model.Guessed(call.Arg(0).At(), collectionOf(f.Text(base.Arg(0)))))
	m := f.DefineMade(call, table)
	if m.Name = f.Text(call.Arg(0)); base != call {
		m.Parent = model.Ref{Symbol: base}
	}
	schemaPaths(f, m, made, 0)
}

// schemaPaths adds the paths of a schema, with those that its options and later calls of add() give it.
func schemaPaths(f *model.Finder, m *model.Model, made fact.Node, depth int) {
	mongoosePaths(f, m, f.Eval(made.Arg(0)), depth)
	for call := range made.File().Root().Below(fact.Call) {
		if call.CallName() == "add" && mongooseSchema(f.Evaluator, call.Receiver()) == made {
			mongoosePaths(f, m, f.Eval(call.Arg(0)), depth)
		}
	}
	addTimestamps(f, m, f.Entry(made.Arg(1), "timestamps"))
	m.Helpers = append(m.Helpers, made)
}

func addTimestamps(f *model.Finder, m *model.Model, option fact.Node) {
	for _, name := range []string{"createdAt", "updatedAt"} {
		if given := f.Entry(option, name); option.OK() && !code.IsFalse(option) && !code.IsFalse(given) {
			column := f.Given(given, model.Spelled(name, option.At()))
			m.Add(&model.Field{Name: column.String(), Column: column})
		}
	}
}

func mongoosePaths(f *model.Finder, m *model.Model, paths *resolve.Value, depth int) {
	for _, pair := range f.Pairs(paths) {
		key, definition := pair.Kid(fact.Key), pair.Kid(fact.Value)
		name, _, _ := strings.Cut(key.Name(), ".")
		field := m.Add(&model.Field{Name: name, Node: pair, Column: model.Spelled(name, key.At())})
		if alias := f.Text(f.Entry(definition, "alias")); alias != "" {
			m.Add(&model.Field{Name: alias, Node: pair, Stored: field})
		}
		// [{type: ObjectId, ref: "User"}], {type: [schema]}, or paths of their own. A path may be called "type".
		for range 3 {
			if ref := f.Entry(definition, "ref"); ref.OK() {
				field.Target = f.Refer(ref)
			}
			inner := f.Entry(definition, "type")
			if v := f.Eval(definition); v.Kind == resolve.List {
				field.Many, definition = true, v.Node.Kid(fact.Item)
			} else if inner.OK() && !f.Entry(inner, "type").OK() {
				definition = inner
			}
		}
		made, nested := mongooseSchema(f.Evaluator, definition), f.Eval(definition)
		if !made.OK() && len(f.Pairs(nested)) == 0 || !m.Table.OK() || !f.MayEmbed(m, depth, pair) {
			continue
		}
		if inner := embeddedDocument(f, m, field); made.OK() {
			schemaPaths(f, inner, made, depth+1)
		} else {
			mongoosePaths(f, inner, nested, depth+1)
		}
	}
}

// embeddedDocument defines the model of what a field holds. A table's name has two parts at most, so deeper paths are
// joined by "_".
func embeddedDocument(f *model.Finder, owner *model.Model, field *model.Field) *model.Model {
	separator := "."
	if strings.Contains(owner.Table.String(), ".") {
		separator = "_"
	}
	inner := f.DefinePart(field.Node, model.Guessed(field.Column.At, owner.Table.String()+separator+field.Name))
	field.Target, field.Embeds = model.Ref{Model: inner}, true
	return inner
}

func isNestSchema(f *model.Finder, class fact.Node) bool {
	return f.Eval(class.Annotated("Schema").Kid(fact.Callee)).Is("*nestjs.mongoose.*")
}

func nestProperties(f *model.Finder, m *model.Model, class fact.Node) {
	classes, _ := f.Ancestors(class)
	for _, n := range code.MembersOf(classes) {
		if property := n.Annotated("Prop"); property.OK() {
			field := m.AddColumn(n, model.Spelled(n.Name(), n.At()))
			if ref := f.Option(property, "ref"); ref.OK() {
				field.Target = f.Refer(ref)
			}
		}
	}
	addTimestamps(f, m, f.Option(class.Annotated("Schema"), "timestamps"))
}

// mongooseValue infers mongoose.model("User"), the this of a schema's methods and hooks, and Passport's req.user.
func mongooseValue(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	switch {
	case n.Kind() == fact.Call && n.CallName() == "model" && !n.Arg(1).OK():
		name, _ := r.Eval(n.Arg(0)).Constant()
		if name != "" {
			return model.ValueOf(r.ModelNamed(o, name, n.File()), model.Class)
		}
	case n.Kind() == fact.Self && !n.Enclosing(fact.Class).OK():
		return schemaSelf(r, n)
	case n.Kind() == fact.Member && n.Name() == "user" && lex.Among(n.Kid(fact.Object).Name(), "req request"):
		if r.Projects.Of(n.File().Path).Uses("passport") {
			return model.ValueOf(r.ModelNamed(o, "User", n.File()), model.Record).KnownBy(model.Passed)
		}
	}
	return nil
}

// schemaSelf infers this in schema.methods.a = function…, schema.pre("save", function…) and their kin.
func schemaSelf(r *model.Reader, self fact.Node) *model.Value {
	for n := self.Enclosing(fact.Func); n.OK(); n = n.Parent() {
		target := cmp.Or(n.Kid(fact.Target), code.Innermost(n).Receiver())
		shape := model.Record
		if target.Mentions("statics", "query") || n.CallName() == "static" {
			shape = model.Query
		}
		for target.Kind() == fact.Member {
			target = target.Kid(fact.Object)
		}
		if made := mongooseSchema(r.Evaluator, target); made.OK() {
			return model.ValueOf(r.HelpedBy(made), shape)
		}
	}
	return nil
}
