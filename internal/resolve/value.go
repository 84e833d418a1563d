// Package resolve is the evaluator. It answers "what is this value?" on demand, across files, and in doing so finds
// the code graph's edges and the expressions that the catalogue knows.
package resolve

import (
	"iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// Kind says what is known of a value.
type Kind uint8

// The kinds of value.
const (
	// Unknown could be anything.
	Unknown Kind = iota
	// Null is the absent value.
	Null
	// Number is a number or truth value, constant (Text is its spelling) or not. It cannot hold free text.
	Number
	// Literal is constant Text, which stands in the source at At.
	Literal
	// Text is the concatenation of Items.
	Text
	// Choice is one of Items.
	Choice
	// Optional is its one item or nothing, and Repeat any number of it. They stand in a Text or List.
	Optional
	Repeat
	// List is a sequence. Read it with Evaluator.Elements.
	List
	// Map is a literal map or object. Read it with Evaluator.Member or Evaluator.Entries.
	Map
	// Func and Class are the repository's own, defined by Node; Instance is of the class Node.
	Func
	Class
	Instance
	// Module is one of the repository's modules.
	Module
	// External comes from a library or is a global; Text is its origin (see package catalog).
	External
)

// Mark says where a value that is not constant came from. Members, elements and results of a value inherit its mark.
type Mark uint8

// The marks.
const (
	Unmarked Mark = iota
	// Data came from outside: parsed JSON, a response, a message.
	Data
	// Request is data that a request brought.
	Request
	// Env and Config are the setting named Key.
	Env
	Config
	// Quoted was made safe for SQL by a library.
	Quoted
)

// Value is what the evaluator knows of an expression. It is never nil, and never changed once returned.
type Value struct {
	Kind Kind
	Mark Mark
	// Ambient is set on an External whose origin starts at a name that nothing imports.
	Ambient bool
	// cut is the bound, if any, that cut short this value or one that it was made from.
	cut  bound
	size int32

	Text  string
	At    fact.Place
	Items []*Value
	// Node is the definition of a Func, Class or Instance, and else the expression that made the value.
	Node fact.Node
	// Frame holds the arguments that were known where Node was evaluated.
	Frame *Frame
	// From is what the value was reached from: a member's object, a result's callee, an element's collection.
	// So r.Group("/a").GET leads by From to the call of Group, then to the member Group, then to r.
	From *Value

	// Use is the outermost name, member or call whose whole value this is; none if the value is written in place.
	Use fact.Node
	// Definition is what Use itself refers to.
	Definition fact.Node
	// Symbol is the module- or class-level Var, or the entry of one, that holds this whole value.
	Symbol fact.Node
	// Param is the parameter that the value is, or derives from, when no frame gives its argument.
	Param fact.Node

	trail *trail
	*Detail
}

// Detail holds the fields that few values have. It is never nil.
type Detail struct {
	// Key is the name of an Env or Config value, as far as it is known; Default is its fallback, or nil.
	Key     string
	Default *Value
	// Type is the declared type that the value's origin or class came from.
	Type fact.Node
	// Made is the call that constructed an Instance, if known.
	Made fact.Node
	// Splice is the expression by which a hole entered its Text.
	Splice fact.Node

	module *project.Module
	// stored holds the assignments to entries of a Map.
	stored []fact.Node
}

var (
	noDetail = &Detail{}
	nothing  = &Value{Detail: noDetail}
)

func (a *arena) newValue(kind Kind, node fact.Node) *Value {
	v := a.blank()
	v.Kind, v.Node, v.Detail = kind, node, noDetail
	return v
}

// inFrame makes a value whose parts are evaluated later, with the arguments that are known now.
func (a *arena) inFrame(kind Kind, node fact.Node, frame *Frame) *Value {
	v := a.newValue(kind, node)
	v.Frame = frame
	return v
}

// external makes a value that comes from a library.
func (a *arena) external(origin string, node fact.Node) *Value {
	v := a.newValue(External, node)
	v.Text = origin
	return v
}

func (a *arena) literal(text string, at fact.Place, node fact.Node) *Value {
	v := a.newValue(Literal, node)
	v.Text, v.At = text, at
	return v
}

func (a *arena) copy(v *Value) *Value {
	c := a.blank()
	*c = *v
	return c
}

// detailed returns a copy of v whose Detail may be changed.
func (a *arena) detailed(v *Value) *Value {
	c := a.copy(v)
	c.Detail = a.detail(*v.Detail)
	return c
}

// derive makes the value that is reached from v by a member, index or call that nothing more is known of.
func (a *arena) derive(v *Value, node fact.Node, frame *Frame) *Value {
	d := a.newValue(Unknown, node)
	d.Mark, d.cut, d.Frame, d.From, d.Param = v.Mark, v.cut, frame, v, v.Param
	if v.Kind == External {
		d.Kind, d.Text, d.Ambient = External, v.Text, v.Ambient
	}
	if v.Key != "" {
		d.Detail = &Detail{Key: v.Key}
	}
	return d
}

// IsText tells whether v is known to be text, constant or not.
func (v *Value) IsText() bool {
	for option := range v.Options() {
		if option.Kind == Literal || option.Kind == Text {
			return true
		}
	}
	return false
}

// Options yields the items of a Choice, or else v itself.
func (v *Value) Options() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		if v.Kind != Choice {
			yield(v)
			return
		}
		for _, item := range v.Items {
			if !yield(item) {
				return
			}
		}
	}
}

// Chain yields v, then what it was reached From, and so on.
func (v *Value) Chain() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for link := v; link != nil && yield(link); {
			link = link.From
		}
	}
}

// Root returns the start of v's Chain: the class User, for User.objects.filter(x).
func (v *Value) Root() *Value {
	for v.From != nil {
		v = v.From
	}
	return v
}

// choose makes the flat Choice among values, without nulls or repeats. One Unknown stands for the options beyond
// the bound.
func (a *arena) choose(node fact.Node, values ...*Value) *Value {
	return a.chosenFrom(a.flatten(node, values), values)
}

func (a *arena) flatten(node fact.Node, values []*Value) *Value {
	var items []*Value
	null, cut := nothing, noBound
	for _, value := range values {
		cut = max(cut, value.cut)
		for option := range value.Options() {
			switch {
			case option.Kind == Null:
				null = option
			case len(items) == optionsBound.max():
				items[len(items)-1], cut = a.newValue(Unknown, node), optionsBound
			case !holdsAlike(items, option):
				items = append(items, a.inherit(option, value))
			}
		}
	}
	v := null
	if len(items) == 1 {
		v = items[0]
	} else if len(items) > 1 {
		v = a.group(Choice, node, items...)
	}
	if v.cut != cut {
		v = a.copy(v)
		v.cut = cut
	}
	return v
}

// inherit passes to an option the reference that its choice was reached by.
func (a *arena) inherit(option, choice *Value) *Value {
	if option == choice || !choice.Symbol.OK() || option.Symbol.OK() {
		return option
	}
	option = a.copy(option)
	option.Use, option.Symbol = choice.Use, choice.Symbol
	return option
}

func holdsAlike(items []*Value, v *Value) bool {
	for _, item := range items {
		switch {
		case item.Kind != v.Kind || item.Mark != v.Mark:
		case v.Kind == External && v.Mark == Unmarked:
			// q = q.filter(...) in each of many branches would otherwise double the options each time.
			if item.Root().Node == v.Root().Node && item.Root().Text == v.Root().Text {
				return true
			}
		case v.Kind == Unknown:
			if item.Param == v.Param && item.Key == v.Key {
				return true
			}
		case v.Kind == Text && item.Frame != v.Frame:
		case item.Node == v.Node && item.Text == v.Text && item.module == v.module && item.Made == v.Made:
			return true
		}
	}
	return false
}

func (a *arena) group(kind Kind, node fact.Node, items ...*Value) *Value {
	v := a.newValue(kind, node)
	v.Items = items
	for _, item := range items {
		v.size, v.cut = min(v.size+item.size+1, maxSize), max(v.cut, item.cut)
	}
	if v.size == maxSize {
		v.Kind, v.Items = Unknown, nil
	}
	return v
}
