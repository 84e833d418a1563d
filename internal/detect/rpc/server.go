package rpc

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// served is what one file serves.
type served struct {
	resource.Found
	handlers []handler
	// mentions is set on a file that speaks of gRPC or of generated code at all.
	mentions bool
}

type handler struct {
	function fact.Node
	method   method
}

type serverReader struct {
	*resolve.Evaluator
	known *index
	served
}

func readServers(e *resolve.Evaluator, known *index, file *fact.File) served {
	if !isWritten(file) {
		return served{}
	}
	r := serverReader{Evaluator: e, known: known}
	for n := range file.Root().All() {
		switch n.Kind() {
		case fact.Class:
			for base := range n.Kids(fact.Base) {
				if service := known.serviceIn(
					pathOf(base),
					serverForms,
				); service != "" &&
					!isHandWritten(e.Eval(base)) {
					r.class(service, n)
				}
			}
		case fact.Call:
			r.registration(n)
		case fact.Name, fact.Member, fact.Type:
			name := n.Name()
			r.mentions = r.mentions || lex.ContainsAny(name, "grpc", "Grpc", "_pb", "connectrpc") ||
				lex.EndsWith(name, "Stub", "Client") && known.serviceIn(pathOf(n), stubForms) != ""
		}
	}
	r.mentions = r.mentions || len(r.handlers) > 0
	return r.served
}

// registration reads a call that hands a server its handlers, or an annotation that marks one.
func (r *serverReader) registration(call fact.Node) {
	service := ""
	switch name := call.CallName(); {
	case name == "GrpcMethod" || name == "GrpcStreamMethod":
		r.annotated(call)
	case lex.Among(name, "addService addProtoService service") && call.Arg(1).OK():
		service = r.known.serviceIn(call.Arg(0).Dotted(), definitionForms)
	case lex.StartsWith(name, "Register", "add_", "New"):
		service = r.known.serviceIn(name, registerForms)
	}
	if service == "" {
		return
	}
	for arg := range call.Args() {
		for given := range r.Eval(arg).Options() {
			switch {
			case given.Kind == resolve.Instance && isHandWritten(given):
				r.class(service, given.Node)
			case given.Kind == resolve.Map && arg != call.Arg(0):
				for pair := range given.Node.Kids(fact.Item) {
					if key := pair.Kid(fact.Key); key.Kind() == fact.Literal {
						r.bind(service, key, r.function(pair.Kid(fact.Value)))
					}
				}
			}
		}
	}
}

// function returns the function that a handler's entry stands for, also after bind(this).
func (r *serverReader) function(value fact.Node) fact.Node {
	if value.CallName() == "bind" {
		value = value.Receiver()
	}
	if v := r.Eval(value); v.Kind == resolve.Func {
		return v.Node
	}
	return fact.Node{}
}

// annotated reads @GrpcMethod("Fares", "GetFare"), whose arguments default to the names of the class and the method.
func (r *serverReader) annotated(annotation fact.Node) {
	function := annotation.Parent()
	service, name := function.Parent().Name(), function
	if given, ok := r.Eval(annotation.Arg(0)).Constant(); ok {
		service = given
	}
	if annotation.Arg(1).Kind() == fact.Literal {
		name = annotation.Arg(1)
	}
	if r.known.services[service] != nil {
		r.bind(service, name, function)
	}
}

// class binds a server's methods. One that the service lacks is a helper, unless it has the very shape of a handler.
func (r *serverReader) class(service string, class fact.Node) {
	for _, function := range r.Methods(class) {
		name := function.Name()
		_, isDeclared := r.known.method(service, name)
		isLikeHandler := function.Nth(fact.Parameter, 1).Name() == "context" && function.Traits().Untyped &&
			name != "" && name[:1] != strings.ToLower(name[:1])
		isHelper := function.Has(fact.Private) || strings.HasPrefix(name, "_") ||
			function.Traits().CapitalExports && name > "a"
		// One class often answers health checks too.
		if !isHelper && (isDeclared || isLikeHandler && !lex.Among(name, "Check Watch List")) {
			r.bind(service, function, function)
		}
	}
}

func (r *serverReader) bind(service string, name, function fact.Node) {
	m, isDeclared := r.known.method(service, name.Name())
	bound := site(service, m.name, report.Bind, name.At())
	if bound.Symbol = function; !isDeclared && r.servesOthers(function) {
		return
	}
	r.Add(bound)
	if function.OK() {
		r.handlers = append(r.handlers, handler{function, m})
	}
}

// servesOthers tells whether a method has the name of another service's, since one class may serve several.
func (r *serverReader) servesOthers(function fact.Node) bool {
	return function.Parent().Kind() == fact.Class && r.known.members[fold(function.Name())]
}
