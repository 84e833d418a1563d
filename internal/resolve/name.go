package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

func (e *Evaluator) name(n fact.Node, frame *Frame) *Value {
	v := e.lookUp(n.Name(), n, frame)
	if v.Ambient && n.Role() == fact.Callee && n.Traits().ImplicitReceivers {
		v = cmp.Or(e.onImplicitReceiver(n, frame), v)
	}
	return e.described(n, v, frame)
}

// onImplicitReceiver reads the bare call in client.apply { connect() } as one of the library's object, or gives nil.
func (e *Evaluator) onImplicitReceiver(callee fact.Node, frame *Frame) *Value {
	scope := callee.Enclosing(fact.Func).Parent()
	isStatement := callee.Parent().Role() == fact.Body || callee.Parent().Parent().Kind() == fact.Return
	if name := scope.CallName(); name != "apply" && name != "run" || !isStatement {
		return nil
	}
	if receiver := e.In(frame, scope.Receiver()); receiver.Kind == External && !receiver.Ambient {
		v := e.external(receiver.Text+"."+callee.Name(), callee)
		v.From = receiver
		return v
	}
	return nil
}

// lookUp finds what a name means at a node: in the scopes around it, its module, the modules that it can see, or
// else outside the repository.
func (e *Evaluator) lookUp(name string, at fact.Node, frame *Frame) *Value {
	if e.totalSteps >= maxTotalSteps {
		return e.newValue(Unknown, at)
	}
	u := e.unit(at)
	var changes []fact.Node
	for scope, inner := scopeOf(at), at; scope.OK(); scope, inner = scopeOf(scope), scope {
		if scope.Kind() == fact.Class {
			if v := e.inClass(scope, inner, name, at, frame); v != nil {
				return v
			}
			continue
		}
		nodes := e.visible(scope, name, at)
		changes = append(nodes, changes...)
		if slices.ContainsFunc(nodes, func(n fact.Node) bool { return !isChange(n) }) {
			if scope.Kind() == fact.Root {
				frame = frame.forGlobal(nodes)
			}
			return e.fold(changes, at, frame)
		}
	}
	if key := (fileName{u.file, name}); !e.absent[key] {
		if v := e.inModules(name, at); v != nil {
			return v
		}
		if e.absent == nil {
			e.absent = map[fileName]bool{}
		}
		e.absent[key] = e.steps <= stepsLimit.Max
	}
	return e.ambient(name, at)
}

// ambient makes the value of a name that nothing defines or imports.
func (a *arena) ambient(name string, at fact.Node) *Value {
	v := a.external(name, at)
	v.Ambient = true
	return v
}

// visible returns the definitions and changes of a name in one scope that can reach a node.
func (e *Evaluator) visible(scope fact.Node, name string, at fact.Node) []fact.Node {
	u := e.unit(at)
	nodes := u.scopes().find(scope, name, u.libraries)
	if len(nodes) == 0 {
		return nil
	}
	e.charge(at, len(nodes))
	runsLater := scopeOf(at) != scope
	wantsMethod := at.Role() == fact.Callee && u.traits.SeparateMethods
	return slices.DeleteFunc(nodes, func(n fact.Node) bool {
		switch n.Kind() {
		case fact.Func:
			// In Rust's rocket::build(), a function named rocket is not meant.
			return at.Role() == fact.Object && at.Parent().Has(fact.Static) && u.traits.PathsSkipFunctions
		case fact.Class:
			return false
		case fact.Assign, fact.Call:
			if scopeOf(n) == scopeOf(at) {
				return !n.Before(at)
			}
		case fact.Import:
			// A re-export makes no local name.
			return n.Has(fact.Exported) && u.traits.ExplicitExports
		case fact.Param:
			return wantsMethod && u.traits.OnlyMethodsAreCalled || at.Kind() == fact.Type || n.Contains(at)
		case fact.Var:
			if n.Has(fact.Synthetic) && n.Has(fact.Exported) || wantsMethod && u.traits.OnlyMethodsAreCalled {
				return true
			}
			if block := n.Parent(); u.traits.BlockScoped && block != scope && !block.Contains(at) {
				return true
			}
			hoisted := scope.Kind() == fact.Root && u.traits.BlockScoped && n.Has(fact.Const) && !n.Contains(at)
			if hoisted || u.traits.UnorderedGlobals && scope.Kind() == fact.Root {
				return false
			}
		}
		// The variables of a comprehension, or of an arm used as a value, may stand after the item that uses them.
		holder := n.Parent()
		isExpression := holder.Kind() == fact.List || holder.Kind() == fact.Choice
		isAhead := isExpression && holder.Contains(at) && !n.Contains(at)
		return !runsLater && !n.Before(at) && !isAhead
	})
}

// inClass looks for a name among the members of a class around a node. inner is the scope just inside the class.
func (e *Evaluator) inClass(class, inner fact.Node, name string, at fact.Node, frame *Frame) *Value {
	u := e.unit(at)
	if at.Role() == fact.Base && at.Parent() == class {
		return nil
	}
	if !u.traits.ImplicitSelf && !class.Has(fact.Namespace) {
		if nodes := e.visible(class, name, at); inner == at && len(nodes) > 0 && u.traits.ClassBodyScope {
			return e.fold(nodes, at, nil)
		}
		return nil
	}
	if at.Kind() == fact.Type {
		// In C# a property may share the name of its type.
		for _, part := range e.parts(class) {
			for _, n := range e.unit(part).scopes().find(part, name, u.libraries) {
				if n.Kind() == fact.Class || n.Kind() == fact.Import {
					return e.referred(e.Eval(n), at, n)
				}
			}
		}
		return nil
	}
	return e.ownMember(e.selfOf(class, frame), name, at, frame)
}

func (e *Evaluator) inModules(name string, at fact.Node) *Value {
	file := at.File()
	for _, module := range e.Projects.Visible(file) {
		if v := e.inModule(module, name, at, nil); v != nil {
			return v
		}
	}
	for _, wildcard := range e.unit(at).scopes().wildcards {
		if at.Traits().ExplicitExports {
			break
		}
		if v := e.throughWildcard(wildcard, name, at, nil); v != nil {
			return v
		}
	}
	if module := e.findModule(topicRoot, file, name); module != nil {
		return e.moduleValue(module, at)
	}
	return e.throughGlobalImports(name, at)
}

// throughGlobalImports follows C#'s `global using`, which any file of the project may hold.
func (e *Evaluator) throughGlobalImports(name string, at fact.Node) *Value {
	if !at.Traits().ProjectImports {
		return nil
	}
	for _, wildcard := range e.globalImports(e.projectOf(at).Dir) {
		if wildcard.Name() == name {
			return e.referred(e.Eval(wildcard), at, wildcard)
		}
		if wildcard.Name() != "*" {
			continue
		}
		if v := e.throughWildcard(wildcard, name, at, nil); v != nil {
			return v
		}
	}
	return nil
}

func (e *Evaluator) throughWildcard(wildcard fact.Node, name string, at fact.Node, seen visited) *Value {
	switch source := e.Eval(wildcard); source.Kind {
	case Module:
		return e.inModule(source.module, name, at, seen)
	case Class:
		return e.ownMember(source, name, at, nil)
	}
	return nil
}

type visited map[*project.Module]bool

// inModule returns a top-level name of a module, or nil. seen holds the modules whose wildcards this search has
// followed already, since they may form a cycle; it is nil at the start.
func (e *Evaluator) inModule(module *project.Module, name string, at fact.Node, seen visited) *Value {
	names := e.namesOf(module, name)
	if nodes := names.definitions[name]; len(nodes) > 0 && !e.isUnderWay(nodes[len(nodes)-1]) {
		return e.topLevel(nodes, at)
	} else if len(nodes) > 0 && nodes[0].Kind() == fact.Var {
		return e.cycle(nodes[0])
	}
	if len(names.wildcards) == 0 || seen[module] {
		return nil
	}
	if seen == nil {
		seen = visited{}
	}
	seen[module] = true
	for _, wildcard := range names.wildcards {
		if !e.step(at) {
			break
		}
		if v := e.throughWildcard(wildcard, name, at, seen); v != nil {
			return v
		}
	}
	return nil
}

func (e *Evaluator) isUnderWay(definition fact.Node) bool {
	slot := e.slot(definition, nil)
	return e.memo.entries[slot].value == underWay
}

// topLevel evaluates a module's definitions of one name, with what the defining file then does to it.
func (e *Evaluator) topLevel(nodes []fact.Node, at fact.Node) *Value {
	last := nodes[len(nodes)-1]
	if last.Kind() != fact.Var || last.Has(fact.Synthetic) {
		if last.Kind() == fact.Class {
			last = nodes[0]
		}
		return e.fold(append(overloads(nodes, last), last), at, nil)
	}
	u := e.unit(last)
	return e.fold(u.scopes().find(last.File().Root(), last.Name(), u.libraries), at, nil)
}

func overloads(nodes []fact.Node, last fact.Node) []fact.Node {
	if last.Kind() != fact.Func {
		return nil
	}
	isOther := func(n fact.Node) bool { return n.Kind() != fact.Func }
	return slices.DeleteFunc(slices.Clone(nodes[:len(nodes)-1]), isOther)
}

func (a *arena) moduleValue(module *project.Module, at fact.Node) *Value {
	v := a.newValue(Module, at)
	v.Detail = a.detail(Detail{module: module})
	return v
}

// ModuleValue returns the module that a file belongs to.
func (e *Evaluator) ModuleValue(file *fact.File) *Value {
	if module := e.Projects.ModuleOf(file); module != nil {
		return e.moduleValue(module, file.Root())
	}
	return nothing
}

// Import returns the module that a source names, as seen from a node: a Module, or else an External.
func (e *Evaluator) Import(source string, at fact.Node) *Value {
	if module := e.findModule(topicImport, at.File(), source); module != nil {
		return e.moduleValue(module, at)
	}
	// `import static a.b.C.d` and `use crate::E::*` name a class where a module would stand.
	if cut := strings.LastIndexByte(source, '.'); cut > 0 && at.Traits().ImportsFromClasses {
		if holder := e.Import(source[:cut], at); holder.Kind == Module || holder.Kind == Class {
			if v := e.member(holder, source[cut+1:], at, nil); v.Kind == Class || v.Kind == Module {
				return v
			}
		}
	}
	return e.external(catalog.Origin(source), at)
}

func (e *Evaluator) imported(n fact.Node) *Value {
	source, member := n.Kid(fact.Source).Name(), n.Kid(fact.Value)
	module := e.Import(source, n)
	switch {
	case !member.OK():
		return module
	case member.Name() == "default" && module.Kind == External:
		return module
	case source == "":
		return e.ambient(member.Name(), n)
	}
	v := e.member(module, member.Name(), n, nil)
	switch {
	case v.Kind == Unknown && !v.Definition.OK() && member.Name() == "default":
		return e.required(module, n)
	case v.Kind == Unknown && !v.Definition.OK() && module.Kind == Module && !n.Traits().ExplicitExports:
		// The repository shares a namespace with a library: org.acme holds only some of org.acme.Client's neighbours.
		return e.external(catalog.Origin(source)+"."+member.Name(), n)
	}
	return v
}

// required is what require() gives for a module: its module.exports, if it sets that.
func (e *Evaluator) required(module *Value, at fact.Node) *Value {
	if module.Kind == Module {
		if v := e.inModule(module.module, "module.exports", at, visited{module.module: true}); v != nil {
			return v
		}
	}
	return module
}

func (e *Evaluator) moduleMember(module *Value, name string, at fact.Node, frame *Frame) *Value {
	if v := e.inModule(module.module, name, at, nil); v != nil {
		return v
	}
	if child := e.childModule(module.module, name); child != nil {
		return e.moduleValue(child, at)
	}
	if exports := e.required(module, at); exports.Kind != Module && name != "default" {
		return e.member(exports, name, at, frame)
	}
	return e.newValue(Unknown, at)
}

// referred returns v as reached through a reference to a definition.
func (a *arena) referred(v *Value, reference, definition fact.Node) *Value {
	v = a.copy(v)
	switch definition.Kind() {
	case fact.Import:
		// The reference is to what was imported.
		v.Use = reference
		return v
	case fact.Param:
		// An argument is spelled at the call, and stays there.
		if v.Param != definition {
			v.Definition = definition
			return v
		}
	case fact.Var:
		if !v.Symbol.OK() && IsGlobal(definition) {
			v.Symbol = definition
		}
		// An export or a destructured require() passes on a definition under another name.
		if v.Definition.OK() && v.Definition.Kind() != fact.Param && isAlias(definition, v) {
			definition = v.Definition
		}
	}
	v.Use, v.Definition = reference, definition
	return v
}

func isAlias(variable fact.Node, v *Value) bool {
	if variable.Has(fact.Synthetic) {
		return true
	}
	value := variable.Kid(fact.Value)
	isDestructured := value.Kind() == fact.Member && value.Kid(fact.Object).Has(fact.Synthetic)
	return isDestructured && v.Definition.File() != variable.File()
}
