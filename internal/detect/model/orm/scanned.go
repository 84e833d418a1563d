package orm

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/mapping"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// scanned binds the plain structs that database/sql and pgx fill: rows.Scan(&user.Name). A struct is bound to the
// table that it is named after, and a field to the column that it is named after, if the statement names both.
func scanned() *model.Library {
	return &model.Library{Language: golang, Mentions: []string{".Scan("}, Find: findScanned}
}

func findScanned(f *model.Finder) {
	if f.File.Generated || f.File.Test || lex.MayBeMigrationPath(f.File.Path) {
		return
	}
	for call := range f.File.Root().Below(fact.Call) {
		if call.CallName() != "Scan" || call.Receiver().Kind() == fact.Self {
			continue
		}
		statements := sync.OnceValue(func() []sql.Statement { return statementsScanned(f, call) })
		for arg := range call.Args() {
			if arg.Kind() != fact.Member || !arg.Has(fact.Address) {
				continue
			}
			if owner := f.Eval(arg.Kid(fact.Object)); owner.Kind == resolve.Instance && isPlainStruct(f, owner.Node) {
				bindScanned(f, code.Own(owner.Node, arg.Name()), statements())
			}
		}
	}
}

// statementsScanned returns what is given to the query whose rows a call scans, also by the callers of its function.
func statementsScanned(f *model.Finder, scan fact.Node) (statements []sql.Statement) {
	var queries []fact.Node
	for call := range scan.Enclosing(fact.Func).Below(fact.Call) {
		if strings.HasPrefix(call.CallName(), "Query") && (call.Before(scan) || scan.Contains(call)) {
			queries = slices.Collect(call.Args())
		}
	}
	for _, arg := range queries[:min(len(queries), 2)] {
		given := []*resolve.Value{f.Eval(arg)}
		if given[0].Param.OK() && !given[0].IsText() {
			given = f.Passed(given[0].Param)
		}
		for _, v := range given {
			if v.IsText() {
				statements = append(statements, sql.Read(v.Spellings()[0].String())...)
			}
		}
	}
	return statements
}

// isPlainStruct tells a struct that no mapper describes.
func isPlainStruct(f *model.Finder, class fact.Node) bool {
	isTagged := func(n fact.Node) bool { return n.Annotated("db", "gorm", "bun", "xorm").OK() }
	return !class.File().Generated && !slices.ContainsFunc(slices.Collect(class.Children()), isTagged) &&
		!methodNamed(f, class, "TableName").OK()
}

func bindScanned(f *model.Finder, field fact.Node, statements []sql.Statement) {
	class := field.Parent()
	for _, statement := range statements {
		for _, table := range statement.Tables {
			isNamesake := slices.Contains(naming.Plurals(mapping.GoSnake(class.Name())), sql.Bare(table.Text))
			column := columnNamedLike(statement, table.Text, field.Name())
			if !field.OK() || !isNamesake || column == "" {
				continue
			}
			if !slices.ContainsFunc(f.Models, func(m *model.Model) bool { return m.Symbol == class }) {
				f.Define(class, model.Guessed(class.At(), table.Text))
			}
			f.Amend(model.Ref{Symbol: class}, func(m *model.Model) {
				isBound := slices.ContainsFunc(m.Fields, func(each *model.Field) bool { return each.Node == field })
				if m.Library == f.Library && !isBound {
					m.AddColumn(field, model.Guessed(field.At(), column))
				}
			})
			return
		}
	}
}
