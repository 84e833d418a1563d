package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// readLinks finds the URLs in attributes of markup, and those that a script sends the browser to.
func (f *finder) readLinks(file *fact.File) {
	if file.Language != fact.Template && !file.Language.Traits().InBrowser {
		return
	}
	for n := range file.Root().BelowAny(fact.Pair, fact.Assign) {
		switch {
		case n.Kind() == fact.Pair && n.Parent().Has(fact.Markup):
			if c, ok := attribute(n.Parent(), n.Kid(fact.Key).Name()); ok {
				f.readLink(n, c)
			}
		case n.Kind() == fact.Assign:
			if lex.EndsWith(n.Kid(fact.Target).Dotted(), "location.href", ".location") {
				f.readLink(n, call{method: "GET", link: true})
			}
		}
	}
}

// attribute says what request an attribute of an element makes, if any.
func attribute(element fact.Node, name string) (call, bool) {
	name = strings.ToLower(name[strings.LastIndexByte(name, ':')+1:])
	c := call{method: "GET", link: true}
	if word, isHTMX := strings.CutPrefix(strings.TrimPrefix(name, "data-"), "hx-"); isHTMX {
		c.method = verb(word)
		return c, c.method != ""
	}
	switch name {
	case "action", "formaction":
		if method := element.Entry("method"); method.OK() {
			c.method = cmp.Or(verb(method.Name()), table.AnyMethod)
		}
		// A form may send another method in a hidden field.
		if c.method == "POST" && element.Mentions("_method") || hasMethodDirective(element) {
			c.method = table.AnyMethod
		}
	case "href", "to", "routerlink":
		isResource := strings.EqualFold(element.CallName(), "link") && element.Entry("rel").OK()
		c.doubtful = isResource || element.CallName() == "base"
	case "src":
		c.doubtful = true
	default:
		c.doubtful, c.method = true, table.AnyMethod
		return c, strings.HasSuffix(name, "url") || strings.HasSuffix(name, "href")
	}
	return c, true
}

// hasMethodDirective tells whether a form holds a template's directive such as @method("PUT").
func hasMethodDirective(form fact.Node) bool {
	for directive := range form.Below(fact.Call) {
		if lex.Among(directive.CallName(), "method method_field") && verb(directive.Arg(0).Name()) != "" {
			return true
		}
	}
	return false
}

func (f *finder) readLink(holder fact.Node, c call) {
	f.readValue(holder, f.Eval(holder.Kid(fact.Value)), c)
}

// readValue records the requests of a URL that stands in a node.
func (f *finder) readValue(holder fact.Node, url *resolve.Value, c call) {
	follower := detect.Follower{Passed: detect.NoParameter, Names: func(*resolve.Frame) []*resolve.Value {
		return []*resolve.Value{url}
	}}
	for _, reading := range withoutLookups(follower.Follow(f.Evaluator, holder)) {
		f.record(reading, c)
	}
}

// maxTargets is how many places one link can be believed to lead to.
const maxTargets = 12

// withoutLookups drops the links that read as every entry of a table, since each looks up just one by its name.
func withoutLookups(readings []detect.Reading) []detect.Reading {
	targets := map[fact.Place]int{}
	for _, reading := range readings {
		if reading.Value.Use.Kind() == fact.Call {
			targets[reading.Place()]++
		}
	}
	return slices.DeleteFunc(readings, func(r detect.Reading) bool { return targets[r.Place()] > maxTargets })
}
