package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Code without types seldom shows what a variable holds, but nearly always says so in its name. What rests on such an
// assumption gives a site only where the schema has the name, or has just lost it and nothing else goes by it. After
// an older drop, code that still ran would have failed by now, so the assumption is the likelier fault.

// namesake is what the variables of one name are taken to hold. It has no model where several have the name.
type namesake struct {
	model *Model
	shape Shape
}

type namesakeKey struct {
	family fact.Language
	word   string
}

// addNamesakes lists the models under their names and plurals.
func (x *Index) addNamesakes() {
	x.columns = map[string]bool{}
	for _, columns := range x.schema.Tables() {
		for _, column := range columns {
			x.columns[column] = true
		}
	}
	// Inflecting a word tries some fifty patterns.
	names := iter.Map(x.models, func(m **Model) map[string]Shape { return (*m).variableNames() })
	for i, m := range x.models {
		for word, held := range names[i] {
			key := namesakeKey{m.Library.Family, word}
			if _, taken := x.namesakes[key]; taken {
				x.namesakes[key] = namesake{}
			} else {
				x.namesakes[key] = namesake{m, held}
			}
		}
	}
}

// variableNames returns the words that a variable may be called which holds one of a model's records, or several.
func (m *Model) variableNames() map[string]Shape {
	if !m.isOwnClass() {
		return nil
	}
	// Where the plural is the singular, the one record wins.
	words := map[string]Shape{naming.WithoutGaps(inflect.Plural(casing.Snake(m.Name))): Records}
	words[naming.WithoutGaps(inflect.Singular(casing.Snake(m.Name)))] = Record
	return words
}

// isOwnClass tells a class of the application whose table the schema has.
func (m *Model) isOwnClass() bool {
	return m.Symbol.Kind() == fact.Class && !m.Symbol.File().Test && m.IsListed()
}

// commonBase is the number of tables from which a mixin is a base of all, and says nothing about any one of them.
const commonBase = 9

// addHosts lists under each mixin and abstract class the models that have it, one for each table.
func (x *Index) addHosts() {
	e := x.scan.NewEvaluator()
	for _, m := range x.models {
		if !m.isOwnClass() || !m.Symbol.Traits().Untyped {
			continue
		}
		ancestors, _ := e.Ancestors(m.Symbol)
		for _, mixin := range ancestors {
			hosts := x.hosts[mixin]
			hasTable := func(host *Model) bool { return host.Table.String() == m.Table.String() }
			switch i := slices.IndexFunc(hosts, hasTable); {
			case i < 0:
				x.hosts[mixin] = append(hosts, m)
			case hosts[i].Parent.Model == m:
				hosts[i] = m
			}
		}
	}
	for mixin, hosts := range x.hosts {
		if len(hosts) >= commonBase {
			delete(x.hosts, mixin)
		}
	}
}

// qualifiers are the words before a model's name that leave a variable a record of it.
var qualifiers = strings.Fields(`current new old other previous existing target source parent latest first last
	selected updated created`)

// isUntyped tells whether a file's names may stand for models.
func (r *Reader) isUntyped(file *fact.File) bool {
	l := r.languageOf(file)
	return l != nil && (file.Root().Traits().Untyped || file.Language == fact.Template && !l.TypedPages)
}

// assume infers a record, or a list of them, from the name of a variable, attribute or reader method.
func (r *Reader) assume(n fact.Node) *Value {
	if !r.isUntyped(n.File()) {
		return nil
	}
	name := n.Name()
	switch kind := n.Kind(); {
	case kind == fact.Call && (n.Traits().AttributesAreCalls || n.CallName() == "user") && !n.Kid(fact.Arg).OK():
		name = n.CallName()
	case kind != fact.Name && kind != fact.Member || n.Role() == fact.Callee:
		return nil
	}
	if name = strings.TrimLeft(name, "$@_"); name == "" || naming.IsCapitalised(name) {
		return nil
	}
	if owner := cmp.Or(n.Receiver(), n.Kid(fact.Object)); name == "current" && r.Infer(owner).Is(Class) {
		return r.Infer(owner).As(Record).KnownBy(Hosted)
	}
	held := r.namesakeOf(r.languageOf(n.File()).Family, name)
	if held.model == nil || held.model.View != r.viewOf(n.File()) || !r.mayHoldRecord(n, name) {
		return nil
	}
	if held.shape == Record && n.Kind() == fact.Name && r.readsOthersColumn(n, held.model) {
		return nil
	}
	return ValueOf(held.model, held.shape).KnownBy(Named)
}

// recordMethods are what records answer to, though some table may have a column of the name.
var recordMethods = naming.Set("id pk type class errors attributes changes method hash key update delete destroy touch")

// readsOthersColumn tells whether a variable's function asks it for a column that its model lacks, and another has.
func (r *Reader) readsOthersColumn(variable fact.Node, m *Model) bool {
	function := variable.Enclosing(fact.Func)
	key := variableKey{function, variable.Name()}
	if misnamed, known := r.misnamed[key]; known || !function.OK() {
		return misnamed
	}
	r.misnamed[key] = false
	for use := range function.Below(fact.Name) {
		name := use.Parent().Name()
		if use.Name() != variable.Name() || use.Role() != fact.Object || !r.columns[name] || recordMethods[name] {
			continue
		}
		isLacked := m.State(name) == schema.Unknown || m.State(name) == schema.Gone && !m.hasJustLost(name)
		if isLacked && m.Field(name) == nil && !r.hasAttribute(m, name) && !r.Aliases()[name] {
			r.misnamed[key] = true
		}
	}
	return r.misnamed[key]
}

type variableKey struct {
	function fact.Node
	name     string
}

// narrowByName keeps, of the several models that a variable may hold, the one that it is named after.
func (r *Reader) narrowByName(n fact.Node, types []*Value) []*Value {
	l := r.languageOf(n.File())
	if len(types) < 2 || l == nil || n.Kind() != fact.Name {
		return types
	}
	namesake := ValueOf(r.namesakeOf(l.Family, strings.TrimLeft(n.Name(), "$@_")).model, Record)
	kept := slices.DeleteFunc(slices.Clone(types), func(v *Value) bool { return !sameTable(v, namesake) })
	if namesake == nil || len(kept) == 0 {
		return types
	}
	return kept
}

func (x *Index) namesakeOf(family fact.Language, name string) namesake {
	word := naming.WithoutGaps(name)
	if held, ok := x.namesakes[namesakeKey{family, word}]; ok || !lex.StartsWith(word, qualifiers...) {
		return held
	}
	if qualifier, rest, _ := strings.Cut(casing.Snake(name), "_"); slices.Contains(qualifiers, qualifier) {
		return x.namesakes[namesakeKey{family, naming.WithoutGaps(rest)}]
	}
	return namesake{}
}

// mayHoldRecord tells whether the evaluator knows nothing against an expression being a record.
func (r *Reader) mayHoldRecord(n fact.Node, name string) bool {
	if n.File().Language == fact.Template {
		return true
	}
	v := r.In(r.frame, n)
	if v.Definition.Kid(fact.Declared).OK() || r.Infer(n.Kid(fact.Object)).Is(Class) {
		return false
	}
	for option := range v.Options() {
		switch {
		case option.Mark == resolve.Request && name == "user" && n.Kind() != fact.Name:
			// The framework puts the record of whoever is signed in on the request.
		case option.Mark != resolve.Unmarked:
			return false
		case option.Kind == resolve.External:
			if !option.Ambient && name != "user" && name != "current_user" {
				return false
			}
		case option.Kind != resolve.Unknown && option.Kind != resolve.Null:
			return false
		}
	}
	return true
}

// Weigh gives the sites from a position on the evidence of the value that they were read through. Where that is
// uncertain, it keeps them only as far as the schema bears them out.
func (r *Reader) Weigh(on *Value, start int) {
	if on == nil || on.Basis == Stated {
		return
	}
	kept := r.Found.Sites[:start]
	for _, site := range r.Found.Sites[start:] {
		evidence, isBorneOut := r.evidenceFor(site, on.Basis)
		if site.Evidence = max(site.Evidence, evidence); isBorneOut {
			kept = append(kept, site)
		}
	}
	r.Found.Sites = kept
}

func (r *Reader) evidenceFor(site resource.Site, b Basis) (evidence resource.Evidence, isBorneOut bool) {
	evidence = resource.Typed
	if b >= Hosted {
		evidence = resource.Convention
	}
	if b < Passed || site.Kind != resource.Column {
		return evidence, true
	}
	dot := strings.LastIndexByte(site.Name, '.')
	view, column := r.viewOf(r.File), site.Name[dot+1:]
	// A variable that is named after the model settles it, unless other objects have an attribute of that name.
	if b == Named && r.attributes[naming.WithoutGaps(column)] {
		evidence = resource.NameOnly
	}
	verdict := view.Column(site.Name[:dot], column)
	if verdict.State == schema.Gone {
		return evidence, view.IsRecent(verdict) && evidence != resource.NameOnly
	}
	return evidence, verdict.State != schema.Unknown
}

// addAttributes gathers the names of columns that classes which are no models have as members too.
func (x *Index) addAttributes() {
	if len(x.namesakes) == 0 {
		return
	}
	columns := map[string]bool{}
	for word := range x.Words {
		columns[naming.WithoutGaps(word)] = true
	}
	for _, classes := range resolve.EachFile(x.scan.Program, pass.New("attributes"), attributesIn) {
		for _, c := range classes {
			for _, name := range c.names {
				if x.bySymbol[c.class] == nil && columns[name] {
					x.attributes[name] = true
				}
			}
		}
	}
}

// classAttributes holds the names of a class's members, in lower case and without underscores.
type classAttributes struct {
	class fact.Node
	names []string
}

func attributesIn(_ *resolve.Evaluator, file *fact.File) []classAttributes {
	if !file.Language.Traits().Untyped || file.Test || lex.MayBeMigrationPath(file.Path) {
		return nil
	}
	var classes []classAttributes
	for class := range file.Root().Below(fact.Class) {
		// A serializer's attributes are those of its record.
		if strings.HasSuffix(class.Name(), "Serializer") {
			continue
		}
		c := classAttributes{class: class}
		for n := range class.Kids(fact.Body) {
			if n.Kind() == fact.Var || n.Kind() == fact.Func {
				c.names = append(c.names, naming.WithoutGaps(strings.Trim(n.Name(), "$?=")))
			} else if strings.HasPrefix(n.CallName(), "attr") || n.CallName() == "delegate" {
				for arg := range n.Args() {
					c.names = append(c.names, naming.WithoutGaps(arg.Name()))
				}
			}
		}
		classes = append(classes, c)
	}
	return classes
}

// classInTemplate infers a model that a template names. Templates have no imports for the evaluator to follow.
func (r *Reader) classInTemplate(n fact.Node) *Value {
	if n.File().Language != fact.Template || !r.isUntyped(n.File()) {
		return nil
	}
	name := naming.LastWord(n.Name())
	if !naming.IsCapitalised(name) {
		return nil
	}
	for _, o := range r.librariesOf(n.File()) {
		if m := r.ModelNamed(o, name, n.File()); m != nil && m.Open {
			return ValueOf(m, Class).KnownBy(Hosted)
		}
	}
	return nil
}
