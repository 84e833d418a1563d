package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/render"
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
	x := newIndex(scan, known, orms(), &found)
	if len(x.active) == 0 {
		return found
	}
	for _, m := range x.models {
		m.bind(&found)
	}
	inCode := func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if x.active[file.Language.Family()] != nil {
			*found = x.newReader(e, file, fragments, nil).read()
		}
	}
	found.Merge(scan.EachFile(pass.New("model uses", x), inCode))
	renders := render.Find(scan)
	inTemplates := func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if file.Language == fact.Template && (renders[file] != nil || x.findLanguage(file) != nil) {
			*found = x.newReader(e, file, fragments, renders.Renders).read()
		}
	}
	found.Merge(scan.EachFile(pass.New("model uses in templates", x, renders), inTemplates))
	return found
}

// reader finds the uses in one file.
type reader struct {
	*index
	*resolve.Evaluator
	inference *resolve.Inference[*value]
	// frame holds the arguments that are known for the expression whose type is being worked out.
	frame     *resolve.Frame
	file      *fact.File
	fragments Fragments
	found     resource.Found

	steps     map[stepKey]*step
	tables    map[tableKey]*model
	languages map[*fact.File]*language
	imported  map[fact.Node][]fact.Node
	// expressions holds the names of the file's common table expressions.
	expressions       map[string]bool
	nesting, operands int
	// aliased holds the model that each alias last stood for.
	aliased map[string]*model
}

func (x *index) newReader(
	e *resolve.Evaluator, file *fact.File, fragments Fragments, renders func(*fact.File) []resolve.Render,
) *reader {
	r := &reader{
		index: x, Evaluator: e, file: file, fragments: fragments, steps: map[stepKey]*step{},
		imported: map[fact.Node][]fact.Node{},
		tables:   map[tableKey]*model{}, languages: map[*fact.File]*language{}, aliased: map[string]*model{},
	}
	r.inference = resolve.Infer(e, r.hooks(renders))
	return r
}

// languageOf returns the language of a file or of a template's expressions, or nil if it has no library in use.
func (r *reader) languageOf(file *fact.File) *language {
	l, known := r.languages[file]
	if !known {
		l = r.findLanguage(file)
		r.languages[file] = l
	}
	return l
}

func (r *reader) librariesOf(file *fact.File) []*orm {
	if l := r.languageOf(file); l != nil {
		return r.active[l.family]
	}
	return nil
}

// importsIn returns the imports that stand directly in a file, class or function.
func (r *reader) importsIn(scope fact.Node) []fact.Node {
	found, known := r.imported[scope]
	if !known {
		for n := range scope.Kids(fact.Body) {
			if n.Kind() == fact.Import {
				found = append(found, n)
			}
		}
		r.imported[scope] = found
	}
	return found
}

func (r *reader) read() resource.Found {
	for id := range r.file.Len() {
		r.node(r.file.Node(id))
	}
	for _, o := range r.librariesOf(r.file) {
		if o.extra != nil {
			o.extra(r, o)
		}
	}
	return r.found
}

func (r *reader) node(n fact.Node) {
	switch {
	case n.Has(fact.Synthetic), n.Role() == fact.Target && n.Parent().Has(fact.Synthetic):
	case n.Kind() == fact.Call && !n.Has(fact.Markup):
		r.call(n)
	case n.Kind() == fact.Member && n.Role() != fact.Callee && r.isWord(n.Name()):
		r.eachType(r.receivers(n), func(object *value) { r.attribute(n, object.awaited(), n.Name()) })
	case n.Kind() == fact.Index && n.Kid(fact.Key).Kind() == fact.Literal && r.words[n.Kid(fact.Key).Name()]:
		r.eachType(r.receivers(n), func(object *value) { r.keyed(n, object.awaited(), n.Kid(fact.Key)) })
	case n.Kind() == fact.Element:
		r.touch(n.Kid(fact.Object), report.Read)
	}
}

// isWord tells whether a member's name may make it a site. In a template it may be that of a generated method.
func (r *reader) isWord(name string) bool {
	return r.words[name] || r.file.Language == fact.Template && r.words[r.attributeBehind(name)]
}

// mayMatter tells cheaply whether a call can be a site, so that no other needs inferring.
func (r *reader) mayMatter(call fact.Node, attribute string) bool {
	name := call.CallName()
	if r.words[name] || call.Has(fact.New) || attribute != "" && r.words[attribute] || r.takesKey(call) {
		return true
	}
	return slices.ContainsFunc(r.librariesOf(r.file), func(o *orm) bool { return o.isDynamic(name) || o.direct != nil })
}

func (r *reader) takesKey(call fact.Node) bool {
	return keyGetters[call.CallName()] && call.Arg(0).Kind() == fact.Literal && r.words[call.Arg(0).Name()]
}

func (r *reader) call(n fact.Node) {
	attribute, _ := r.accessed(n)
	if n.Role() == fact.Annotation || !r.mayMatter(n, attribute) {
		return
	}
	s := r.step(n)
	switch {
	case s.method != nil:
		r.method(n, s)
	case s.on.is(query):
		r.touch(n.Receiver(), report.Read)
	case s.on.is(row, result) && r.takesKey(n):
		r.keyed(n, s.on, n.Arg(0))
	case r.constructed(n).is(record):
		r.construction(n, s.result)
	default:
		if attribute != "" {
			r.eachType(r.receivers(n), func(on *value) { r.accessor(n, on, attribute) })
		}
		if s.on == nil {
			r.stray(n)
		}
	}
}

// accessor gives the site of a method that reads or stores an attribute.
func (r *reader) accessor(call fact.Node, on *value, attribute string) {
	switch isPlainRead := call.Traits().AttributesAreCalls && !call.Kid(fact.Arg).OK(); {
	case on.is(record) && !on.model().open:
		r.attribute(call, on, attribute)
	case on.is(record, row) && isPlainRead:
		r.attribute(call, on, call.CallName())
	}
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

var chainLimit = budget.Limit{Max: 200, What: "calls in the chain of one query"}

// ahead looks from a call to the end of its chain, where the table may only be named: db.Where(…).Find(&users).
func (r *reader) ahead(call fact.Node, s *step) statement {
	st := statement{scope: s.scope, writes: s.scope.writes}
	given := s.result
	for i := 1; given.is(query) && outerCall(call).OK() && r.Allows(chainLimit, i, call.At()); i++ {
		call = outerCall(call)
		if s = r.step(call); s.method != nil {
			st.scope, st.writes, given = s.scope, st.writes || s.method.Write, s.result
		} else if given = r.infer(call); given.is(query) {
			st.scope = given
		}
	}
	escapes := given.is(query) && (call.Role() == fact.Value || call.Role() == fact.Arg)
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
		if looked++; !r.Allows(chainLimit, looked, store.At()) {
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
	defer r.weigh(s.scope.knownBy(st.scope.basis), len(r.found.Sites))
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
		defer r.weigh(v, len(r.found.Sites))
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
	for _, o := range r.librariesOf(r.file) {
		if method := o.method(catalog.Inner, call.CallName()); method != nil {
			if text, _ := r.Eval(call.Arg(0)).Constant(); sql.IsStatement(text) {
				return
			}
			for outer := call.Enclosing(fact.Call); outer.OK(); outer = outer.Enclosing(fact.Call) {
				if s := r.step(outer); s.method != nil && s.scope.orm == o && !outer.Kid(fact.Callee).Contains(call) {
					start := len(r.found.Sites)
					r.arguments(call, method, r.ahead(outer, s))
					r.weigh(s.scope, start)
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
