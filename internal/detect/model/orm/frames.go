package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// frames reads the data frames of pandas, Polars and Spark that come from a database. A frame is a query that may have
// gained any column, so none of its names is ever unknown.
func frames() *model.Library {
	return &model.Library{
		Language: python,
		Rows:     []string{"python/pandas-frames.yaml"},
		Mentions: []string{"read_sql", "read_database", "spark.", "dbt.ref(", "dbt.source("},
		Special:  frameValue,
		Extra:    frameNames,
		Columns:  true,
		Gains:    true,
	}
}

func isFrame(v *model.Value, o *model.Library) bool { return v.Is(model.Query) && v.Library == o }

// frameValue infers a call that loads a frame, a part of one, and the join of two.
func frameValue(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	var sources []model.Source
	switch {
	case n.Kind() == fact.Index && n.Kid(fact.Key).Kind() != fact.Literal,
		n.Kind() == fact.Member && lex.Among(n.Name(), "loc iloc at"):
		if whole := r.Infer(n.Kid(fact.Object)); isFrame(whole, o) {
			return whole
		}
	case n.Kind() != fact.Call:
	case lex.Among(n.CallName(), "merge join"):
		if left := r.Infer(n.Receiver()); isFrame(left, o) {
			// Of a frame from elsewhere, any column may be its own.
			if right := r.Infer(n.Arg(0)); isFrame(right, o) {
				sources = slices.Concat(left.Sources, right.Sources)
			} else {
				sources = []model.Source{{}}
			}
		}
	default:
		given := r.Eval(frameSource(n))
		if table, _ := given.Constant(); isTableName(table) {
			m := r.TableNamed(o, table)
			m.Table.Guessed = true
			sources = []model.Source{{Model: m}}
		} else {
			sources = r.TablesRead(o, given)
		}
	}
	if sources == nil {
		return nil
	}
	return &model.Value{Library: o, Shape: model.Query, Basis: model.Followed, Sources: sources, Opaque: true}
}

func isTableName(text string) bool { return text != "" && naming.PathSize(text) == len(text) }

// frameSource returns the table or the statement that a call loads a frame from.
func frameSource(call fact.Node) fact.Node {
	name, receiver := call.CallName(), strings.ToLower(call.Receiver().Name())
	isSpark := lex.ContainsAny(receiver, "spark", "sqlcontext") || receiver == "read"
	switch {
	case lex.Among(name, "read_sql read_sql_query read_sql_table read_database read_database_uri"):
		return cmp.Or(call.Arg(0), call.Entry("sql"), call.Entry("query"), call.Entry("table_name"))
	case isSpark && lex.Among(name, "sql table"), receiver == "dbt" && name == "ref":
		return call.Arg(0)
	case name == "jdbc", receiver == "dbt" && name == "source":
		return cmp.Or(call.Arg(1), call.Entry("table"))
	case name == "load":
		for step := call.Receiver(); step.Kind() == fact.Call; step = step.Receiver() {
			if step.CallName() == "option" && lex.Among(step.Arg(0).Name(), "dbtable query") {
				return step.Arg(1)
			} else if table := step.Entry("dbtable"); table.OK() {
				return table
			}
		}
	}
	return fact.Node{}
}

// frameNames reads the tables that frames are loaded from, and the columns in frame["a"] and frame.a.
func frameNames(r *model.Reader, o *model.Library) {
	if !model.HasFrames(r.File) {
		return
	}
	for n := range r.File.Root().All() {
		switch n.Kind() {
		case fact.Call:
			given := frameSource(n)
			if table, _ := r.Eval(given).Constant(); isTableName(table) && isFrame(r.Infer(n), o) {
				r.UseTable(r.Infer(n).Model(), r.Eval(given).Place(), report.Read, false)
				readFrameColumns(r, r.Infer(n), n.Entry("columns"))
			}
			if frame := r.Infer(n.Receiver()); lex.Among(n.CallName(), "merge join") && isFrame(frame, o) {
				readFrameColumns(r, frame, cmp.Or(n.Entry("on"), n.Entry("left_on"), n.Arg(1)))
			}
		case fact.Index:
			if frame := r.Infer(n.Kid(fact.Object)); isFrame(frame, o) && n.Role() != fact.Target {
				key := n.Kid(fact.Key)
				if n.Kid(fact.Object).Name() == "loc" {
					key = key.Nth(fact.Item, 1)
				}
				readFrameColumns(r, frame, key)
			}
		case fact.Member:
			if n.Role() != fact.Callee && r.Words[n.Name()] && isFrame(r.Infer(n.Kid(fact.Object)), o) {
				r.ReadRowKey(r.Infer(n.Kid(fact.Object)), n.Name(), n.At(), true)
			}
		}
	}
}

func readFrameColumns(r *model.Reader, frame *model.Value, names fact.Node) {
	st := model.Statement{Scope: frame}
	for store := range cmp.Or(names.Enclosing(fact.Func), r.File.Root()).Below(fact.Index) {
		if store.Role() == fact.Target && store.Span().End <= names.Span().Start && !store.Parent().Contains(names) {
			st.Omitted = append(st.Omitted, store.Kid(fact.Key).Name())
		}
	}
	defer r.Weigh(frame, len(r.Found.Sites))
	r.ReadNames(st, r.Eval(names), catalog.Attribute)
}
