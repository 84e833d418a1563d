package request

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/request/client"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var verbs = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

// method returns the HTTP method of a request.
func (f *finder) method(n fact.Node, names *catalog.Names, frame *resolve.Frame) string {
	if given := f.Operand(n, names.MethodFrom, frame); given != nil && given.Kind != resolve.Null {
		text, ok := given.Constant()
		if !ok && given.Kind == resolve.External {
			// http.MethodPost, HttpMethod.Post.
			text = strings.TrimPrefix(catalog.LastPart(given.Text), "Method")
		}
		return cmp.Or(verb(text), table.AnyMethod)
	}
	switch names.Method {
	case "callee":
		if spelled := leadingVerb(n.CallName()); spelled != "" {
			return spelled
		}
		origin := f.In(frame, n.Kid(fact.Callee)).Text
		return cmp.Or(leadingVerb(catalog.LastPart(origin)), table.AnyMethod)
	case "chain":
		return cmp.Or(chainVerb(n), "GET")
	case "flags":
		return client.MethodOfFlags(n)
	}
	// A call that only makes a URL takes the method of the attribute that it stands in.
	if pair := n.Enclosing(fact.Pair); names.Method == "" && pair.Parent().Has(fact.Markup) {
		if c, ok := attribute(pair.Parent(), pair.Kid(fact.Key).Name()); ok {
			return c.method
		}
	}
	return cmp.Or(names.Method, table.AnyMethod)
}

// isOtherArm tells a request in a wrapper that is given a method and has an arm for each, where a caller has chosen
// another: switch (method) { case "get": axios.get(url) ... }.
func (f *finder) isOtherArm(call fact.Node, frame *resolve.Frame, method string) bool {
	wrapper, arm := call.Enclosing(fact.Func), call.Enclosing(fact.Block)
	if frame == nil || method == table.AnyMethod || !wrapper.Contains(arm) {
		return false
	}
	for param := range wrapper.Kids(fact.Parameter) {
		if text, _ := f.In(frame, param).Constant(); verb(text) != "" {
			return verb(text) != method
		}
	}
	return false
}

func verb(word string) string {
	for _, verb := range verbs {
		if len(word) == len(verb) && strings.EqualFold(word, verb) {
			return verb
		}
	}
	return ""
}

// leadingVerb finds the method in names such as postForObject, GetStringAsync and HttpPut.
func leadingVerb(name string) string {
	name = strings.TrimPrefix(strings.ToUpper(strings.TrimPrefix(name, "$")), "HTTP")
	for _, verb := range verbs {
		if strings.HasPrefix(name, verb) {
			return verb
		}
	}
	return ""
}

// chainVerb looks through a builder's calls: client.post().uri(url), or builder.url(url).post(body).
func chainVerb(n fact.Node) string {
	for n.Parent().Kind() == fact.Member && n.Parent().Role() == fact.Callee {
		n = n.Parent().Parent()
	}
	for ; n.Kind() == fact.Call; n = n.Receiver() {
		if found := verb(n.CallName()); found != "" {
			return found
		}
		if n.CallName() == "method" {
			return cmp.Or(verb(n.Arg(0).Name()), table.AnyMethod)
		}
	}
	return ""
}
