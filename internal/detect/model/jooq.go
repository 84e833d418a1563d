package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// jooq has no models to find: the build generates them from the schema, and names them after it in capitals.
func jooq() *orm {
	return &orm{language: java, mentions: []string{"org.jooq."}, extra: generatedColumns}
}

// generatedColumns reads BOOK.TITLE, where BOOK comes from outside the sources and the schema has or had both.
func generatedColumns(r *reader, o *orm) {
	if !imports(r.file, "jooq") {
		return
	}
	for n := range r.file.Root().Below(fact.Member) {
		if n.Role() == fact.Callee || n.Name() != strings.ToUpper(n.Name()) {
			continue
		}
		object := r.Eval(n.Kid(fact.Object))
		// An alias of a table has its columns: BOOK.as("b").
		table := lastWord(strings.TrimSuffix(strings.ReplaceAll(object.Text, "`", ""), ".as"))
		if object.Kind != resolve.External || table == "" || table != strings.ToUpper(table) {
			continue
		}
		m := r.tableNamed(o, strings.ToLower(table))
		switch f := m.columnNamed(strings.ToLower(n.Name())); {
		case m.view.Table(m.table.String()).State == schema.Gone:
			r.useTable(m, n.Kid(fact.Object).At(), report.Read, true)
		case f.state() == schema.Live || f.state() == schema.Gone:
			writes := n.Parent().CallName() == "set" && n.Parent().Arg(0) == n
			r.useTable(m, n.Kid(fact.Object).At(), accessIf(writes), true)
			r.useField(f, n.At(), accessIf(writes), true)
		}
	}
}
