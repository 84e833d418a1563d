package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// supabase reads the clients of PostgREST, whose select() and or() take a small language of their own.
func supabase(l *model.Language) *model.Library {
	return &model.Library{
		Language: l,
		Rows:     []string{"javascript/supabase.yaml"},
		Mentions: []string{"supabase", "postgrest"},
		Starts:   startsSupabase,
		Special:  supabaseData,
		Extra:    readPostgREST,
		Columns:  true,
	}
}

func startsSupabase(r *model.Reader, call fact.Node) bool {
	client := call.Receiver()
	// storage.from("avatars") names a bucket.
	if !lex.Among(call.CallName(), "from from_ table") || client.Name() == "storage" || !call.Arg(0).OK() {
		return false
	}
	if client.CallName() == "schema" {
		if name, _ := r.Eval(client.Arg(0)).Constant(); name != "public" {
			return false
		}
		client = client.Receiver()
	}
	for option := range r.Eval(client).Options() {
		if option.Kind == resolve.External && lex.ContainsAny(option.Text, "supabase", "postgrest") {
			return !option.Is("*.storage.*")
		}
	}
	return strings.Contains(strings.ToLower(client.Name()+client.CallName()), "supabase")
}

// supabaseData infers the data of a response, unless the query gives its columns other names.
func supabaseData(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	isData := n.Kind() == fact.Member && n.Name() == "data" ||
		n.Kind() == fact.Index && n.Kid(fact.Key).Name() == "data"
	if !isData {
		return nil
	}
	query := r.Infer(n.Kid(fact.Object))
	if !query.Is(model.Query) || query.Library != o || query.Model() == nil {
		return nil
	}
	for link := range r.Eval(n.Kid(fact.Object)).Chain() {
		list, _ := r.Eval(link.Node.Arg(0)).Constant()
		if link.Node.CallName() == "select" && strings.Contains(list, ":") {
			return nil
		}
	}
	return &model.Value{Library: o, Shape: model.Result, Basis: query.Basis, Sources: query.Sources}
}

func readPostgREST(r *model.Reader, o *model.Library) {
	for call := range r.File.Root().Below(fact.Call) {
		if !lex.Among(call.CallName(), "select or or_ order") {
			continue
		}
		s := r.Step(call)
		if s.Method == nil || s.Scope.Library != o {
			continue
		}
		table := s.Scope.Model()
		for _, key := range []string{"referencedTable", "foreignTable", "foreign_table", "reference_table"} {
			if other := cmp.Or(call.Entry(key), call.Arg(1).Entry(key)); other.OK() {
				table = embeddedTable(r, o, r.Eval(other).Text)
			}
		}
		for arg := range call.Args() {
			list := postgRESTList{r: r, library: o, tables: []*model.Model{table},
				isFilter: call.CallName() != "select"}
			if v := r.Eval(arg); v.IsText() && v.Kind != resolve.Choice {
				list.read(v)
			}
		}
	}
}

// embeddedTable returns the table of an embedded resource, if it is named as its table and not by a key or an alias.
func embeddedTable(r *model.Reader, o *model.Library, name string) *model.Model {
	m := r.TableNamed(o, name)
	if m.IsListed() || m.View.Table(m.Table.String()).State == schema.Gone {
		return m
	}
	return nil
}

// postgRESTList reads "id, name:full_name, author:users!fk(id), total::text" or "age.gt.1,and(a.eq.1,b.is.null)".
type postgRESTList struct {
	r        *model.Reader
	library  *model.Library
	isFilter bool
	// tables holds the table of each open parenthesis. It is nil for one whose names are no columns that we know.
	tables []*model.Model
	// item is the text since the last comma or parenthesis, and places has the place of each of its bytes.
	item   []byte
	places []fact.Place
}

func (p *postgRESTList) read(v *resolve.Value) {
	for _, leaf := range v.Leaves() {
		if leaf.Kind != resolve.Literal {
			p.item, p.places = append(p.item, '?'), append(p.places, fact.Place{})
			continue
		}
		for i, c := range []byte(leaf.Text) {
			switch {
			case c == ',' || c == '(' || c == ')':
				p.end(c)
			case c > ' ' && c != '"':
				p.item, p.places = append(p.item, c), append(p.places, leaf.At.Plus(i))
			}
		}
	}
	p.end(',')
}

// end reads the item before a mark.
func (p *postgRESTList) end(mark byte) {
	item, places, table := string(p.item), p.places, p.tables[len(p.tables)-1]
	p.item, p.places = nil, nil
	start := len(item) - len(strings.TrimLeft(item, "."))
	if alias, rest, ok := strings.Cut(item, ":"); ok && !p.isFilter && !strings.HasPrefix(rest, ":") {
		start = len(alias) + 1
	}
	name, _, _ := strings.Cut(item[start:start+naming.PathSize(item[start:])], ".")
	rest := item[start+len(name):]
	isName := name != "" && !strings.HasPrefix(rest, "?") && name != "count"
	switch {
	case mark == '(' && p.isFilter && lex.Among(strings.TrimPrefix(item, "not."), "and or"):
		p.tables = append(p.tables, table)
	case mark == '(' && !p.isFilter && isName && !strings.HasPrefix(rest, "."):
		inner := embeddedTable(p.r, p.library, name)
		p.r.UseTable(inner, places[start], report.Read, false)
		if p.tables = append(p.tables, inner); inner == nil && table != nil && p.r.KnownColumn(table, name) != nil {
			p.column(table, name, places[start])
		}
	default:
		if isName {
			p.column(table, name, places[start])
		}
		if mark == '(' {
			p.tables = append(p.tables, nil)
		} else if mark == ')' && len(p.tables) > 1 {
			p.tables = p.tables[:len(p.tables)-1]
		}
	}
}

// column gives the site of a name. It is never unknown, since a function of the row may be asked for in the same way.
func (p *postgRESTList) column(table *model.Model, name string, at fact.Place) {
	if table != nil {
		f := table.ColumnNamed(name)
		f.Column.Guessed = true
		p.r.UseField(f, at, report.Read, false)
	}
}
