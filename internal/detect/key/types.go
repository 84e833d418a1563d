package key

import (
	"regexp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Type is a class of the repository, with the type or expression that names it.
type Type struct{ Class, Written fact.Node }

// Type parameters leave no fact, so they are told by their names: T, DataT, TItem.
var typeParameter = regexp.MustCompile(`^([A-Z]|T[A-Z]\w*|\w+[a-z]T)$`)

var (
	// mapTypes have keys that are data. firstOnly are the types whose later arguments are errors, or names of keys.
	mapTypes  = []string{"map", "Map", "HashMap", "BTreeMap", "Record", "dict", "Dict", "Dictionary", "IDictionary"}
	firstOnly = []string{"Result", "Omit", "Pick", "UseQueryResult", "AxiosResponse", "AxiosError"}
)

// TypesIn returns the classes that a type stands for once lists, promises and a library's other holders are taken off.
// It also takes an expression for a type, such as list[Item] or Item(many=True). The arguments of generic stand for any
// type parameter.
func TypesIn(e *resolve.Evaluator, written, generic fact.Node) (types []Type) {
	switch written.Kind() {
	case fact.Class:
		return []Type{{written, written}}
	case fact.Type, fact.Name, fact.Member, fact.Index, fact.Call:
	default:
		return nil
	}
	v := e.Eval(written)
	isOwn := v.Kind == resolve.Class || v.Kind == resolve.Instance && (v.Type == written || written.Kind() != fact.Type)
	if isOwn {
		return []Type{{v.Node, written}}
	}
	arguments := typeArguments(written)
	switch name := catalog.LastPart(written.Name()); {
	case slices.Contains(mapTypes, name), written.Kind() == fact.Call:
		return nil
	case slices.Contains(firstOnly, name) && len(arguments) > 0:
		arguments = arguments[:1]
	case len(arguments) == 0 && generic.OK() && typeParameter.MatchString(name):
		arguments, generic = typeArguments(generic), fact.Node{}
	}
	for _, argument := range arguments {
		types = append(types, TypesIn(e, argument, generic)...)
	}
	return types
}

func typeArguments(written fact.Node) []fact.Node {
	if written.Kind() == fact.Index {
		return []fact.Node{written.Kid(fact.Key)}
	}
	return slices.Collect(written.Kids(fact.TypeArg))
}
