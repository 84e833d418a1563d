package framework

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Code also keeps a route's name for later, in a menu's entry or a component's attribute, and compares it with that of
// the current request. No call leads from there to the router, so such a string counts only if a route has that name
// and its label says what it is.

// readLabelledNames finds those strings: routeName: "orders", request.endpoint == "shop.cart".
func readLabelledNames(file *fact.File, declared mount.DeclaredNames, found *resource.Found) {
	isTemplate := file.Language == fact.Template
	if !file.Language.IsCode() && !isTemplate {
		return
	}
	for text := range file.Root().Below(fact.Literal) {
		family, isDeclared := declared[text.Name()]
		// A front end and its server may each have a route named "home". Rails' names are never strings.
		isOwn := family == file.Language.Family() || isTemplate || family == fact.YAML
		if isDeclared && isOwn && family != fact.Ruby && isLabelledAsName(text, isTemplate) {
			mount.ImpliedName(text.Name(), text.At()).Use(found)
		}
	}
}

func isLabelledAsName(text fact.Node, isTemplate bool) bool {
	value := text
	for value.Role() == fact.Item && (value.Parent().Kind() == fact.Choice || value.Parent().Kind() == fact.List) {
		value = value.Parent()
	}
	holder := value.Parent()
	label, hasNamespace := strings.ToLower(labelOf(value)), strings.ContainsAny(text.Name(), ".:")
	if holder.Kind() == fact.Call {
		isLinkMacro := isTemplate && hasNamespace && lex.ContainsAny(label, "link", "url", "nav")
		return isLinkMacro || asksForRoute(holder, label, isTemplate)
	}
	label = lex.Without(label, "_-$.")
	// These labels also stand on paths, which a name with a namespace does not look like.
	if lex.EndsWith(label, "url", "endpoint") {
		return hasNamespace || label == "requestendpoint"
	}
	return lex.EndsWith(label, "route", "routes", "routename", "routenames", "urlname", "urlnames", "matchviewname")
}

// labelOf returns the name of what holds a value, takes it as an argument, or is compared with it.
func labelOf(value fact.Node) string {
	switch holder := value.Parent(); {
	case holder.Kind() == fact.Call && value.Role() == fact.Arg:
		return holder.CallName()
	case holder.Kind() == fact.Operation && !holder.IsOperator("+", "%", "|"):
		other := holder.Kid(fact.Item)
		if other == value {
			other = holder.Nth(fact.Item, 1)
		}
		// Symfony's is $request->attributes->get("_route"), and a guard of Vue Router compares to.name.
		if other.Arg(0).Name() == "_route" || lex.Among(other.Dotted(), "to.name from.name") {
			return "route"
		}
		return cmp.Or(other.CallName(), other.Dotted())
	case value.Role() != fact.Value:
		return ""
	case holder.Kind() == fact.Pair:
		return holder.Kid(fact.Key).Name()
	default:
		return cmp.Or(holder.Kid(fact.Target).Name(), holder.Name())
	}
}

// asksForRoute tells whether a call, whose name is given in lower case, is named like one that takes a route's name.
func asksForRoute(call fact.Node, name string, isTemplate bool) bool {
	switch {
	case name == "route" || call.Role() == fact.Annotation:
		// It registers a path, or reads a parameter of Laravel's request. The catalogue has the other meanings.
		return false
	case call.Receiver().Name() == "Route":
		return lex.Among(name, "is has currentroutenamed")
	case isTemplate && !call.Receiver().OK():
		// The repository's own function for templates.
		return lex.ContainsAny(name, "route", "reverse") || lex.Among(name, "urlfor urlto pathfor pathto")
	}
	return lex.EndsWith(name, "route", "routes", "routename", "routeis")
}
