package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// Where no type is ever declared, most receivers have an unknown class, and only a method's name leads to it. These
// edges serve impact and trace. No value flows along them, so a wrong one cannot make a finding.

const inTemplate = "template:"

var methodTable = &table{"methods by name", readMethods}

func readMethods(file *fact.File, _ *project.Index, methods map[string][]fact.Node) {
	if !file.Language.Traits().MethodsByName || file.Test {
		return
	}
	for function := range file.Root().Below(fact.Func) {
		if function.Name() != "" && !function.Has(fact.New) && function.Enclosing(fact.Class).OK() {
			methods[function.Name()] = append(methods[function.Name()], function)
			if bare, asks := strings.CutSuffix(function.Name(), "?"); asks {
				// A template's facts keep no "?".
				methods[inTemplate+bare] = append(methods[inTemplate+bare], function)
			}
		}
	}
}

// linkByName links a Name or Member for which the evaluator found no definition.
func (e *Evaluator) linkByName(l *links, n fact.Node) {
	if traits := n.Traits(); !traits.MethodsByName && !traits.InBrowser {
		return
	}
	methods, receiver := e.Program.lookUp(methodTable, n.Name()), n.Kid(fact.Object)
	if len(methods) == 0 && !n.Traits().MethodsByName {
		methods = e.Program.lookUp(methodTable, inTemplate+n.Name())
	}
	if len(methods) == 0 {
		return
	}
	own := e.projectOf(n)
	methods = slices.DeleteFunc(slices.Clone(methods), func(method fact.Node) bool {
		return e.projectOf(method) != own
	})
	if named := slices.DeleteFunc(slices.Clone(methods), func(method fact.Node) bool {
		return !isNamedAfter(receiver, method.Enclosing(fact.Class))
	}); len(named) == 1 {
		l.addReference(n, named[0])
		return
	}
	if len(methods) != 1 {
		return
	}
	// A single word, such as "title", is as likely a library's method or a record's attribute.
	isDistinct := len(casing.Words(n.Name())) > 1 || !receiver.OK() && strings.ContainsAny(n.Name(), "?!")
	if isDistinct && (!receiver.OK() || e.mayBeOwnObject(receiver)) {
		l.addReference(n, methods[0])
	}
}

// mayBeOwnObject is false of a text, a collection, and a library's own constant.
func (e *Evaluator) mayBeOwnObject(receiver fact.Node) bool {
	switch v := e.Eval(receiver); v.Kind {
	case Literal, Text, Number, Map:
		return false
	case External:
		name := receiver.Dotted()
		return receiver.Kind() == fact.Call || name == "" || strings.ToLower(name[:1]) == name[:1]
	}
	return true
}

// isNamedAfter tells whether a receiver ends in the name of a class, as @merged_story does in Story's.
func isNamedAfter(receiver, class fact.Node) bool {
	name := receiver.Name()
	if receiver.Kind() == fact.Call {
		name = receiver.CallName()
	}
	if name == "" {
		return false
	}
	words, ending := casing.LowerWords(name), casing.LowerWords(class.Name())
	return len(ending) > 0 && len(words) >= len(ending) && slices.Equal(words[len(words)-len(ending):], ending)
}

// linkSymbols links the symbols with which a class's body names its own methods:
//
//	before_action :find_story, if: :signed_in?
func (e *Evaluator) linkSymbols(l *links, call fact.Node) {
	class := call.Parent()
	if class.Kind() != fact.Class || !call.Traits().MethodsByName {
		return
	}
	for arg := range call.Args() {
		e.linkSymbol(l, class, arg)
	}
	for _, option := range []string{"if", "unless", "with"} {
		e.linkSymbol(l, class, call.Entry(option))
	}
}

func (e *Evaluator) linkSymbol(l *links, class, symbol fact.Node) {
	if symbol.Kind() != fact.Literal || !symbol.Has(fact.Symbol) {
		return
	}
	if method := e.Member(e.newValue(Instance, class), symbol.Name()); method.Kind == Func {
		l.addReference(symbol, method.Node)
	}
}
