package orm

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/mapping"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var xormOrigins = []string{"xorm.io.xorm.*", "github.com.go-xorm.xorm.*"}

func xorm() *model.Library {
	return &model.Library{
		Language: golang,
		Rows:     []string{"go/xorm.yaml"},
		Mentions: []string{"xorm", "TableName()"},
		Find:     findXorm,
		Link:     linkXorm,
		Starts:   startsXorm,
		Columns:  true,
	}
}

func startsXorm(r *model.Reader, call fact.Node) bool {
	callee := r.Eval(call.Kid(fact.Callee))
	switch {
	case callee.Is("xorm.io.builder.*", "github.com.go-xorm.builder.*"):
		return call.Has(fact.New) || lex.Among(call.CallName(), "Select From")
	case callee.Kind == resolve.Func:
		// An interface of the application's own stands for both the engine and a session.
		owner := callee.Node.Parent()
		return owner.Has(fact.Interface) && owner.MentionsPart("xorm.Session")
	}
	return call.Receiver().OK() && callee.Is(xormOrigins...)
}

func findXorm(f *model.Finder) {
	f.IsUsed = code.Imports(f.File, "xorm")
	isInstalled := f.Uses("xorm.io/xorm") || f.Uses("github.com/go-xorm/xorm")
	for class := range f.File.Root().Kids(fact.Body) {
		if class.Kind() != fact.Class || class.Has(fact.Abstract) || isInMigration(class) {
			continue
		}
		members := slices.Collect(class.Children())
		isTagged := slices.ContainsFunc(members, func(n fact.Node) bool { return n.Annotated("xorm").OK() })
		if isTagged || isInstalled && methodNamed(f, class, "TableName").OK() {
			xormModel(f, class)
		}
	}
	// A struct without tags is a model once its table is made from it.
	for call := range f.File.Root().Below(fact.Call) {
		if !lex.Among(call.CallName(), "Sync Sync2 CreateTables") || !f.Eval(call.Kid(fact.Callee)).Is(xormOrigins...) {
			continue
		}
		for arg := range call.Args() {
			if class := structOf(f, arg); class.Name() != "" && !isInMigration(class) {
				xormModel(f, class)
			}
		}
	}
}

// isInMigration tells a struct that describes a table as one migration saw it.
func isInMigration(class fact.Node) bool {
	file := class.File().Path
	return lex.MayBeMigrationPath(file) && strings.ContainsAny(path.Base(file), "0123456789")
}

func xormModel(f *model.Finder, class fact.Node) {
	rule := methodNamed(f, class, "TableName")
	conventional := model.Guessed(class.At(), mapping.GoSnake(class.Name()), naming.UnderscoreEach(class.Name()),
		class.Name())
	table := f.GivenTable(code.ReturnedBy(rule), conventional)
	table.Guessed = true // Sync makes what the migrations lack.
	m := f.Define(class, table)
	hasKey, extends := false, false
	for n := range class.Children() {
		words := strings.Fields(strings.ToLower(n.Annotated("xorm").Arg(0).Name()))
		hasKey = hasKey || slices.Contains(words, "pk") || lex.Among(n.Name(), "ID Id") && !slices.Contains(words, "-")
		extends = extends || slices.Contains(words, "extends")
	}
	m.Tentative = !rule.OK() && (!hasKey || extends)
	for _, column := range mapping.XormColumns(f.Evaluator, class) {
		name := model.Guessed(column.At, column.Name)
		if field := column.Field.Name(); !column.Spelled {
			name.Candidates = append(name.Candidates, naming.UnderscoreEach(field), field)
		}
		// The result of a join extends the structs of other tables.
		if column.Field.Parent() != class && methodNamed(f, column.Field.Parent(), "TableName").OK() {
			name.At = fact.Place{}
		}
		m.AddColumn(column.Field, name)
	}
}

// linkXorm takes the table from a struct that may only receive results, unless the schema has it.
func linkXorm(x *model.Index, m *model.Model) {
	if m.Tentative && !m.IsListed() {
		m.Table = model.Name{}
	}
	linkByColumn(x, m)
}
