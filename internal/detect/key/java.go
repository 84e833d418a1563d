package key

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// jvmLayout follows Jackson, which takes a key from an accessor where there is one. A class without any, such as a
// record, or one for Lombok or Gson, has a key for each field.
func jvmLayout(e *resolve.Evaluator, class fact.Node, side keys.Side) (layout Layout, applies bool) {
	if class.File().Language.Family() != fact.Java || class.Has(fact.Enum) {
		return layout, class.Has(fact.Enum)
	}
	spell := jvmSpelling(e, class)
	ancestors, outside := e.Ancestors(class)
	for _, ancestor := range ancestors {
		for _, p := range propertiesOf(ancestor, side) {
			if isIgnored(p.field) || isIgnored(p.accessor) ||
				ancestor.Annotated("JsonIgnoreProperties").Mentions(p.name) {
				continue
			}
			field := Field{
				Key:  cmp.Or(namedKey(e, p.accessor), namedKey(e, p.field)),
				Node: cmp.Or(p.field, p.accessor),
			}
			field.Holds = cmp.Or(p.accessor.Kid(fact.Parameter), p.accessor, p.field).Kid(fact.Declared)
			if field.Node.Annotated("JsonUnwrapped").OK() {
				layout.Inlined = append(layout.Inlined, field.Holds)
				continue
			}
			if field.Key == "" && spell != nil {
				field.Key = spell(p.name)
			} else if field.Key == "" {
				field.Key, field.Assumed = p.name, true
			}
			layout.Fields = append(layout.Fields, field)
			for alias := range field.Node.Annotated("JsonAlias").Below(fact.Literal) {
				if side == keys.Request && alias.Role() != fact.Key {
					layout.Fields = append(layout.Fields, Field{Key: alias.Name(), Node: alias, Holds: field.Holds})
				}
			}
		}
	}
	hasBase := slices.ContainsFunc(
		outside,
		func(base *resolve.Value) bool { return !strings.HasSuffix(base.Text, "able") },
	)
	isCustom := class.Mentions("JsonAnyGetter", "JsonAnySetter", "JsonTypeInfo") ||
		class.Annotated("JsonSerialize").OK()
	layout.Partial = hasBase || isCustom || class.Has(fact.Abstract)
	return layout, true
}

// property is a field with its getter or setter. Either may be missing.
type property struct {
	name            string
	field, accessor fact.Node
}

func propertiesOf(class fact.Node, side keys.Side) (properties []property) {
	for method := range class.Kids(fact.Body) {
		name := accessedName(method, side)
		if name != "" && !slices.ContainsFunc(properties, func(p property) bool { return p.name == name }) {
			properties = append(properties, property{name: name, accessor: method})
		}
	}
	showsAll := len(properties) == 0 || side == keys.Request || class.File().Language == fact.Kotlin ||
		class.Annotated("Data", "Getter", "Value").OK() || isRecord(class)
	for field := range class.Kids(fact.Body) {
		if field.Kind() != fact.Var || field.Has(fact.Static) {
			continue
		}
		i := slices.IndexFunc(properties, func(p property) bool { return strings.EqualFold(p.name, field.Name()) })
		switch {
		case i >= 0:
			properties[i].field = field
		case showsAll, field.Has(fact.Public), field.Annotated(renames...).OK(), field.Annotated("Getter").OK():
			properties = append(properties, property{name: field.Name(), field: field})
		}
	}
	return properties
}

func isRecord(class fact.Node) bool { return class.Kid(fact.Body).Has(fact.Synthetic) }

// accessedName returns the property that a getter gives to a response, or that a setter takes from a request.
func accessedName(method fact.Node, side keys.Side) string {
	prefixes := []string{"get", "is"}
	if side == keys.Request {
		prefixes = []string{"set"}
	}
	fits := method.Kid(fact.Parameter).OK() == (side == keys.Request)
	if method.Kind() != fact.Func || method.Has(fact.Static|fact.Private|fact.New) || !fits {
		return ""
	}
	isVisible := method.Has(fact.Public) || method.Parent().Has(fact.Interface)
	for _, prefix := range prefixes {
		name, has := strings.CutPrefix(method.Name(), prefix)
		if has && isVisible && name != "" && unicode.IsUpper(rune(name[0])) {
			return lowerStart(name)
		}
	}
	if method.Annotated(renames...).OK() {
		return method.Name()
	}
	return ""
}
