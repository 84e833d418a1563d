package resolve

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// The methods that the languages' own collections have in common. They say what becomes of the elements of a
// collection that only a detector's type is known of.
var (
	// passesElements holds the methods that give each element to a callback.
	passesElements = wordSet(`each each_with_index each_with_object reverse_each map flat_map flatMap collect
		filter select reject find detect any? all? none? sort_by group_by index_by min_by max_by sum count forEach
		some every filter_map partition to_h uniq findIndex sortBy sortByDesc groupBy keyBy mapWithKeys transform
		contains first mapNotNull Select SelectMany Where Any All ForEach First FirstOrDefault Single
		SingleOrDefault OrderBy OrderByDescending GroupBy Sum anyMatch ifPresent for_each`)
	// givesElement holds the methods that give one element.
	givesElement = wordSet(`first last find detect sample shift pop at min_by max_by findFirst findLast First
		FirstOrDefault Single SingleOrDefault Last firstOrNull single singleOrNull`)
	// keepsElements holds the methods that give some of the elements again.
	keepsElements = wordSet(`select filter reject sort sort_by sortBy sortByDesc toSorted slice to_a uniq unique reverse
		compact take values stream iter into_iter toList Where ToList ToArray OrderBy OrderByDescending`)
	// mapsElements holds the methods that give a list of their callback's results.
	mapsElements = wordSet(`map collect filter_map mapNotNull Select`)
	// givesItself holds the methods that give a value itself, a copy, or what an optional holds.
	givesItself = wordSet(`orElseThrow orElse unwrap expect presence dup tap`)
)

func wordSet(list string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		words[word] = true
	}
	return words
}

// fromCollection returns the types that a collection's method gives, or passes to the parameter of its callback.
func (in *Inference[T]) fromCollection(x Expression[T]) []T {
	if x.Kind() == fact.Param {
		function := x.Parent()
		call := function.Parent()
		isFirst := function.Role() == fact.Arg && function.Kid(fact.Parameter) == x.Node
		isElement := isFirst && passesElements[call.CallName()]
		if !isElement || x.Frame.of(function) != nil {
			return nil
		}
		return in.elementsOf(call.Receiver(), x)
	}
	if position := positionAt(x.Node); position != AnyPosition {
		return in.elements(in.TypesAt(x.Frame, x.Kid(fact.Object)), position, x.Node)
	}
	if x.Kind() != fact.Call || !x.Receiver().OK() {
		return nil
	}
	switch name := x.CallName(); {
	case givesItself[name]:
		return in.TypesAt(x.Frame, x.Receiver())
	case givesElement[name]:
		return in.elementsOf(x.Receiver(), x)
	case in.hooks.List == nil:
	case keepsElements[name]:
		return in.each(in.elementsOf(x.Receiver(), x), x.Node, in.hooks.List)
	case mapsElements[name] && x.Callback().OK():
		return in.each(in.TypesOf(in.e.Result(in.e.In(x.Frame, x.Callback()))), x.Node, in.hooks.List)
	}
	return nil
}

func (in *Inference[T]) elementsOf(collection fact.Node, x Expression[T]) []T {
	return in.elements(in.TypesAt(x.Frame, collection), AnyPosition, x.Node)
}
