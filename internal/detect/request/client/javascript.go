package client

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The names under which a base holds for a whole project.
const (
	axios     = "axios"
	angular   = "Angular's HttpClient"
	angularJS = "$http"
)

// addScriptBases reads axios's defaults, and the interceptors of axios, Angular and AngularJS.
func (b Bases) addScriptBases(e *resolve.Evaluator, file *fact.File) {
	if file.Language.Family() != fact.JavaScript {
		return
	}
	for n := range file.Root().BelowAny(fact.Assign, fact.Call) {
		switch name, target := n.CallName(), n.Kid(fact.Target); {
		case target.Name() == "baseURL" && target.Kid(fact.Object).Name() == "defaults":
			// A base that is set only sometimes is for development.
			if n.Parent().Kind() != fact.Block {
				b[axiosKey(e, target.Kid(fact.Object).Kid(fact.Object))] = assigned{url: n.Kid(fact.Value)}
			}
		case name == "use" && lex.EndsWith(n.Dotted(), ".interceptors.request.use"):
			client := n.Receiver().Kid(fact.Object).Kid(fact.Object)
			b.addInterceptor(axiosKey(e, client), e.Eval(n.Arg(0)).Node)
		case name == "clone" && n.Arg(0).Entry("url").OK() && isAngularInterceptor(file):
			b.addInterceptor(projectKey(e, n, angular), n.Enclosing(fact.Func))
		case name == "push" && n.Receiver().Dotted() == "$httpProvider.interceptors":
			b.addInterceptor(projectKey(e, n, angularJS), file.Root())
		}
	}
}

// axiosKey returns the key of axios itself, or of the variable that defines one of its instances.
func axiosKey(e *resolve.Evaluator, client fact.Node) key {
	switch v := e.Eval(client); {
	case !client.OK():
		return key{}
	case client.Name() == axios && v.Node.Kind() != fact.Call:
		return projectKey(e, client, axios)
	case v.Definition.Kind() == fact.Var:
		return variableKey(v.Definition)
	}
	return variableKey(client)
}

func isAngularInterceptor(file *fact.File) bool {
	return file.Root().Mentions("HttpInterceptor", "HttpInterceptorFn", "HttpHandlerFn")
}

// addInterceptor reads how an interceptor changes a request: it sets its baseURL, or puts something before its url.
func (b Bases) addInterceptor(client key, interceptor fact.Node) {
	isConditional := func(n fact.Node) bool { return n.Kind() == fact.Block || n.Kind() == fact.Choice }
	for n := range interceptor.All() {
		name, value := n.Kid(fact.Target).Name(), n.Kid(fact.Value)
		if n.Kind() == fact.Pair {
			name = n.Kid(fact.Key).Name()
		}
		parts := slices.Collect(value.Kids(fact.Item))
		prefixesURL := value.Kind() == fact.Text && len(parts) > 1 && parts[len(parts)-1].Name() == "url"
		if name == "baseURL" || name == "url" && prefixesURL {
			sometimes := slices.ContainsFunc(slices.Collect(interceptor.All()), isConditional)
			b[client] = assigned{url: value, endsWithPath: name == "url", sometimes: sometimes, intercepts: true}
		}
	}
}

// scriptKeys returns the keys of the interceptors that hold for a call's whole project.
func scriptKeys(e *resolve.Evaluator, call fact.Node) []key {
	switch receiver := e.Eval(call.Receiver()); {
	case call.Receiver().Name() == angularJS || call.CallName() == angularJS:
		return []key{projectKey(e, call, angularJS)}
	case receiver.Is("@angular.common.http.HttpClient") || receiver.Node.Arg(0).Name() == "HttpClient":
		return []key{projectKey(e, call, angular)}
	}
	return nil
}

// baseOption returns the baseURL among the options of one request, or the zero Node.
func baseOption(call fact.Node) fact.Node {
	for options := range call.Args() {
		if own := options.Entry("baseURL"); own.OK() && options.Kind() == fact.Map {
			return own
		}
	}
	return fact.Node{}
}

// IsMock tells whether a call describes a request to Mock Service Worker, rather than making one.
func IsMock(e *resolve.Evaluator, call fact.Node) bool {
	return call.Traits().InBrowser && e.Eval(call.Kid(fact.Callee)).Is("msw.*")
}

// IsNamedLikeOne tells whether a name, in lower case, is that of an HTTP client.
func IsNamedLikeOne(name string) bool {
	return lex.ContainsAny(name, "http", "client", "api", "request", axios, "rest", "session")
}
