package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var (
	// resultParts holds the members and methods by which drivers give the rows of a result, or one of them.
	resultParts = naming.Set(`rows recordset results fetch fetchone fetchall fetchmany fetchAll fetchObject
		fetch_assoc fetch_object fetch_all fetchAssociative fetchAllAssociative iterateAssociative mappings
		_mapping _asdict all get one first one_or_none iterate to_a toArray`)
	// ownMembers holds the members that a result or a list has itself.
	ownMembers = naming.Set("length size count rows fields columns keys values items description command")
	// keyGetters holds the methods of maps and rows that take a key.
	keyGetters = naming.Set("get fetch dig pop")
)

// ReadRowKey gives the site of a key that is read from a row. A row may hold anything else too, so only the columns
// count that its tables have, or have just lost.
func (r *Reader) ReadRowKey(object *Value, key string, at fact.Place, isMember bool) {
	if isMember && ownMembers[key] {
		return
	}
	defer r.Weigh(object.KnownBy(Passed), len(r.Found.Sites))
	if m := object.Model(); m != nil && m.Symbol.OK() && !m.Library.Columns {
		r.ReadPath(m, key, at, report.Read)
		return
	}
	m := r.owner(object, key)
	if m == nil || object.Is(Result) && r.Aliases()[sql.ColumnName(key)] && m.ColumnNamed(key).State() != schema.Live {
		return
	}
	if f := r.KnownColumn(m, key); f != nil {
		r.UseField(f, at, report.Read, false)
	}
}

// StatementResult types a driver's call that is given a statement which returns rows, and a fetch from the cursor
// or prepared statement that ran one. It is the special of the libraries that have nothing but SQL.
func StatementResult(r *Reader, o *Library, n fact.Node) *Value {
	if n.Kind() != fact.Call {
		return nil
	}
	if v := r.rowsOfStatement(o, n); v != nil || !resultParts[n.CallName()] {
		return v
	}
	if on := r.Infer(n.Receiver()); on.Is(Result) {
		return on
	}
	return r.rowsOfStatement(o, lastRun(n))
}

// lastRun returns the latest call of execute that comes before a fetch, on the same variable.
func lastRun(fetch fact.Node) fact.Node {
	cursor := fetch.Receiver()
	if !lex.Among(fetch.CallName(), "fetchone fetchall fetchmany") || cursor.Name() == "" {
		return fact.Node{}
	}
	var last fact.Node
	for call := range cmp.Or(fetch.Enclosing(fact.Func), fetch.File().Root()).Below(fact.Call) {
		if call.CallName() == "execute" && call.Receiver().Name() == cursor.Name() && call.Before(fetch) {
			last = call
		}
	}
	return last
}

func (r *Reader) rowsOfStatement(o *Library, call fact.Node) *Value {
	if !call.Kid(fact.Arg).OK() {
		return nil
	}
	for _, known := range r.Rows(call, r.frame) {
		if known.SQL == nil {
			continue
		}
		for _, given := range r.Operands(call, known.SQL.Argument, r.frame) {
			if sources := r.TablesRead(o, given); len(sources) > 0 {
				return &Value{Library: o, Shape: Result, Sources: sources}
			}
		}
	}
	return nil
}

// TablesRead returns the tables of a text that is one statement.
func (r *Reader) TablesRead(o *Library, text *resolve.Value) []Source {
	if text.Kind != resolve.Literal && text.Kind != resolve.Text {
		return nil
	}
	var whole strings.Builder
	for _, leaf := range text.Leaves() {
		if leaf.Kind == resolve.Literal {
			whole.WriteString(leaf.Text)
		} else {
			whole.WriteString(sql.Hole)
		}
	}
	if !sql.MayStart(whole.String()) {
		return nil
	}
	statements := sql.Read(whole.String())
	if len(statements) != 1 {
		return nil
	}
	var sources []Source
	for _, table := range statements[0].Tables {
		if !sql.Computed(table.Text) {
			sources = append(sources, Source{Model: r.TableNamed(o, table.Text)})
		}
	}
	return sources
}
