package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Passed returns what the calls of a function pass for one of its parameters, however many calls there are. Each
// argument is evaluated where it stands, with nothing known of the parameters there. To keep apart what one call
// passes for several parameters, use Outward.
func (e *Evaluator) Passed(param fact.Node) []*Value {
	function := param.Parent()
	var values []*Value
	for _, call := range e.neededCallers(function) {
		switch arg := ArgumentFor(param, call); {
		case param.Has(fact.Rest):
			values = append(values, e.restArguments(param, e.frame(function, call, nil, nil, nil)))
		case param.Has(fact.Keys), call.Has(fact.Markup) && function.Kid(fact.Parameter) == param:
			// The parameter gathers the call's named arguments, or the element's attributes.
			values = append(values, &Value{Node: call, Detail: &Detail{Made: call}})
		case arg.OK():
			values = append(values, e.Eval(arg))
		}
	}
	return values
}

// Render is a place that renders or includes a template. It is a call, whose arguments are the template's variables.
type Render struct {
	At       fact.Node
	Bindings []Binding
	// Contexts are maps whose entries are variables.
	Contexts []fact.Node
	// SharesScope is set when the template also sees the variables that are visible At the place.
	SharesScope bool
	// Self is the class whose fields the template sees as its own.
	Self fact.Node
}

// Binding gives a variable of a template its value: that of an expression, or of a variable at the place that renders.
type Binding struct {
	// Name is without a sigil.
	Name     string
	Value    fact.Node
	Variable string
	// Each is set when the template is rendered once for each element of the value.
	Each bool
}

// callers answers what is given from outside: to a function by its calls, and to a template by what renders it.
type callers struct {
	e       *Evaluator
	renders func(*fact.File) []Render
	known   map[*trail][]*Value
	// elements keeps each element's trail the same, so that a list which a function passes to itself ends the search.
	elements map[elementKey]*Value
}

type elementKey struct {
	container *Value
	at        fact.Node
}

// give returns the values that callers put at one step: for a parameter or a template's variable, the arguments; for
// an entry or element of one, that part of the arguments.
func (c *callers) give(step *trail) []*Value {
	e, n := c.e, step.node
	var values []*Value
	switch {
	case step.collection != nil:
		for _, container := range c.containers(step.collection) {
			values = append(values, c.elementOf(container, n))
		}
	case n.Kind() == fact.Param:
		if step.frame.of(n.Parent()) == nil && isOpaque(step.inner) {
			return e.Passed(n)
		}
	case isTemplateVariable(n, step.inner):
		return c.bound(n.File(), n.Name(), n.Kind() == fact.Member, map[*fact.File]bool{})
	case n.Kind() == fact.Member, n.Kind() == fact.Index:
		name := n.Name()
		if n.Kind() == fact.Index {
			name, _ = e.In(step.frame, n.Kid(fact.Key)).Constant()
		}
		if name == "" {
			return nil
		}
		for _, container := range c.containers(e.In(step.frame, n.Kid(fact.Object))) {
			values = append(values, c.entryOf(container, name))
		}
	}
	return values
}

// isOpaque tells a parameter whose declared type, if it has one, leaves room for what callers know.
func isOpaque(param *Value) bool { return param.Kind != Number && !param.IsText() }

func (c *callers) elementOf(container *Value, at fact.Node) *Value {
	key := elementKey{container, at}
	switch {
	case container.Kind != List && container.Kind != Map:
		return nothing
	case c.elements[key] != nil:
	case positionAt(at) != AnyPosition && container.Kind == List:
		c.elements[key] = c.e.indexed(container, c.e.Eval(at.Kid(fact.Key)), at, nil)
	default:
		c.elements[key] = c.e.element(container, at, false)
	}
	return c.elements[key]
}

func (c *callers) entryOf(container *Value, name string) *Value {
	switch container.Kind {
	case Map, Instance:
		return c.e.Member(container, name)
	case Unknown:
		return c.e.Eval(container.Made.Entry(name))
	}
	return nothing
}

// containers returns the lists, maps and objects that callers give for a value.
func (c *callers) containers(v *Value) []*Value {
	step := v.trail
	if step == nil || v.Kind == External && !v.Ambient || !isOpaque(v) {
		return nil
	}
	if known, ok := c.known[step]; ok {
		return known
	}
	c.known[step] = nil
	var found []*Value
	add := func(containers ...*Value) {
		for _, container := range containers {
			isSame := func(other *Value) bool { return other.Node == container.Node && other.Made == container.Made }
			if isContainer(container) && !slices.ContainsFunc(found, isSame) {
				found = append(found, container)
			}
		}
	}
	for _, option := range step.options {
		add(c.containers(option)...)
	}
	if step.inner != nil {
		add(c.containers(step.inner)...)
		for _, given := range c.give(step) {
			add(slices.Collect(given.Options())...)
			add(c.containers(given)...)
		}
	}
	c.known[step] = found
	return found
}

func isContainer(v *Value) bool { return v.Kind == List || v.Kind == Map || v.Made.OK() }

// isTemplateVariable tells a name that a template does not define itself: user, $user or @user.
func isTemplateVariable(n fact.Node, v *Value) bool {
	if !n.OK() || n.File().Language != fact.Template {
		return false
	}
	isField := n.Kind() == fact.Member && n.Kid(fact.Object).Kind() == fact.Self
	return n.Kind() == fact.Name && !v.Definition.OK() || isField
}

// bound returns what the renderers of a template give one of its variables, or one of the fields that it sees.
func (c *callers) bound(template *fact.File, name string, isField bool, seen map[*fact.File]bool) []*Value {
	if c.renders == nil || seen[template] {
		return nil
	}
	seen[template] = true
	var values []*Value
	for _, render := range c.renders(template) {
		isIncluded := render.At.File().Language == fact.Template
		switch {
		case isField && render.Self.OK():
			values = append(values, c.e.Member(c.e.newValue(Instance, render.Self), "@"+name))
		case isField && isIncluded:
			values = append(values, c.bound(render.At.File(), name, true, seen)...)
		case !isField:
			given := c.given(render, strings.TrimPrefix(name, "$"))
			if len(given) == 0 && render.SharesScope {
				if v := c.e.lookUp(name, render.At, nil); v.Definition.OK() {
					given = []*Value{v}
				} else if isIncluded {
					given = c.bound(render.At.File(), name, false, seen)
				}
			}
			values = append(values, given...)
		}
	}
	return values
}

// given returns what one place passes under a name.
func (c *callers) given(render Render, name string) []*Value {
	e := c.e
	var values []*Value
	for _, binding := range render.Bindings {
		if binding.Name != name {
			continue
		}
		v := e.Eval(binding.Value)
		if binding.Variable != "" {
			v = e.lookUp(binding.Variable, render.At, nil)
		}
		if binding.Each {
			v = e.element(v, render.At, false)
		}
		values = append(values, v)
	}
	for _, context := range render.Contexts {
		v := e.Eval(context)
		for _, m := range slices.AppendSeq(slices.Clone(c.containers(v)), v.Options()) {
			if entry := c.entryOf(m, name); entry.trail != nil || isContainer(entry) {
				values = append(values, entry)
			}
		}
	}
	return values
}
