package resolve

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// lineage is a class with its ancestors, nearest first.
type lineage struct {
	classes []fact.Node
	outside []*Value
}

func (e *Evaluator) lineageOf(class fact.Node) *lineage {
	if !class.OK() {
		return &lineage{}
	}
	if known := e.classes[class]; known != nil {
		return known
	}
	if e.classes == nil {
		e.classes = map[fact.Node]*lineage{}
	}
	l := &lineage{classes: e.parts(class)}
	e.classes[class] = l
	for i := 0; i < len(l.classes) && e.Allows(ancestorsLimit, i+1, class.At()); i++ {
		for _, base := range e.Bases(l.classes[i]) {
			switch {
			case base.Kind == External:
				l.outside = append(l.outside, base)
			case (base.Kind == Class || base.Kind == Instance) && !slices.Contains(l.classes, base.Node):
				l.classes = append(l.classes, e.parts(base.Node)...)
			}
		}
	}
	return l
}

// parts returns a class with its other definitions, where it is reopened or partial.
func (e *Evaluator) parts(class fact.Node) []fact.Node {
	parts := []fact.Node{class}
	if !class.Traits().OpenClasses {
		return parts
	}
	module := e.Projects.ModuleOf(class.File())
	if module == nil {
		return parts
	}
	var path []string
	for n := class; n.Kind() == fact.Class; n = scopeOf(n) {
		path = append(path, n.Name())
	}
	found := e.namesOf(module, path[len(path)-1]).definitions[path[len(path)-1]]
	for _, name := range slices.Backward(path[:len(path)-1]) {
		var inner []fact.Node
		for _, holder := range found {
			u := e.unit(holder)
			inner = append(inner, u.scopes().find(holder, name, u.libraries)...)
		}
		found = inner
	}
	own := e.projectOf(class)
	for _, n := range found {
		if n != class && n.Kind() == fact.Class && e.projectOf(n) == own {
			parts = append(parts, n)
		}
	}
	return parts
}

// Bases returns what a class directly extends, implements, embeds or includes.
func (e *Evaluator) Bases(class fact.Node) []*Value {
	var bases []*Value
	for base := range class.Kids(fact.Base) {
		if base.Kind() != fact.Pair {
			bases = slices.AppendSeq(bases, e.Eval(base).Options())
		}
	}
	if class.Traits().Builtins[fact.MixesIn] == "" {
		return bases
	}
	for call := range class.Kids(fact.Body) {
		if call.Calls(fact.MixesIn) {
			bases = append(bases, e.arguments(call, nil, 0)...)
		}
	}
	return bases
}

// Ancestors returns a class and the repository's classes that it derives from, nearest first, and the External
// bases at which that line leaves the repository.
func (e *Evaluator) Ancestors(class fact.Node) (own []fact.Node, outside []*Value) {
	l := e.lineageOf(class)
	return l.classes, l.outside
}

// Extends tells whether a class derives from a library's class whose origin fits one of the patterns.
func (e *Evaluator) Extends(class fact.Node, patterns ...string) bool {
	for _, base := range e.lineageOf(class).outside {
		if base.Is(patterns...) {
			return true
		}
	}
	return false
}

// Is tells whether v is External with an origin that fits one of the patterns, written whole: "django.*.Model".
func (v *Value) Is(patterns ...string) bool {
	for option := range v.Options() {
		for _, pattern := range patterns {
			if option.Kind == External && catalog.Matches(pattern, option.Text) {
				return true
			}
		}
	}
	return false
}

// ClassOf returns the class that a method, or a node inside it, belongs to.
func (e *Evaluator) ClassOf(n fact.Node) fact.Node {
	for ; n.OK(); n = n.Parent() {
		if n.Kind() == fact.Class {
			return n
		}
		if isMethodOutsideClass(n) {
			if owner := e.Eval(n.Kid(fact.Owner)); owner.Kind == Instance {
				return owner.Node
			}
			break
		}
	}
	return fact.Node{}
}

func (e *Evaluator) self(n fact.Node, frame *Frame) *Value {
	for holder := n.Parent(); holder.OK(); holder = holder.Parent() {
		switch {
		case holder.Kind() == fact.Class && n.Name() == "super":
			if bases := e.Bases(holder); len(bases) > 0 {
				return bases[0]
			}
			return e.newValue(Unknown, n)
		case holder.Kind() == fact.Class:
			return e.selfOf(holder, frame)
		case isMethodOutsideClass(holder):
			if bound := frame.of(holder); bound != nil && bound.self != nil && bound.self.Kind != Class {
				return bound.self
			}
			return e.Eval(holder.Kid(fact.Owner))
		case holder.Kind() == fact.Map && isMethodOfMap(n.Enclosing(fact.Func), holder):
			return e.In(frame, holder)
		}
	}
	return e.newValue(Unknown, n)
}

// isMethodOfMap tells a function in an object literal that stands in no class.
func isMethodOfMap(function, m fact.Node) bool {
	return function.Parent().Parent() == m && !m.Enclosing(fact.Class).OK()
}

// selfOf returns the object that a method of a class runs on: the one that a frame knows, or else any.
func (e *Evaluator) selfOf(class fact.Node, frame *Frame) *Value {
	for f := frame; f != nil; f = f.outer {
		if f.self != nil && scopeOf(f.Func) == class && (f.self.Kind == Instance || f.self.Kind == Class) {
			return f.self
		}
	}
	return e.newValue(Instance, class)
}

func (e *Evaluator) classMember(object *Value, name string, at fact.Node, frame *Frame) *Value {
	if v := e.ownMember(object, name, at, frame); v != nil {
		return v
	}
	if given := object.Made.Entry(name); given.OK() {
		return e.In(object.Frame, given)
	}
	var options []*Value
	for _, base := range e.lineageOf(object.Node).outside {
		v := e.derive(object, at, frame)
		v.Kind, v.Text, v.Ambient = External, extendOrigin(base.Text, name), base.Ambient
		options = append(options, v)
	}
	switch len(options) {
	case 0:
		return nil
	case 1:
		return options[0]
	}
	return e.group(Choice, at, options...)
}

// ownMember returns a member that the repository defines on a class or its ancestors, or nil.
func (e *Evaluator) ownMember(object *Value, name string, at fact.Node, frame *Frame) *Value {
	for _, class := range e.lineageOf(object.Node).classes {
		definitions, changes := e.membersNamed(class, name, at)
		switch {
		case len(definitions) > 0 && definitions[len(definitions)-1].Kind() == fact.Func:
			method := e.overload(definitions, at)
			v := e.referred(e.Eval(method), at, method)
			v.From = object
			if isProperty(method) {
				return e.referred(e.result(v, at, nil), at, method)
			}
			return v
		case len(definitions) > 0 && definitions[0].Kind() != fact.Var:
			return e.referred(e.Eval(definitions[0]), at, definitions[0])
		case len(definitions)+len(changes) > 0:
			return e.field(object, class, definitions, changes, at, frame)
		}
	}
	return nil
}

// isProperty tells a method that is read like a field.
func isProperty(method fact.Node) bool {
	for annotation := range method.Kids(fact.Annotation) {
		if annotation.Calls(fact.MakesProperty) {
			return true
		}
	}
	return false
}

// membersNamed returns what one class defines under a name, and the assignments to that field.
func (e *Evaluator) membersNamed(class fact.Node, name string, at fact.Node) (definitions, changes []fact.Node) {
	u := e.unit(class)
	wantsMethod := at.Role() == fact.Callee && u.traits.SeparateMethods
	definitions = slices.DeleteFunc(u.scopes().find(class, name, u.libraries), func(n fact.Node) bool {
		isMethod := n.Kind() == fact.Func
		return isChange(n) || isMethod && n.Has(fact.New) || wantsMethod && n.Kind() == fact.Var ||
			isMethod && u.traits.OnlyMethodsAreCalled && at.Role() != fact.Callee && !at.Has(fact.Static)
	})
	for _, method := range e.methodsOutside(class) {
		if method.Name() == name && (len(definitions) == 0 || at.Role() == fact.Callee) {
			return []fact.Node{method}, nil
		}
	}
	if wantsMethod {
		return definitions, nil
	}
	changes = u.scopes().find(class, fieldMark+name, u.libraries)
	if len(definitions) == 0 && u.traits.ImplicitSelf {
		// With no such field, a bare name that is assigned is a local.
		isBare := func(n fact.Node) bool { return changed(n, u.libraries).Kind() == fact.Name }
		changes = slices.DeleteFunc(changes, isBare)
	}
	if len(definitions) > 0 && !u.traits.ImplicitSelf {
		for _, n := range u.scopes().find(u.file.Root(), fieldMark+name, u.libraries) {
			if e.ClassOf(n) == class {
				changes = append(changes, n)
			}
		}
	}
	return definitions, changes
}

func (e *Evaluator) methodsOutside(class fact.Node) []fact.Node {
	traits := class.Traits()
	if !traits.MethodsOutside {
		return nil
	}
	module := e.Projects.ModuleOf(class.File())
	if module == nil {
		return nil
	}
	own := e.namesOf(module, class.Name()).methods[class.Name()]
	if !traits.MethodsAnywhere {
		return own
	}
	return append(slices.Clip(own), e.strayMethods(class.Name())...)
}

// Methods returns the functions that a class itself defines.
func (e *Evaluator) Methods(class fact.Node) []fact.Node {
	var methods []fact.Node
	for n := range class.Kids(fact.Body) {
		if n.Kind() == fact.Func {
			methods = append(methods, n)
		}
	}
	return append(methods, e.methodsOutside(class)...)
}

// field returns every value that a field is given.
func (e *Evaluator) field(
	object *Value, class fact.Node, definitions, changes []fact.Node, at fact.Node, around *Frame,
) *Value {
	var definition fact.Node
	var v *Value
	if len(definitions) > 0 {
		definition = definitions[len(definitions)-1]
		if definition.Kid(fact.Value).OK() {
			v = e.Eval(definition)
		}
	}
	if given := GivenFor(definition, object.Made); given.OK() {
		v = e.In(object.Frame, given)
	} else if v == nil && !object.Made.OK() {
		v = e.fromLiterals(class, definition, around)
	}
	for _, change := range changes[:min(len(changes), fieldChangesBound.max())] {
		function := change.Enclosing(fact.Func)
		frame := cmp.Or(e.constructorFrame(object, function), around.of(function))
		if appends(change) {
			v = e.appended(v, change, Repeat, frame)
		} else {
			v = e.apply(v, change, at, frame)
		}
	}
	isConstant := len(changes) == 0 && definition.Kid(fact.Value).OK()
	if !isConstant {
		v = e.copy(e.annotated(definition, e.typed(e.orUnknown(v, at), definition.Kid(fact.Declared))))
		v.Use, v.Definition = at, definition
		if !definition.OK() {
			v.Definition = changes[0]
		}
	} else {
		v = e.referred(v, at, definition)
	}
	if v.Kind == Unknown && v.Mark == Unmarked {
		v.Mark = object.Mark
		// The calls that pass the object say which construction is meant.
		isConstructed := v.Param.Parent().Has(fact.New)
		if object.Param.OK() && (!v.Param.OK() || isConstructed && len(e.Callers(object.Param.Parent())) > 0) {
			v.Param = object.Param
		}
	}
	return fieldChangesBound.check(len(changes), v)
}

// GivenFor returns what a construction gives a field: by its name, or in a struct literal by its position.
func GivenFor(field, made fact.Node) fact.Node {
	if given := made.Entry(field.Name()); given.OK() || !made.OK() || !made.Traits().PositionalFields {
		return given
	}
	return made.Arg(slices.Index(slices.Collect(field.Parent().Kids(fact.Body)), field))
}

// fromLiterals returns what the struct literals of a type's own module give one field, or nil.
func (e *Evaluator) fromLiterals(class, field fact.Node, around *Frame) *Value {
	module := e.Projects.ModuleOf(class.File())
	if module == nil || !field.OK() {
		return nil
	}
	literals := e.namesOf(module, class.Name()).literals[class.Name()]
	var options []*Value
	for _, made := range literals[:min(len(literals), fieldChangesBound.max())] {
		if given := made.Entry(field.Name()); given.OK() {
			options = append(options, e.In(around.of(given.Enclosing(fact.Func)), given))
		}
	}
	if len(options) == 0 {
		return nil
	}
	// Other packages and decoders can fill a field that they can see.
	isExported := field.Name()[0] >= 'A' && field.Name()[0] <= 'Z'
	if isExported && !slices.ContainsFunc(options, func(v *Value) bool { return !v.IsText() }) {
		options = append(options, e.newValue(Unknown, field))
	}
	return fieldChangesBound.check(len(literals), e.choose(field, options...))
}

// constructorFrame binds a constructor's parameters to the arguments that made an instance, or that its subclass
// passes up, if these are known.
func (e *Evaluator) constructorFrame(object *Value, function fact.Node) *Frame {
	if !function.Has(fact.New) {
		return nil
	}
	call, caller := object.Made, object.Frame
	for _, class := range e.lineageOf(object.Node).classes {
		if class == scopeOf(function) && call.OK() {
			return e.frame(function, call, caller, nil, nil)
		} else if class == scopeOf(function) {
			break
		}
		if constructors := e.constructors(class); len(constructors) > 0 {
			own := e.overload(constructors, call.Kid(fact.Callee))
			if call.OK() {
				caller = e.frame(own, call, caller, nil, nil)
			}
			call = superCall(own)
		}
	}
	return nil
}

func (e *Evaluator) constructors(class fact.Node) []fact.Node {
	return slices.DeleteFunc(e.Methods(class), func(method fact.Node) bool { return !method.Has(fact.New) })
}

func superCall(constructor fact.Node) fact.Node {
	for call := range constructor.Below(fact.Call) {
		if isSuperCall(call) {
			return call
		}
	}
	return fact.Node{}
}

// isSuperCall tells the call by which a constructor runs that of its base class: super(x), or super().__init__(x).
func isSuperCall(call fact.Node) bool {
	callee := call.Kid(fact.Callee)
	if object := callee.Kid(fact.Object); object.Kind() == fact.Self {
		if function := call.Enclosing(fact.Func); function.Has(fact.New) && function.Name() == callee.Name() {
			callee = object
		}
	}
	return callee.Kind() == fact.Self && callee.Name() == "super"
}
