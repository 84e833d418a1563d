package orm

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// jooq has no models to find: the build generates them from the schema, and names them after it in capitals.
func jooq() *model.Library {
	return &model.Library{Language: java, Mentions: []string{"org.jooq."}, Extra: generatedColumns}
}

// generatedColumns reads BOOK.TITLE, where BOOK comes from outside the sources and the schema has or had both.
func generatedColumns(r *model.Reader, o *model.Library) {
	if !code.Imports(r.File, "jooq") {
		return
	}
	for n := range r.File.Root().Below(fact.Member) {
		if n.Role() == fact.Callee || n.Name() != strings.ToUpper(n.Name()) {
			continue
		}
		object := r.Eval(n.Kid(fact.Object))
		// An alias of a table has its columns: BOOK.as("b").
		table := naming.LastWord(strings.TrimSuffix(strings.ReplaceAll(object.Text, "`", ""), ".as"))
		if object.Kind != resolve.External || table == "" || table != strings.ToUpper(table) {
			continue
		}
		m := r.TableNamed(o, strings.ToLower(table))
		switch f := m.ColumnNamed(strings.ToLower(n.Name())); {
		case m.View.Table(m.Table.String()).State == schema.Gone:
			r.UseTable(m, n.Kid(fact.Object).At(), report.Read, true)
		case f.State() == schema.Live || f.State() == schema.Gone:
			writes := n.Parent().CallName() == "set" && n.Parent().Arg(0) == n
			r.UseTable(m, n.Kid(fact.Object).At(), model.AccessIf(writes), true)
			r.UseField(f, n.At(), model.AccessIf(writes), true)
		}
	}
}
