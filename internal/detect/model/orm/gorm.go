package orm

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var gormOrigins = []string{"gorm.io.gorm.*", "github.com.jinzhu.gorm.*"}

func gorm() *model.Library {
	return &model.Library{
		Language:    golang,
		Rows:        []string{"go/gorm-orm.yaml"},
		Find:        findGORM,
		Starts:      startsGORM,
		Link:        linkByColumn,
		Columns:     true,
		JoinsFields: true,
		Mentions:    []string{"gorm", "TableName()", "Migrate("},
	}
}

// gormGenerics is the API that starts at gorm.G[User](db). Its last methods take a context, and return what they find.
func gormGenerics() *model.Library {
	return &model.Library{
		Language:    golang,
		Rows:        []string{"go/gorm-orm.yaml", "go/gorm-generics.yaml"},
		Mentions:    []string{"gorm.G["},
		Columns:     true,
		JoinsFields: true,
		Special: func(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
			argument := genericArgument(r.Evaluator, n)
			if !argument.OK() {
				return nil
			}
			v := &model.Value{Library: o, Shape: model.Query, Fresh: true}
			if m := r.Infer(argument).Model(); m != nil {
				v.Sources = []model.Source{{Model: m}}
			}
			return v
		},
	}
}

// genericArgument returns the User of gorm.G[User](db).
func genericArgument(e *resolve.Evaluator, call fact.Node) fact.Node {
	callee, argument := call.Kid(fact.Callee), call.Kid(fact.TypeArg)
	if callee.Kind() == fact.Index {
		callee, argument = callee.Kid(fact.Object), callee.Kid(fact.Key)
	}
	if callee.Name() != "G" || !e.Eval(callee).Is(gormOrigins...) {
		return fact.Node{}
	}
	return argument
}

func startsGORM(r *model.Reader, call fact.Node) bool {
	callee := r.Eval(call.Kid(fact.Callee))
	if callee.Kind != resolve.Unknown {
		return call.Receiver().OK() && callee.Is(gormOrigins...)
	}
	// A connection that came from a context or a container has no known type.
	isConnection := lex.Among(strings.ToLower(call.Receiver().Name()), "db tx orm")
	return isConnection && lex.Among(call.CallName(), "Model Table Where Preload First Find Create Save") &&
		code.Imports(call.File(), "gorm")
}

func findGORM(f *model.Finder) {
	for class := range f.File.Root().Kids(fact.Body) {
		if class.Kind() == fact.Class && looksLikeGORM(f, class) {
			gormModel(f, class)
		}
	}
	// A struct without tags is a model once GORM is asked for its table.
	for call := range f.File.Root().Below(fact.Call) {
		namesTable := lex.Among(code.OuterCall(call).CallName(), "Table Raw Exec")
		if class := f.Eval(genericArgument(f.Evaluator, call)).Node; class.Kind() == fact.Class && !namesTable {
			gormModel(f, class)
		}
		if !lex.Among(call.CallName(), "AutoMigrate Model Create Save First Find Take Last Delete FirstOrCreate") ||
			!f.Eval(call.Kid(fact.Callee)).Is(gormOrigins...) || mayNameTable(f, call) {
			continue
		}
		for arg := range call.Args() {
			if class := structOf(f, arg); class.Name() != "" && !class.Has(fact.Abstract) && !looksLikeGORM(f, class) {
				gormModel(f, class)
			}
			if call.CallName() != "AutoMigrate" {
				break
			}
		}
	}
}

// structOf returns the struct that an argument is, or is a slice of.
func structOf(f *model.Finder, arg fact.Node) fact.Node {
	v := f.Eval(arg)
	declared := f.Eval(v.Definition.Kid(fact.Declared))
	for _, candidate := range []*resolve.Value{v, declared, f.Eval(v.Node.Kid(fact.Declared))} {
		if all := f.Elements(candidate); len(all) > 0 && all[0].Kind == resolve.Instance {
			return all[0].Node
		}
	}
	return fact.Node{}
}

// mayNameTable tells whether the query of a call has its table already, so that the call's struct only takes results.
func mayNameTable(f *model.Finder, call fact.Node) bool {
	origin := f.Eval(call.Kid(fact.Callee)).Text
	root := code.Innermost(call).Receiver()
	isConnection := lex.Among(strings.ToLower(root.Name()), "db tx orm")
	isQuery := root.Kind() == fact.Name && !isConnection && !lex.Among(call.CallName(), "Model AutoMigrate")
	return isQuery || lex.ContainsAny(origin, ".Table.", ".Raw.", ".Model.", ".Scopes.")
}

func looksLikeGORM(f *model.Finder, class fact.Node) bool {
	if methodNamed(f, class, "TableName").OK() {
		isInstalled := f.Uses("gorm.io/gorm") || f.Uses("github.com/jinzhu/gorm")
		return !class.Has(fact.Abstract) && (code.Imports(class.File(), "gorm") || hasGORMTag(class) || isInstalled)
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
	return slices.ContainsFunc(code.MembersOf(ancestors), func(n fact.Node) bool {
		// A struct that embeds a whole model adds computed columns to its results.
		holder := n.Parent().Name()
		isOwn := n.Parent() == class || strings.Contains(holder, "Model") || strings.Contains(holder, "Base")
		return isOwn && (hasSetting(n, "gorm", "primarykey") || hasSetting(n, "gorm", "primary_key"))
	})
}

func methodNamed(f *model.Finder, class fact.Node, name string) fact.Node {
	for _, method := range f.Methods(class) {
		if method.Name() == name {
			return method
		}
	}
	return fact.Node{}
}

// setting reads one part of a struct tag such as `gorm:"column:a;index"` or `bun:"a,pk"`.
func setting(n fact.Node, tag, key string) (value model.Name, ok bool) {
	text := n.Annotated(tag).Arg(0)
	separator, offset := ",", 0
	if tag == "gorm" {
		separator = ";"
	}
	for part := range strings.SplitSeq(text.Name(), separator) {
		if before, after, _ := strings.Cut(part, ":"); strings.EqualFold(strings.TrimSpace(before), key) {
			return model.Spelled(strings.TrimSpace(after), text.At().Plus(offset+len(part)-len(after))), true
		}
		offset += len(part) + 1
	}
	return model.Name{}, false
}

func hasSetting(n fact.Node, tag, key string) bool {
	_, ok := setting(n, tag, key)
	return ok
}

func gormModel(f *model.Finder, class fact.Node) {
	word := casing.Snake(class.Name())
	// A NamingStrategy may keep tables singular.
	conventional := model.Guessed(class.At(), inflect.Plural(word), word)
	table := f.GivenTable(code.ReturnedBy(methodNamed(f, class, "TableName")), conventional)
	table.Guessed = true // AutoMigrate makes what the migrations lack.
	m := f.Define(class, table)
	gormFields(f, m, class, "", 0)
	for _, each := range m.Fields {
		each.Column.Guessed = true
	}
}

func gormFields(f *model.Finder, m *model.Model, class fact.Node, prefix string, depth int) {
	embed := func(holder fact.Node, v *resolve.Value) {
		more, _ := setting(holder, "gorm", "embeddedPrefix")
		if v.Kind == resolve.Instance && f.MayEmbed(m, depth, holder) {
			gormFields(f, m, v.Node, prefix+more.String(), depth+1)
		} else if v.Is("gorm.io.gorm.Model", "github.com.jinzhu.gorm.Model") {
			for _, name := range []string{"ID", "CreatedAt", "UpdatedAt", "DeletedAt"} {
				m.AddImplied(name, casing.Snake(name))
			}
		}
	}
	for n := range class.Kids(fact.Body) {
		inner, many := code.Element(n.Kid(fact.Declared))
		v := f.Eval(inner)
		dash, isIgnored := setting(n, "gorm", "-")
		column, isNamed := setting(n, "gorm", "column")
		if !isNamed {
			column = model.Guessed(n.At(), casing.Snake(n.Name()), n.Name())
		}
		switch {
		case !isExported(n) || isIgnored && dash.String() != "migration":
		case hasSetting(n, "gorm", "embedded"):
			embed(n, v)
		case v.Kind == resolve.Instance && isStruct(f, v.Node) && !isNamed && !hasSetting(n, "gorm", "serializer") &&
			!hasSetting(n, "gorm", "type"):
			m.AddRelation(n.Name(), n, model.Ref{Symbol: v.Node}, many)
			if join, ok := setting(n, "gorm", "many2many"); ok {
				join.Guessed = true
				m.AddJoin(n, join)
			}
		default:
			column.Candidates[0] = prefix + column.Candidates[0]
			m.AddColumn(n, column)
		}
	}
	for base := range class.Kids(fact.Base) {
		if !hasSetting(base, "gorm", "-") {
			embed(base, f.Eval(base))
		}
	}
}

func isExported(n fact.Node) bool {
	return n.Kind() == fact.Var && n.Name() != "" && unicode.IsUpper(rune(n.Name()[0]))
}

// isStruct tells a struct that is no single value to the database.
func isStruct(f *model.Finder, class fact.Node) bool {
	isPlain := class.Kid(fact.Body).OK() || f.Extends(class, "*.gorm.Model")
	return isPlain && !methodNamed(f, class, "Scan").OK() && !methodNamed(f, class, "Value").OK()
}

// linkByColumn lets a Go model answer to the names of its columns, as well as those of its fields.
func linkByColumn(_ *model.Index, m *model.Model) {
	for _, f := range m.Fields {
		if f.Column.OK() && f.Column.String() != f.Name {
			column := model.Name{Candidates: f.Column.Candidates, Guessed: f.Column.Guessed}
			m.Add(&model.Field{Name: f.Column.String(), Node: f.Node, Column: column})
		}
	}
}

func hasGORMTag(class fact.Node) bool {
	return slices.ContainsFunc(code.MembersOf([]fact.Node{class}), func(n fact.Node) bool {
		return n.Annotated("gorm").OK()
	})
}
