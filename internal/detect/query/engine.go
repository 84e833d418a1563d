package query

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// This file tells which database a query goes to. A warehouse may have a table of the same name as the application's,
// with other columns and another history.

// clickHouseParameter matches {name:Type}, which no other database takes.
var clickHouseParameter = regexp.MustCompile(`\{\w+: ?(UUID|String|U?Int\d|Float\d|Date|Array\(|Nullable\()`)

// engineOf returns the kind of database that a text is sent to, or "" for the application's own.
func (c *collector) engineOf(end fact.Node, t *text) string {
	if strings.Contains(t.sql, "{") && clickHouseParameter.MatchString(t.sql) {
		return "clickhouse"
	}
	call := end
	if call.Kind() != fact.Call || call.Role() == fact.Arg && !call.Receiver().OK() {
		call = end.Enclosing(fact.Call)
	}
	client := strings.ToLower(c.clientOf(call))
	if engine := cmp.Or(schema.EngineIn(client), engineOfClient(client)); engine != "" {
		return engine
	}
	if lex.ContainsAny(client, "postgres", "psycopg", "pg.", "pgx", "mysql", "sqlite") {
		return ""
	}
	folder, name := path.Split(c.file.Path)
	return cmp.Or(engineOfName(end.Enclosing(fact.Func).Name()), engineOfName(end.Enclosing(fact.Class).Name()),
		engineOfName(name), schema.EngineIn(path.Base(folder)))
}

// clientOf returns the words that say what a call is made on: its receiver as spelled, the library that made it, and
// the file that defines its function.
func (c *collector) clientOf(call fact.Node) string {
	words := []string{call.Receiver().Name(), call.Receiver().CallName(), call.CallName()}
	for _, n := range []fact.Node{call.Receiver(), call.Kid(fact.Callee)} {
		if !n.OK() {
			continue
		}
		switch v := c.Eval(n); {
		case v.Kind == resolve.External:
			words = append(words, v.Text)
		case v.Node.Kind() == fact.Func && v.Node.File() != c.file:
			words = append(words, path.Base(v.Node.File().Path))
		}
	}
	return strings.Join(words, " ")
}

// engineOfClient knows the databases whose names are common words, and so count only on a client.
func engineOfClient(client string) string {
	if strings.Contains(client, "gbq") {
		return "bigquery"
	}
	for _, engine := range [...]string{"snowflake", "athena", "trino", "presto", "databricks"} {
		if strings.Contains(client, engine) {
			return engine
		}
	}
	return ""
}

// engineOfName reads the name of a function or file. One such as copyToClickhouse queries both sides.
func engineOfName(name string) string {
	name = strings.ToLower(name)
	if lex.ContainsAny(name, "sync", "copy", "export", "import", "migrat", "backfill", "replicat", "to_", "toclick") {
		return ""
	}
	return schema.EngineIn(name)
}

// engineFor returns a candidate's database: the one that its code shows, or else the only one that has its names.
func (d *Detector) engineFor(c *candidate) string {
	view := d.view(c.at.File)
	if c.engine != "" {
		if c.engine == d.onlyEngine && view.In(c.engine).IsEmpty() {
			return ""
		}
		return c.engine
	}
	for _, statement := range c.variants[0].statements {
		for _, table := range statement.Tables {
			if engine := view.EngineWith(table.Text, ""); engine != "" {
				return engine
			}
		}
		for _, column := range statement.Columns {
			// A helper that several databases share may offer the columns of all of them.
			isOwn := !column.Loose && c.variants[0].place(column.At).File == c.at.File
			if engine := view.EngineWith(column.Owner(), column.Text); engine != "" && isOwn {
				return engine
			}
		}
	}
	return ""
}

// sharedEngine returns the database that all the candidates go to, or "".
func sharedEngine(candidates []*candidate) (engine string) {
	for _, c := range candidates {
		if c.certain && (c.engine == "" || engine != "" && c.engine != engine) {
			return ""
		}
		engine = cmp.Or(c.engine, engine)
	}
	return engine
}

// isNamesake tells whether a query goes to a database that no history describes, and names a table of one that does.
func (d *Detector) isNamesake(table, engine string, file *fact.File) bool {
	if engine == "" {
		return false
	}
	view := d.view(file)
	state := view.Table(table).State
	return view.In(engine).IsEmpty() && (state == schema.Live || state == schema.Gone) && !view.IsDerived(table)
}
