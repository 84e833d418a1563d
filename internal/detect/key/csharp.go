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

// csharpLayout follows System.Text.Json and Json.NET with the camel case that ASP.NET Core sets for both.
func csharpLayout(e *resolve.Evaluator, class fact.Node, _ keys.Side) (layout Layout, applies bool) {
	if class.File().Language != fact.CSharp {
		return layout, false
	}
	ancestors, outside := e.Ancestors(class)
	for _, ancestor := range ancestors {
		for field := range ancestor.Kids(fact.Body) {
			named := cmp.Or(namedKey(e, field), firstText(e, field.Annotated("FromQuery", "FromForm").Entry("Name")))
			isData := field.Has(fact.Property) && field.Has(fact.Public) || named != ""
			if field.Kind() == fact.Var && isData && !field.Has(fact.Static) {
				layout.add(field, cmp.Or(named, lowerStart(field.Name())), named == "")
			}
			layout.Partial = layout.Partial || field.Annotated("JsonExtensionData").OK()
		}
	}
	hasBase := slices.ContainsFunc(outside, func(base *resolve.Value) bool { return !isInterfaceName(base.Text) })
	layout.Partial = layout.Partial || hasBase || class.Has(fact.Abstract) || class.Annotated("JsonConverter").OK()
	return layout, true
}

func isInterfaceName(origin string) bool {
	name := origin[strings.LastIndexByte(origin, '.')+1:]
	return len(name) > 1 && name[0] == 'I' && unicode.IsUpper(rune(name[1]))
}

// SpelledInMap returns the key that is sent for an entry of a map. That of an anonymous object is a property.
func SpelledInMap(name string, written fact.Node) (key string, assumed bool) {
	if written.OK() && written.File().Language == fact.CSharp && written.Has(fact.Symbol) {
		return lowerStart(name), true
	}
	return name, false
}

// lowerStart lowers the capitals that a name starts with, but for one that starts the next word: URLPath is urlPath.
func lowerStart(name string) string {
	letters := []rune(name)
	for i := 0; i < len(letters) && unicode.IsUpper(letters[i]); i++ {
		if i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			break
		}
		letters[i] = unicode.ToLower(letters[i])
	}
	return string(letters)
}
