package resolve

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// linkOverrides lets the calls of a method that has no body count as calls of the methods that implement it.
func (p *Program) linkOverrides() {
	e := p.NewEvaluator()
	byMethod := p.typesByMethod(e)
	for _, file := range p.Files {
		for class := range file.Root().Below(fact.Class) {
			if !class.Has(fact.Abstract) {
				continue
			}
			implementations := p.Subclasses(class)
			if class.Traits().StructuralInterfaces {
				implementations = satisfying(e, class, byMethod)
			}
			isTest := func(n fact.Node) bool { return n.File().Test }
			implementations = slices.DeleteFunc(slices.Clone(implementations), isTest)
			p.implement(e, class, implementations)
		}
	}
}

func (p *Program) implement(e *Evaluator, class fact.Node, implementations []fact.Node) {
	for _, declared := range e.Methods(class) {
		if declared.Kid(fact.Body).OK() || len(p.callersOf(declared)) == 0 {
			continue
		}
		for _, implementation := range implementations {
			for _, method := range e.Methods(implementation) {
				inherited, file := p.graph.inherited, class.File()
				switch {
				case method.Name() != declared.Name(), count(method, fact.Parameter) != count(declared, fact.Parameter):
				case len(implementations) > implementationsLimit.Max:
					// With so many implementations, a call says little about any of them.
					inherited.unlinked[method] = append(inherited.unlinked[method], declared)
				default:
					inherited.callers[method] = slices.Concat(p.callersOf(method), p.callersOf(declared))
					inherited.references[method] = append(slices.Clip(p.ReferencesTo(method)), declared)
					p.graph.implemented[file] = append(p.graph.implemented[file], Reference{declared, method})
				}
			}
		}
	}
}

// neededCallers is Callers for a site that needs their arguments. It records the calls that were left unlinked.
func (e *Evaluator) neededCallers(function fact.Node) []fact.Node {
	calls := e.Callers(function)
	if len(e.graph.inherited.unlinked[function]) > 0 {
		e.Record(budget.Overrun{At: function.At(), Limit: implementationsLimit})
	}
	return calls
}

// typesByMethod indexes types by their methods' names, where nothing says which interfaces they satisfy.
func (p *Program) typesByMethod(e *Evaluator) map[string][]fact.Node {
	types := map[string][]fact.Node{}
	for _, file := range p.Files {
		if !file.Language.Traits().StructuralInterfaces {
			continue
		}
		for class := range file.Root().Kids(fact.Body) {
			if class.Kind() != fact.Class || class.Has(fact.Abstract) {
				continue
			}
			for _, method := range e.methodsOutside(class) {
				types[method.Name()] = append(types[method.Name()], class)
			}
		}
	}
	return types
}

func satisfying(e *Evaluator, wanted fact.Node, byMethod map[string][]fact.Node) []fact.Node {
	methods := e.Methods(wanted)
	if len(methods) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(byMethod[methods[0].Name()]), func(class fact.Node) bool {
		isMissing := func(method fact.Node) bool { return !slices.Contains(byMethod[method.Name()], class) }
		return slices.ContainsFunc(methods, isMissing)
	})
}
