package model

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/render"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Find returns the models of a repository, and the sites at which they bind tables and columns.
func Find(scan *detect.Scan, known *schema.Schema, libraries []*Library) (*Index, resource.Found) {
	var found resource.Found
	x := newIndex(scan, known, libraries, &found)
	if len(x.active) == 0 {
		return x, found
	}
	for _, m := range x.models {
		m.bind(&found)
	}
	return x, found
}

// Uses returns every use of a table or column through a model or through a builder.
func (x *Index) Uses(scan *detect.Scan, fragments Fragments) (inCode, inTemplates resource.Found) {
	if len(x.active) == 0 {
		return inCode, inTemplates
	}
	readCode := func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if x.active[file.Language.Family()] != nil {
			*found = x.newReader(e, file, fragments, nil).read()
		}
	}
	inCode = scan.EachFile(pass.New("model uses", x.Content), readCode)
	renders := render.Find(scan)
	readTemplate := func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if file.Language == fact.Template && (renders[file] != nil || x.findLanguage(file) != nil) {
			*found = x.newReader(e, file, fragments, renders.Renders).read()
		}
	}
	return inCode, scan.EachFile(pass.New("model uses in templates", x.Content, renders), readTemplate)
}

// Reader finds the uses in one file.
type Reader struct {
	*Index
	*resolve.Evaluator
	inference *resolve.Inference[*Value]
	// frame holds the arguments that are known for the expression whose type is being worked out.
	frame     *resolve.Frame
	File      *fact.File
	fragments Fragments
	Found     resource.Found

	steps  map[stepKey]*Step
	tables map[tableKey]*Model
	// setups holds one for each file that was asked about, and setup is that of the last.
	setups   map[*fact.File]fileSetup
	setup    fileSetup
	imported map[fact.Node][]fact.Node
	// expressions holds the names of the file's common table expressions.
	expressions       map[string]bool
	nesting, operands int
	// misnamed tells the variables that are no records of the model that they are named after.
	misnamed map[variableKey]bool
	// aliased holds the model that each alias last stood for.
	aliased map[string]*Model
	// parameters holds those that gave names to the call being read.
	parameters   []fact.Node
	callersAsked int
}

func (x *Index) newReader(
	e *resolve.Evaluator, file *fact.File, fragments Fragments, renders func(*fact.File) []resolve.Render,
) *Reader {
	r := &Reader{
		Index: x, Evaluator: e, File: file, fragments: fragments, steps: map[stepKey]*Step{},
		imported: map[fact.Node][]fact.Node{}, misnamed: map[variableKey]bool{},
		tables: map[tableKey]*Model{}, setups: map[*fact.File]fileSetup{}, aliased: map[string]*Model{},
	}
	r.inference = resolve.Infer(e, r.hooks(renders))
	return r
}

// fileSetup is the language of a file or of a template's expressions, and its libraries in use. Without any it is nil.
type fileSetup struct {
	file      *fact.File
	language  *Language
	libraries []*Library
}

func (r *Reader) setupOf(file *fact.File) *fileSetup {
	if r.setup.file != file {
		known := false
		if r.setup, known = r.setups[file]; !known {
			r.setup = fileSetup{file: file, language: r.findLanguage(file)}
			if r.setup.language != nil {
				r.setup.libraries = r.active[r.setup.language.Family]
			}
			r.setups[file] = r.setup
		}
	}
	return &r.setup
}

func (r *Reader) languageOf(file *fact.File) *Language { return r.setupOf(file).language }

func (r *Reader) librariesOf(file *fact.File) []*Library { return r.setupOf(file).libraries }

// ImportsIn returns the imports that stand directly in a file, class or function.
func (r *Reader) ImportsIn(scope fact.Node) []fact.Node {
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

// spareSites holds room for a file's sites, so that its own list is allocated once, at its full size.
var spareSites = sync.Pool{New: func() any { return new([]resource.Site) }}

func (r *Reader) read() resource.Found {
	room := spareSites.Get().(*[]resource.Site)
	r.Found.Sites = (*room)[:0]
	for n := range r.File.Root().BelowAny(fact.Call, fact.Member, fact.Index, fact.List, fact.Element) {
		r.node(n)
	}
	for _, o := range r.librariesOf(r.File) {
		if o.Extra != nil {
			o.Extra(r, o)
		}
	}
	if l := r.languageOf(r.File); l != nil && l.Extra != nil {
		l.Extra(r)
	}
	*room, r.Found.Sites = r.Found.Sites, append([]resource.Site(nil), r.Found.Sites...)
	spareSites.Put(room)
	return r.Found
}

func (r *Reader) node(n fact.Node) {
	switch {
	case n.Has(fact.Synthetic), n.Role() == fact.Target && n.Parent().Has(fact.Synthetic):
	case n.Kind() == fact.Call && !n.Has(fact.Markup):
		r.call(n)
	case n.Kind() == fact.Member && n.Role() != fact.Callee && r.isWord(n.Name()):
		r.EachType(r.Receivers(n), func(object *Value) { r.ReadAttribute(n, object.Awaited(), n.Name()) })
		if len(r.lost) > 0 && len(r.Receivers(n)) == 0 {
			r.readByOwner(n, r.attributeBehind(n.Name()), n.At())
		}
	case n.Kind() == fact.Index && n.Kid(fact.Key).Kind() == fact.Literal && r.Words[n.Kid(fact.Key).Name()]:
		r.EachType(r.Receivers(n), func(object *Value) { r.ReadKey(n, object.Awaited(), n.Kid(fact.Key)) })
		if len(r.lost) > 0 && len(r.Receivers(n)) == 0 {
			r.readByOwner(n, n.Kid(fact.Key).Name(), n.Kid(fact.Key).At())
		}
	case n.Kind() == fact.List:
		r.fieldList(n)
	case n.Kind() == fact.Element:
		r.touch(n.Kid(fact.Object), report.Read)
	}
}

// isWord tells whether a member's name may make it a site. In a template it may be that of a generated method.
func (r *Reader) isWord(name string) bool {
	return r.Words[name] || r.File.Language == fact.Template && r.Words[r.attributeBehind(name)]
}

// mayMatter tells cheaply whether a call can be a site, so that no other needs inferring.
func (r *Reader) mayMatter(call fact.Node, name, attribute string) bool {
	if r.Words[name] || attribute != "" && attribute != name && r.Words[attribute] || r.takesKey(call) {
		return true
	}
	if call.Has(fact.New) && (attribute != "" || call.Receiver().OK() || r.mayNameFields(call)) {
		return true
	}
	return slices.ContainsFunc(r.librariesOf(r.File), func(o *Library) bool {
		return o.isDynamic(name) || o.Direct != nil
	})
}

func (r *Reader) takesKey(call fact.Node) bool {
	key := call.Arg(0)
	return key.Kind() == fact.Literal && keyGetters[call.CallName()] && r.Words[key.Name()]
}

func (r *Reader) call(n fact.Node) {
	name := n.CallName()
	attribute, _ := r.accessed(n, name)
	if n.Role() == fact.Annotation || !r.mayMatter(n, name, attribute) {
		return
	}
	s := r.Step(n)
	switch {
	case s.Method != nil:
		r.method(n, s)
	case s.on.Is(Query):
		r.touch(n.Receiver(), report.Read)
	case s.on.Is(Row, Result) && r.takesKey(n):
		r.ReadKey(n, s.on, n.Arg(0))
	case r.constructed(n).Is(Record):
		r.withCallers(n, func() { r.construction(n, r.constructed(n)) })
	default:
		if attribute != "" {
			r.EachType(r.Receivers(n), func(on *Value) { r.accessor(n, on, attribute) })
		}
		if attribute != "" && len(r.lost) > 0 && len(r.Receivers(n)) == 0 && !n.Kid(fact.Arg).OK() {
			r.readByOwner(n, attribute, n.At())
		}
		if s.on == nil {
			r.stray(n)
		}
	}
}

// accessor gives the site of a method that reads or stores an attribute.
func (r *Reader) accessor(call fact.Node, on *Value, attribute string) {
	switch isPlainRead := call.Traits().AttributesAreCalls && !call.Kid(fact.Arg).OK(); {
	case on.Is(Record) && !on.Model().Open:
		r.ReadAttribute(call, on, attribute)
	case on.Is(Record, Row, Result) && isPlainRead:
		r.ReadAttribute(call, on, call.CallName())
	}
}

// Statement is a whole chain of calls, as one of them sees it.
type Statement struct {
	Scope  *Value
	Writes bool
	// Whole is set when no code that we did not read can have added a table.
	Whole bool
	// Unsure is set where the name is one of several.
	Unsure bool
	// LiveOnly is set where a name is no site unless the schema has it.
	LiveOnly bool
	// Omitted holds the names that are taken out before the statement gets them.
	Omitted []string
	// AnyOf holds the records of a polymorphic relation, of which Scope is one.
	AnyOf []*Value
}

var chainLimit = budget.Limit{Max: 200, What: "calls in the chain of one query"}

// Ahead looks from a call to the end of its chain, where the table may only be named: db.Where(…).Find(&users).
func (r *Reader) Ahead(call fact.Node, s *Step) Statement {
	st := Statement{Scope: s.Scope, Writes: s.Scope.Writes}
	given := s.Result
	for i := 1; given.Is(Query) && code.OuterCall(call).OK() && r.Allows(chainLimit, i, call.At()); i++ {
		call = code.OuterCall(call)
		if s = r.Step(call); s.Method != nil {
			st.Scope, st.Writes, given = s.Scope, st.Writes || s.Method.Write, s.Result
		} else if given = r.Infer(call); given.Is(Query) {
			st.Scope = given
		}
	}
	escapes := given.Is(Query) && (call.Role() == fact.Value || call.Role() == fact.Arg)
	st.Whole = !st.Scope.Opaque && !escapes
	if escapes && st.Scope.Model() == nil {
		st.Scope = r.laterScope(call.Parent(), st.Scope)
	}
	return st
}

// laterScope finds the table that a query in a variable is given further on: q := db.Where(…); q.Find(&users).
func (r *Reader) laterScope(store fact.Node, scope *Value) *Value {
	name, looked := cmp.Or(store.Kid(fact.Target), store).Name(), 0
	for use := range store.Enclosing(fact.Func).Below(fact.Name) {
		if use.Name() != name || !store.Before(use) {
			continue
		}
		for call := code.OuterCall(use); call.OK(); call = code.OuterCall(call) {
			if s := r.Step(call); s.Scope.Model() != nil {
				return s.Scope
			}
		}
		if looked++; !r.Allows(chainLimit, looked, store.At()) {
			break
		}
	}
	return scope
}

// AccessIf returns the access of a statement that writes, or of one that only reads.
func AccessIf(writes bool) report.Access {
	if writes {
		return report.Write
	}
	return report.Read
}

func (r *Reader) method(call fact.Node, s *Step) {
	st := r.Ahead(call, s)
	defer r.Weigh(s.Scope.KnownBy(st.Scope.Basis), len(r.Found.Sites))
	isMacro := s.Method == s.Scope.Library.Method(catalog.Body, call.CallName())
	switch m := s.on.Model(); {
	case m == nil || isMacro:
	case s.on.Fresh && s.Method.Gives != catalog.Repository:
		r.UseTable(m, placeOf(call), AccessIf(st.Writes), true)
	case s.Method.Write && (s.on.Is(Record) || s.on.Opaque) && m.Symbol.OK():
		r.UseTable(m, call.At(), report.Write, true)
	}
	for _, added := range s.added {
		if s.Method.Gives != catalog.Repository {
			r.useSource(added, s, st)
		}
	}
	o := s.Scope.Library
	if o.isDynamic(call.CallName()) && o.Method(catalog.Query, call.CallName()) == nil && s.Method != OwnScope {
		_, names := o.Dynamic(call.CallName())
		for _, name := range names {
			r.ReadName(st, name, call.At(), catalog.Attribute)
		}
		return
	}
	r.withCallers(call, func() {
		if again := r.Step(call); again.Method != nil {
			defer r.Weigh(again.Scope, len(r.Found.Sites))
			r.ReadArguments(call, again.Method, r.Ahead(call, again))
		}
	})
}

// placeOf returns where the model that a call is made on is spelled: User in User.objects.all().
func placeOf(call fact.Node) fact.Place {
	receiver := cmp.Or(call.Receiver(), call)
	object := receiver.Kid(fact.Object)
	if receiver.Kind() == fact.Member && naming.IsCapitalised(object.Name()) && !naming.IsCapitalised(receiver.Name()) {
		return object.At()
	}
	return receiver.At()
}

// UseTable gives a site of a model's table. The model may be nil.
func (r *Reader) UseTable(m *Model, at fact.Place, access report.Access, tracked bool) {
	if m != nil && m.Table.OK() {
		r.Found.Add(m.site(at, access, tracked))
	}
}

// touch gives the site of a query that is used as it stands, as in a loop over it.
func (r *Reader) touch(n fact.Node, access report.Access) {
	if v := r.Infer(n); v.Is(Query) && v.Fresh {
		defer r.Weigh(v, len(r.Found.Sites))
		r.UseTable(v.Model(), n.At(), access, true)
	}
}

func (r *Reader) useSource(added addition, s *Step, st Statement) {
	access, v := AccessIf(added.isMain && st.Writes), r.Eval(added.arg)
	switch {
	case added.model != nil && !added.named:
		// A query that is passed on has had its site.
		if given := r.Infer(added.arg); !given.Is(Query) || given.Fresh || access == report.Write {
			r.UseTable(added.model, added.arg.At(), access, true)
		}
	case added.model != nil && added.model.Symbol.OK():
		r.UseTable(added.model, v.Place(), access, false)
	case added.model == nil && r.ReadFragment(Statement{Scope: s.on}, added.arg, catalog.Join):
	case !added.isMain && s.Scope.Library.joinsRelation(v.Text):
		r.ReadNames(st, v, catalog.Relation)
	case added.model == nil && s.Scope.Library.Paths && strings.Contains(v.Text, "."):
		// A relation of an alias that we did not see.
	case s.Scope.Library.Columns && added.arg.Kind() != fact.Call || v.IsText():
		r.UseTableName(s.Scope.Library, added.arg, access)
	}
}
