package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Detect finds the models of a repository, and every use of a table or column through one or through a builder.
func Detect(scan *detect.Scan, known *schema.Schema, fragments Fragments) resource.Found {
	var found resource.Found
	x := newIndex(scan, known, &found)
	for _, m := range x.models {
		m.bind(&found)
	}
	readers := resolve.EachFile(scan.Program, pass.New("model uses", x), func(e *resolve.Evaluator, file *fact.File) *output {
		if x.active[file.Language.Family()] == nil {
			return nil
		}
		r := x.newReader(e, file, fragments)
		if r.read(); len(r.exposed) > 0 {
			e.Volatile() // An exposure points to a model.
		}
		return r.output
	})
	var exposed []exposure
	for _, out := range readers {
		if out != nil {
			found.Merge(out.found)
			exposed = append(exposed, out.exposed...)
		}
	}
	found.Merge(x.readTemplates(exposed))
	return found
}

// reader finds the uses in one file.
type reader struct {
	*index
	*resolve.Evaluator
	*output
	file      *fact.File
	libraries []*orm
	fragments Fragments

	values, results map[fact.Node]*value
	steps           map[fact.Node]*step
	tables          map[string]*model
	imports         map[fact.Node][]fact.Node
	// expressions holds the names of the file's common table expressions.
	expressions map[string]bool
	// page holds the variables of a template.
	page                     map[string]*value
	depth, nesting, operands int
	// aliased holds the model that each alias last stood for.
	aliased map[string]*model
	// untyped is the language whose models names may stand for. assumptions counts the times that one was relied on,
	// and assumed holds the expressions whose values do.
	untyped     fact.Language
	assumptions int
	assumed     map[fact.Node]bool
}

type output struct {
	found   resource.Found
	exposed []exposure
}

func (x *index) newReader(e *resolve.Evaluator, file *fact.File, fragments Fragments) *reader {
	return &reader{
		index: x, Evaluator: e, output: &output{}, file: file, libraries: x.active[file.Language.Family()], fragments: fragments,
		values: map[fact.Node]*value{}, steps: map[fact.Node]*step{}, tables: map[string]*model{},
		results: map[fact.Node]*value{}, imports: map[fact.Node][]fact.Node{},
		aliased: map[string]*model{}, untyped: untypedFamily(file), assumed: map[fact.Node]bool{},
	}
}

func (r *reader) read() {
	for id := range r.file.Len() {
		r.checked(func() { r.node(r.file.Node(id)) })
	}
	for _, o := range r.libraries {
		if o.extra != nil {
			o.extra(r, o)
		}
	}
}

// checked runs a reading, and confirms its sites if it relied on an assumption.
func (r *reader) checked(read func()) {
	start, before := len(r.found.Sites), r.assumptions
	if read(); r.assumptions != before {
		r.confirm(start)
	}
}

func (r *reader) node(n fact.Node) {
	switch {
	case n.Has(fact.Synthetic), n.Parent().Has(fact.Synthetic) && n.Role() == fact.Target:
	case n.Kind() == fact.Call:
		r.call(n)
		r.expose(n)
	case n.Kind() == fact.Member && n.Role() != fact.Callee && r.words[n.Name()]:
		r.attribute(n, r.infer(n.Kid(fact.Object)), n.Name())
	case n.Kind() == fact.Index && r.words[n.Kid(fact.Key).Name()] && n.Kid(fact.Key).Kind() == fact.Literal:
		r.keyed(n)
	case n.Kind() == fact.Element:
		r.touch(n.Kid(fact.Object), report.Read)
	case n.Kind() == fact.Assign:
		r.expose(n)
	}
}

func (r *reader) call(n fact.Node) {
	name := n.CallName()
	attribute, _ := attributeName(n)
	isWord := r.words[name] || n.Has(fact.New) || r.words[attribute] && attribute != ""
	if n.Role() == fact.Annotation || !isWord && !slices.ContainsFunc(r.libraries, func(o *orm) bool { return o.isDynamic(name) || o.direct != nil }) {
		return
	}
	s := r.step(n)
	switch {
	case s.method != nil:
		r.method(n, s)
	case s.on.is(record) && attribute != "" && (!s.on.model().open || n.File().Language == fact.Ruby && !n.Kid(fact.Arg).OK()):
		if s.on.model().open && s.on.model().state(name) == schema.Live {
			attribute = name // A column may end as a generated method does.
		}
		r.attribute(n, s.on, attribute)
	case s.on.is(query):
		r.touch(n.Receiver(), report.Read)
	case r.constructed(n).is(record):
		r.construction(n, s.result)
	case s.on == nil:
		r.stray(n)
	}
}

func (o *orm) isDynamic(name string) bool {
	if o.dynamic == nil {
		return false
	}
	known, _ := o.dynamic(name)
	return known != ""
}

// statement is a whole chain of calls, as one of them sees it.
type statement struct {
	scope  *value
	writes bool
	// whole is set when no code that we did not read can have added a table.
	whole bool
	// unsure is set where the name is one of several.
	unsure bool
	// liveOnly is set where a name is no site unless the schema has it.
	liveOnly bool
}

// maxChain bounds how far ahead a call looks in its chain.
const maxChain = 200

// ahead looks from a call to the end of its chain, where the table may only be named: db.Where(…).Find(&users).
func (r *reader) ahead(call fact.Node, s *step) statement {
	st := statement{scope: s.scope, writes: s.scope.writes}
	for i := 0; s.result.is(query) && i < maxChain; i++ {
		next := outerCall(call)
		if !next.OK() {
			break
		}
		if call, s = next, r.step(next); s.method != nil {
			st.scope, st.writes = s.scope, st.writes || s.method.Write
		} else if s.result.is(query) {
			st.scope = s.result
		}
	}
	escapes := s.result.is(query) && (call.Role() == fact.Value || call.Role() == fact.Arg)
	st.whole = !st.scope.opaque && !escapes
	if escapes && st.scope.model() == nil {
		st.scope = r.laterScope(call.Parent(), st.scope)
	}
	return st
}

// laterScope finds the table that a query in a variable is given further on: q := db.Where(…); q.Find(&users).
func (r *reader) laterScope(store fact.Node, scope *value) *value {
	name, looked := first(store.Kid(fact.Target), store).Name(), 0
	for use := range store.Enclosing(fact.Func).Below(fact.Name) {
		if use.Name() != name || !store.Before(use) {
			continue
		}
		for call := outerCall(use); call.OK(); call = outerCall(call) {
			if s := r.step(call); s.scope.model() != nil {
				return s.scope
			}
		}
		if looked++; looked == maxChain {
			break
		}
	}
	return scope
}

func accessIf(writes bool) report.Access {
	if writes {
		return report.Write
	}
	return report.Read
}

func (r *reader) method(call fact.Node, s *step) {
	st := r.ahead(call, s)
	isMacro := s.method == s.scope.orm.method(catalog.Body, call.CallName())
	switch m := s.on.model(); {
	case m == nil || isMacro:
	case s.on.fresh && s.method.Gives != catalog.Repository:
		r.useTable(m, placeOf(call), accessIf(st.writes), true)
	case s.method.Write && (s.on.is(record) || s.on.opaque) && m.symbol.OK():
		r.useTable(m, call.At(), report.Write, true)
	}
	for _, added := range s.added {
		if s.method.Gives != catalog.Repository {
			r.useSource(added, s, st)
		}
	}
	if o := s.scope.orm; o.isDynamic(call.CallName()) && o.method(catalog.Query, call.CallName()) == nil && s.method != scopeMethod {
		_, names := o.dynamic(call.CallName())
		for _, name := range names {
			r.name(st, name, call.At(), catalog.Attribute)
		}
		return
	}
	r.arguments(call, s.method, st)
}

// placeOf returns where the model that a call is made on is spelled: User in User.objects.all().
func placeOf(call fact.Node) fact.Place {
	receiver := first(call.Receiver(), call)
	if object := receiver.Kid(fact.Object); receiver.Kind() == fact.Member && isCapitalised(object.Name()) && !isCapitalised(receiver.Name()) {
		return object.At()
	}
	return receiver.At()
}

func (r *reader) useTable(m *model, at fact.Place, access report.Access, tracked bool) {
	if m != nil && m.table.ok() {
		r.found.Add(m.site(at, access, tracked))
	}
}

// touch gives the site of a query that is used as it stands, as in a loop over it.
func (r *reader) touch(n fact.Node, access report.Access) {
	if v := r.infer(n); v.is(query) && v.fresh {
		r.useTable(v.model(), n.At(), access, true)
	}
}

func (r *reader) useSource(added addition, s *step, st statement) {
	access, v := accessIf(added.isMain && st.writes), r.Eval(added.arg)
	switch {
	case added.model != nil && !added.named:
		// A query that is passed on has had its site.
		if given := r.infer(added.arg); !given.is(query) || given.fresh || access == report.Write {
			r.useTable(added.model, added.arg.At(), access, true)
		}
	case added.model != nil && added.model.symbol.OK():
		r.useTable(added.model, v.Place(), access, false)
	case added.model == nil && r.fragment(statement{scope: s.on}, added.arg, catalog.Join):
	case !added.isMain && s.scope.orm.joinsRelation(v.Text):
		r.operand(st, v, catalog.Relation)
	case added.model == nil && s.scope.orm.paths && strings.Contains(v.Text, "."):
		// A relation of an alias that we did not see.
	case s.scope.orm.columns && added.arg.Kind() != fact.Call || v.IsText():
		r.useTableName(s.scope.orm, added.arg, access)
	}
}

// stray reads a call without a known receiver: a function among a query's arguments, or a method that takes SQL.
func (r *reader) stray(call fact.Node) {
	for _, o := range r.libraries {
		if method := o.method(catalog.Inner, call.CallName()); method != nil {
			if text, _ := r.Eval(call.Arg(0)).Constant(); sql.IsStatement(text) {
				return
			}
			for outer := call.Enclosing(fact.Call); outer.OK(); outer = outer.Enclosing(fact.Call) {
				if s := r.step(outer); s.method != nil && s.scope.orm == o && !outer.Kid(fact.Callee).Contains(call) {
					r.arguments(call, method, r.ahead(outer, s))
					return
				}
			}
			// A condition that is made apart from its query still names the columns that it qualifies.
			if call.Has(fact.New) && o.starts != nil && o.starts(r, call) {
				r.arguments(call, method, statement{scope: &value{orm: o, shape: query, opaque: true}})
				return
			}
		}
		if method := o.method(catalog.Doubtful, call.CallName()); method != nil && r.Eval(call.Kid(fact.Callee)).Kind != resolve.Func {
			r.fragment(statement{scope: &value{orm: o, sources: []source{{}}}}, call.Arg(0), operandAt(method, 0))
			return
		}
	}
}
