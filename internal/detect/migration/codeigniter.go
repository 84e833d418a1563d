package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/mapping"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func readCodeIgniter(w *walker) *migration {
	if !w.mayHold(`CodeIgniter\Database\Migration`, "CI_Migration") ||
		!mentions(w.file, "CodeIgniter", "CI_Migration") {
		return nil
	}
	class := w.classOf("Migration")
	if !class.OK() {
		return nil
	}
	w.use((&forge{walker: w, prefix: mapping.CodeIgniterPrefix(w.e, w.file)}).call)
	w.enter(w.method(class, "up"))
	return w.migration()
}

// forge reads the Forge of CodeIgniter 4, and of 3, whose methods are in snake case.
type forge struct {
	*walker
	prefix string
	// fields holds the columns that wait for the next createTable.
	fields []schema.Name
}

func (f *forge) call(c *value) *value {
	method := naming.WithoutGaps(c.text)
	switch {
	case lex.Among(method, "prefixtable dbprefix") && len(c.items) == 1:
		return joined(c.item(0).at, textAt(f.prefix, c.at), c.item(0))
	case lex.Among(method, "getprefix"):
		return textAt(f.prefix, c.at)
	case lex.Among(method, "query simplequery") && len(c.items) > 0:
		return f.execute(c.item(0), c)
	case c.link("forge", "dbforge") == none:
		return nil
	}
	t := f.table(c.item(0))
	switch method {
	case "addfield":
		f.fields = append(f.fields, forgeColumns(c.item(0))...)
	case "createtable":
		f.create(t)
		for _, column := range f.fields {
			f.add(t, column)
		}
		f.fields = nil
	case "droptable":
		f.drop(t)
	case "renametable":
		f.rename(t, f.table(c.item(1)))
	case "addcolumn":
		for _, column := range forgeColumns(c.item(1)) {
			f.add(t, column)
		}
	case "dropcolumn":
		for _, given := range c.item(1).elements() {
			for _, column := range commaSeparated(given) {
				f.remove(t, column.name())
			}
		}
	case "modifycolumn":
		for i, column := range c.item(1).keys {
			if to := c.item(1).items[i].get("name"); to.given() && to.text != column.text {
				f.renameColumn(t, column.name(), to.name())
			}
		}
	}
	return c
}

func (f *forge) table(given *value) schema.Name {
	t := given.name()
	if !strings.HasPrefix(t.Text, f.prefix) && given.isKnown() {
		t.Text = f.prefix + t.Text
	}
	return t
}

// forgeColumns returns the columns of a map of fields, or of definitions such as "id" and "label varchar(9)".
func forgeColumns(fields *value) (columns []schema.Name) {
	if fields.kind == dict {
		for i, key := range fields.keys {
			if key.kind == scalar {
				columns = append(columns, forgeColumns(fields.items[i])...)
			} else {
				columns = append(columns, key.name())
			}
		}
		return columns
	}
	for _, definition := range fields.elements() {
		column := definition.name()
		column.Text, _, _ = strings.Cut(strings.TrimSpace(column.Text), " ")
		columns = append(columns, column)
	}
	return columns
}

// commaSeparated splits "a, b" into its names.
func commaSeparated(v *value) (names []*value) {
	if !v.isKnown() {
		return []*value{v}
	}
	offset := 0
	for part := range strings.SplitSeq(v.text, ",") {
		name := strings.TrimSpace(part)
		start := offset + strings.Index(part, name)
		names, offset = append(names, v.slice(start, start+len(name))), offset+len(part)+1
	}
	return names
}
