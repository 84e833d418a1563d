package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// leastListed is the number of a model's attributes from which a list is taken to be about that model.
const leastListed = 3

// IsMostlyOf tells whether two thirds of some names are, or just were, attributes of a model.
func IsMostlyOf(m *Model, names []string) bool {
	known := 0
	for _, name := range names {
		if m.Field(name) != nil || m.State(name) == schema.Live || m.hasJustLost(name) {
			known++
		}
	}
	return known >= leastListed && 3*known >= 2*len(names)
}

// fieldList reads a list of attributes whose use cannot be followed: one in a model's own method, or one that is
// handed to a function together with a query or record.
func (r *Reader) fieldList(list fact.Node) {
	if !r.hasWord(list) || r.File.Test || isLeftOut(list) {
		return
	}
	var subjects []*Value
	if call := list.Parent(); list.Role() == fact.Arg {
		if r.Step(call).Method != nil {
			return
		}
		for arg := range call.Args() {
			subjects = append(subjects, Only(r.Infer(arg))...)
		}
	}
	if list.Enclosing(fact.Func).OK() {
		subjects = append(subjects, Only(r.ObjectOf(r.ClassOf(list)))...)
	}
	for _, subject := range subjects {
		if m := subject.Model(); m != nil && IsMostlyOf(m, r.Strings(r.Eval(list))) {
			r.ReadAttributes(subject.KnownBy(Hosted), r.Eval(list))
			return
		}
	}
}

// hasWord tells cheaply whether a list may name attributes.
func (r *Reader) hasWord(list fact.Node) bool {
	words := 0
	for item := range list.Kids(fact.Item) {
		if item.Kind() == fact.Spread && list.Role() == fact.Arg {
			return true
		}
		if item.Kind() == fact.Literal && r.Words[item.Name()] {
			words++
		}
	}
	return words >= leastListed
}

// isLeftOut tells a list whose name says that its attributes are not used, so that it may outlive them.
func isLeftOut(list fact.Node) bool {
	holder := list.Parent()
	name := holder.Name() + holder.CallName() + holder.Kid(fact.Key).Name() + holder.Kid(fact.Target).Name() +
		list.Enclosing(fact.Func).Name()
	return lex.ContainsAny(strings.ToLower(name), "ignor", "except", "exclu", "skip", "hidden", "without", "omit")
}

// ReadAttributes gives the sites of a name, or a list of names, that are attributes of a value's records.
func (r *Reader) ReadAttributes(of *Value, names *resolve.Value) {
	if of.Model() != nil {
		defer r.Weigh(of, len(r.Found.Sites))
		r.ReadNames(Statement{Scope: of}, names, catalog.Attribute)
	}
}

// ModelBehind returns the model that a class is named after, less one of some endings: Canoe for CanoeSerializer.
func (r *Reader) ModelBehind(o *Library, class fact.Node, endings ...string) *Model {
	for _, ending := range endings {
		name, ok := strings.CutSuffix(class.Name(), ending)
		if m := r.ModelNamed(o, name, class.File()); ok && m != nil {
			return m
		}
	}
	return nil
}
