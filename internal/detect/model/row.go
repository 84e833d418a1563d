package model

import (
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

var (
	// resultParts holds the members and methods by which drivers give the rows of a result, or one of them.
	resultParts = set(`rows recordset results fetch fetchone fetchall fetchmany fetchAll fetchObject fetch_assoc fetch_object
		fetch_all fetchAssociative fetchAllAssociative iterateAssociative mappings _mapping _asdict all get one first
		one_or_none iterate to_a toArray`)
	// ownMembers holds the members that a result or a list has itself.
	ownMembers = set("length size count rows fields columns keys values items description command")
	// keyGetters holds the methods of maps and rows that take a key.
	keyGetters = set("get fetch dig pop")
)

// rowKey gives the site of a key that is read from a row. A row may hold anything else too, so only the columns
// count that its tables have, or have just lost.
func (r *reader) rowKey(object *value, key string, at fact.Place, isMember bool) {
	if isMember && ownMembers[key] {
		return
	}
	defer r.weigh(object.knownBy(passed), len(r.found.Sites))
	if m := object.model(); m != nil && m.symbol.OK() && !m.orm.columns {
		r.path(m, key, at, report.Read)
		return
	}
	m := r.owner(object, key)
	if m == nil || object.is(result) && r.aliases()[sql.ColumnName(key)] && m.columnNamed(key).state() != schema.Live {
		return
	}
	if f := r.knownColumn(m, key); f != nil {
		r.useField(f, at, report.Read, false)
	}
}

// statementResult types a driver's call that is given a statement which returns rows, and a fetch from the cursor
// or prepared statement that ran one. It is the special of the libraries that have nothing but SQL.
func statementResult(r *reader, o *orm, n fact.Node) *value {
	if n.Kind() != fact.Call {
		return nil
	}
	if v := r.rowsOfStatement(o, n); v != nil || !resultParts[n.CallName()] {
		return v
	}
	if on := r.infer(n.Receiver()); on.is(result) {
		return on
	}
	return r.rowsOfStatement(o, lastRun(n))
}

// lastRun returns the latest call of execute that comes before a fetch, on the same variable.
func lastRun(fetch fact.Node) fact.Node {
	cursor := fetch.Receiver()
	if !among(fetch.CallName(), "fetchone fetchall fetchmany") || cursor.Name() == "" {
		return fact.Node{}
	}
	var last fact.Node
	for call := range first(fetch.Enclosing(fact.Func), fetch.File().Root()).Below(fact.Call) {
		if call.CallName() == "execute" && call.Receiver().Name() == cursor.Name() && call.Before(fetch) {
			last = call
		}
	}
	return last
}

func (r *reader) rowsOfStatement(o *orm, call fact.Node) *value {
	if !call.Kid(fact.Arg).OK() {
		return nil
	}
	for _, known := range r.Rows(call, r.frame) {
		if known.SQL == nil {
			continue
		}
		for _, given := range r.Operands(call, known.SQL.Argument, r.frame) {
			if sources := r.tablesRead(o, given); len(sources) > 0 {
				return &value{orm: o, shape: result, sources: sources}
			}
		}
	}
	return nil
}

// tablesRead returns the tables of a text that is one statement.
func (r *reader) tablesRead(o *orm, text *resolve.Value) []source {
	if text.Kind != resolve.Literal && text.Kind != resolve.Text {
		return nil
	}
	var whole []byte
	for _, leaf := range text.Leaves() {
		if leaf.Kind == resolve.Literal {
			whole = append(whole, leaf.Text...)
		} else {
			whole = append(whole, sql.Hole...)
		}
	}
	if !sql.MayStart(string(whole)) {
		return nil
	}
	statements := sql.Read(string(whole))
	if len(statements) != 1 {
		return nil
	}
	var sources []source
	for _, table := range statements[0].Tables {
		if !sql.Computed(table.Text) {
			sources = append(sources, source{model: r.tableNamed(o, table.Text)})
		}
	}
	return sources
}
