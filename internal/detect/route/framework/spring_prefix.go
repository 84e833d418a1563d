package framework

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// pathPrefixes returns the forms of the prefix that addPathPrefix gives a controller. Spring takes the first whose
// test the class passes. Where a test cannot be read, the class is taken to serve with and without that prefix.
func (j jvm) pathPrefixes(class fact.Node, s settings) (forms []string) {
	for _, call := range j.InProject(s.Evaluator, class, "addPathPrefix") {
		prefix, isConstant := s.Eval(call.Arg(0)).Constant()
		switch passes, isKnown := passesPredicate(s.Evaluator, call.Arg(1), class); {
		case !isConstant, isKnown && !passes:
		case isKnown:
			return append(forms, "/"+s.expand(prefix))
		default:
			forms = append(forms, "/"+s.expand(prefix))
		}
	}
	return append(forms, "")
}

// passesPredicate reads a HandlerTypePredicate, or a lambda that asks for one annotation.
func passesPredicate(e *resolve.Evaluator, predicate, class fact.Node) (passes, isKnown bool) {
	if predicate.Kind() == fact.Func {
		predicate = predicate.Kid(fact.Body).Kid(fact.Value)
	}
	var test func(argument fact.Node) bool
	classOf := func(literal fact.Node) string {
		name := strings.TrimSuffix(strings.TrimSuffix(literal.Dotted(), ".java"), ".class")
		return name[strings.LastIndexByte(name, '.')+1:]
	}
	isBelow := func(base string) bool { return strings.HasPrefix(class.File().Package+".", base+".") }
	ancestors, _ := e.Ancestors(class)
	switch predicate.CallName() {
	case "forAnyHandlerType":
		return true, true
	case "forAnnotation", "isAnnotationPresent":
		test = func(argument fact.Node) bool {
			name := classOf(argument)
			return slices.ContainsFunc(ancestors, func(c fact.Node) bool { return hasAnnotation(e, c, name) })
		}
	case "forAssignableType":
		test = func(argument fact.Node) bool {
			return slices.ContainsFunc(ancestors, func(c fact.Node) bool { return c.Name() == classOf(argument) })
		}
	case "forBasePackage":
		test = func(argument fact.Node) bool {
			base, _ := e.Eval(argument).Constant()
			return isBelow(base)
		}
	default:
		return predicate.Name() == "true", predicate.Kind() == fact.Bool
	}
	return slices.ContainsFunc(slices.Collect(predicate.Args()), test), true
}

// hasAnnotation also looks at the annotations of the repository's own annotations.
func hasAnnotation(e *resolve.Evaluator, class fact.Node, name string) bool {
	for annotation := range class.Kids(fact.Annotation) {
		own := e.Eval(annotation.Kid(fact.Callee)).Node
		if annotation.CallName() == name || own.Kind() == fact.Class && own.Annotated(name).OK() {
			return true
		}
	}
	return false
}
