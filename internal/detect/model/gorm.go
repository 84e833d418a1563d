package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var gormOrigins = []string{"gorm.io.gorm.*", "github.com.jinzhu.gorm.*"}

func gorm() *orm {
	return &orm{
		language: golang, rows: []string{"go/gorm-orm.yaml"}, find: findGORM, starts: startsGORM, link: linkByColumn, columns: true, joinsFields: true,
		mentions: []string{"gorm", "TableName()", "Migrate("},
	}
}

func startsGORM(r *reader, call fact.Node) bool {
	callee := r.Eval(call.Kid(fact.Callee))
	if callee.Kind != resolve.Unknown {
		return call.Receiver().OK() && callee.Is(gormOrigins...)
	}
	// A connection that came from a context or a container has no known type.
	return among(strings.ToLower(call.Receiver().Name()), "db tx orm") && among(call.CallName(), "Model Table Where Preload First Find Create Save") &&
		imports(call.File(), "gorm")
}

func findGORM(f *finder) {
	for class := range f.file.Root().Kids(fact.Body) {
		if class.Kind() == fact.Class && f.looksLikeGORM(class) {
			f.gormModel(class)
		}
	}
	// A struct without tags is a model once GORM is asked for its table.
	for call := range f.file.Root().Below(fact.Call) {
		if !among(call.CallName(), "AutoMigrate Model Create Save First Find Take Last Delete FirstOrCreate") ||
			!f.Eval(call.Kid(fact.Callee)).Is(gormOrigins...) || mayNameTable(f, call) {
			continue
		}
		for arg := range call.Args() {
			if class := f.structOf(arg); class.Name() != "" && !class.Has(fact.Abstract) && !f.looksLikeGORM(class) {
				f.gormModel(class)
			}
			if call.CallName() != "AutoMigrate" {
				break
			}
		}
	}
}

// structOf returns the struct that an argument is, or is a slice of.
func (f *finder) structOf(arg fact.Node) fact.Node {
	v := f.Eval(arg)
	for _, candidate := range []*resolve.Value{v, f.Eval(v.Definition.Kid(fact.Declared)), f.Eval(v.Node.Kid(fact.Declared))} {
		if all := f.Elements(candidate); len(all) > 0 && all[0].Kind == resolve.Instance {
			return all[0].Node
		}
	}
	return fact.Node{}
}

// mayNameTable tells whether the query of a call has its table already, so that the call's struct only takes results.
func mayNameTable(f *finder, call fact.Node) bool {
	origin := f.Eval(call.Kid(fact.Callee)).Text
	root := innermost(call).Receiver()
	isQuery := root.Kind() == fact.Name && !among(strings.ToLower(root.Name()), "db tx orm") && !among(call.CallName(), "Model AutoMigrate")
	return isQuery || holdsAny(origin, ".Table.", ".Raw.", ".Model.", ".Scopes.")
}

func (f *finder) looksLikeGORM(class fact.Node) bool {
	if f.method(class, "TableName").OK() {
		return !class.Has(fact.Abstract) && (imports(class.File(), "gorm") || hasGORMTag(class) || f.uses("gorm.io/gorm") || f.uses("github.com/jinzhu/gorm"))
	}
	// A struct that others embed, or hold as columns, has no table of its own.
	for _, reference := range f.ReferencesTo(class) {
		if reference.Role() == fact.Base || hasSetting(reference.Parent(), "gorm", "embedded") {
			return false
		}
	}
	if f.Extends(class, "gorm.io.gorm.Model", "github.com.jinzhu.gorm.Model") {
		return true
	}
	ancestors, _ := f.Ancestors(class)
	return slices.ContainsFunc(membersOf(ancestors), func(n fact.Node) bool {
		// A struct that embeds a whole model adds computed columns to its results.
		isOwn := n.Parent() == class || strings.Contains(n.Parent().Name(), "Model") || strings.Contains(n.Parent().Name(), "Base")
		return isOwn && (hasSetting(n, "gorm", "primarykey") || hasSetting(n, "gorm", "primary_key"))
	})
}

func (f *finder) method(class fact.Node, name string) fact.Node {
	for _, method := range f.Methods(class) {
		if method.Name() == name {
			return method
		}
	}
	return fact.Node{}
}

// setting reads one part of a struct tag such as `gorm:"column:a;index"` or `bun:"a,pk"`.
func setting(n fact.Node, tag, key string) (value name, ok bool) {
	text := n.Annotated(tag).Arg(0)
	separator, offset := ",", 0
	if tag == "gorm" {
		separator = ";"
	}
	for part := range strings.SplitSeq(text.Name(), separator) {
		if before, after, _ := strings.Cut(part, ":"); strings.EqualFold(strings.TrimSpace(before), key) {
			return spelled(strings.TrimSpace(after), text.At().Plus(offset+len(part)-len(after))), true
		}
		offset += len(part) + 1
	}
	return name{}, false
}

func hasSetting(n fact.Node, tag, key string) bool {
	_, ok := setting(n, tag, key)
	return ok
}

func (f *finder) gormModel(class fact.Node) {
	word := snake(class.Name())
	// A NamingStrategy may keep tables singular.
	table := f.givenTable(returnedBy(f.method(class, "TableName")), guessed(class.At(), plural(word), word))
	table.guessed = true // AutoMigrate makes what the migrations lack.
	m := f.define(class, table)
	f.gormFields(m, class, "", 0)
	for _, each := range m.fields {
		each.column.guessed = true
	}
}

func (f *finder) gormFields(m *model, class fact.Node, prefix string, depth int) {
	embed := func(holder fact.Node, v *resolve.Value) {
		more, _ := setting(holder, "gorm", "embeddedPrefix")
		if v.Kind == resolve.Instance && depth < 4 && len(m.fields) < maxFields {
			f.gormFields(m, v.Node, prefix+more.String(), depth+1)
		} else if v.Is("gorm.io.gorm.Model", "github.com.jinzhu.gorm.Model") {
			for _, name := range []string{"ID", "CreatedAt", "UpdatedAt", "DeletedAt"} {
				m.addImplied(name, snake(name))
			}
		}
	}
	for n := range class.Kids(fact.Body) {
		inner, many := element(n.Kid(fact.Declared))
		v := f.Eval(inner)
		dash, isIgnored := setting(n, "gorm", "-")
		column, isNamed := setting(n, "gorm", "column")
		if !isNamed {
			column = guessed(n.At(), snake(n.Name()), n.Name())
		}
		switch {
		case !isExported(n) || isIgnored && dash.String() != "migration":
		case hasSetting(n, "gorm", "embedded"):
			embed(n, v)
		case v.Kind == resolve.Instance && f.isStruct(v.Node) && !isNamed && !hasSetting(n, "gorm", "serializer") && !hasSetting(n, "gorm", "type"):
			m.addRelation(n.Name(), n, ref{symbol: v.Node}, many)
			if join, ok := setting(n, "gorm", "many2many"); ok {
				join.guessed = true
				m.addJoin(n, join)
			}
		default:
			column.candidates[0] = prefix + column.candidates[0]
			m.addColumn(n, column)
		}
	}
	for base := range class.Kids(fact.Base) {
		if !hasSetting(base, "gorm", "-") {
			embed(base, f.Eval(base))
		}
	}
}

// maxFields bounds a model whose embedded types hold each other.
const maxFields = 2000

func isExported(n fact.Node) bool {
	return n.Kind() == fact.Var && n.Name() != "" && unicode.IsUpper(rune(n.Name()[0]))
}

// isStruct tells a struct that is no single value to the database.
func (f *finder) isStruct(class fact.Node) bool {
	isPlain := class.Kid(fact.Body).OK() || f.Extends(class, "*.gorm.Model")
	return isPlain && !f.method(class, "Scan").OK() && !f.method(class, "Value").OK()
}

// linkByColumn lets a Go model answer to the names of its columns, as well as those of its fields.
func linkByColumn(_ *index, m *model) {
	for _, f := range m.fields {
		if f.column.ok() && f.column.String() != f.name {
			m.add(&field{name: f.column.String(), node: f.node, column: name{candidates: f.column.candidates, guessed: f.column.guessed}})
		}
	}
}

func hasGORMTag(class fact.Node) bool {
	return slices.ContainsFunc(membersOf([]fact.Node{class}), func(n fact.Node) bool { return n.Annotated("gorm").OK() })
}
