package client

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// addBaseAddresses reads the assignments to the BaseAddress of .NET's HttpClient.
func (b Bases) addBaseAddresses(e *resolve.Evaluator, file *fact.File) {
	if file.Language != fact.CSharp {
		return
	}
	for assign := range file.Root().Below(fact.Assign) {
		target, url := assign.Kid(fact.Target), assign.Kid(fact.Value)
		if target.Name() != "BaseAddress" {
			continue
		}
		if url.Has(fact.New) {
			url = url.Arg(0)
		}
		registration := assign.Enclosing(fact.Func).Parent()
		if registration.Kind() != fact.Call {
			b[variableKey(target.Kid(fact.Object))] = assigned{url: url}
		}
		for _, name := range registeredClients(registration) {
			b[projectKey(e, assign, name)] = assigned{url: url}
		}
	}
}

// registeredClients returns the types or the name that a client is registered for: AddHttpClient<Weather>(...),
// AddHttpClient("weather", ...), or ConfigureHttpClient(...) after either.
func registeredClients(registration fact.Node) (names []string) {
	for ; registration.Kind() == fact.Call; registration = registration.Receiver() {
		for name := range registration.Children() {
			if name.Role() == fact.TypeArg || name.Kind() == fact.Literal {
				names = append(names, name.Name())
			}
		}
		if strings.HasPrefix(registration.CallName(), "Add") {
			break
		}
	}
	return names
}

// namedClient returns the name that a call asks IHttpClientFactory for, or "".
func namedClient(call fact.Node) string {
	if call.Kind() != fact.Call || call.CallName() != "CreateClient" {
		return ""
	}
	return call.Arg(0).Name()
}
