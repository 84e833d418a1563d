package client

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// ofCell returns what a ref holds or a computed value gives. The cell has the types of its content, since markup reads
// that without ".value".
func (r *reader) ofCell(x resolve.Expression[flow]) []flow {
	given := r.In(x.Frame, x.Arg(0))
	if given.Kind == resolve.Func {
		given = r.Result(given)
	}
	flows := slices.Concat(r.ofType(x.Kid(fact.TypeArg), fact.Node{}), r.inference.TypesOf(given))
	for _, target := range r.targetsIn(x.File())["value"] {
		if cell := target.Kid(fact.Object); cell.Name() == x.Parent().Name() && r.Eval(cell).Node == x.Node {
			flows = append(flows, r.types(target.Parent().Kid(fact.Value))...)
		}
	}
	return flows
}

// opensCell tells the ".value" of a ref from a key of that name.
func (r *reader) opensCell(n fact.Node) bool {
	return n.Name() == "value" && cells[r.Eval(n.Kid(fact.Object)).Node.CallName()]
}

// ofMarkupName returns what a name in a component's markup stands for, if its script has no such variable: a prop, or
// a member that the component's options give it.
func (r *reader) ofMarkupName(n fact.Node) (flows []flow) {
	file, name := n.File(), n.Name()
	if !strings.HasSuffix(file.Path, ".vue") || !r.Eval(n).Ambient || n.Role() == fact.Callee {
		return nil
	}
	id := member{file.Root(), "markup." + name}
	if known, ok := r.members[id]; ok {
		return known
	}
	r.members[id] = nil
	for _, target := range r.targetsIn(file)[name] {
		if target.Kid(fact.Object).Kind() == fact.Self {
			flows = append(flows, r.types(target.Parent().Kid(fact.Value))...)
		}
	}
	for node := range file.Root().All() {
		switch {
		case node.CallName() == "defineProps":
			for _, props := range r.types(node) {
				flows = append(flows, r.ofField(props, name, n)...)
			}
		case node.Kind() == fact.Pair && node.Kid(fact.Key).Name() == name && node.Parent().Kind() == fact.Map:
			flows = append(flows, r.ofOption(node)...)
		}
	}
	r.members[id] = flows
	return flows
}

// ofOption returns the types of an entry in what setup() or data() returns, or among the props or computed values.
func (r *reader) ofOption(entry fact.Node) []flow {
	value, holder := entry.Kid(fact.Value), entry.Parent().Parent()
	if holder.Kind() == fact.Return {
		holder = holder.Enclosing(fact.Func).Parent()
	}
	switch option := holder.Kid(fact.Key).Name(); {
	case option == "props":
		declared := r.ofType(value.Entry("type").Kid(fact.Declared), fact.Node{})
		return slices.Concat(declared, r.ofProp(entry.File().Root(), entry.Kid(fact.Key).Name(), entry))
	case option == "computed":
		return r.inference.TypesOf(r.Result(r.Eval(value)))
	case lex.Among(option, "setup data"):
		return r.types(value)
	}
	return nil
}

// elementsOfFile returns the elements that show a single-file component. Nuxt needs no import for one.
func (r *reader) elementsOfFile(component *fact.File) (elements []fact.Node) {
	stem := strings.TrimSuffix(path.Base(component.Path), ".vue")
	for _, file := range r.components.Get(r.Evaluator, casing.Like("kebab-case", stem)) {
		for element := range file.Root().Below(fact.Call) {
			if element.Has(fact.Markup) &&
				casing.Like("kebab-case", element.CallName()) == casing.Like("kebab-case", stem) {
				elements = append(elements, element)
			}
		}
	}
	return elements
}

// componentsIn returns, for each single-file component that has its name alone, the files whose markup shows it.
func componentsIn(files []*fact.File) map[string][]*fact.File {
	namesakes, users := map[string]int{}, map[string][]*fact.File{}
	for _, file := range files {
		stem, isComponent := strings.CutSuffix(path.Base(file.Path), ".vue")
		if !isComponent || file.Test {
			continue
		}
		namesakes[casing.Like("kebab-case", stem)]++
		for element := range file.Root().Below(fact.Call) {
			if !element.Has(fact.Markup) {
				continue
			}
			if name := casing.Like("kebab-case", element.CallName()); !slices.Contains(users[name], file) {
				users[name] = append(users[name], file)
			}
		}
	}
	maps.DeleteFunc(users, func(name string, _ []*fact.File) bool { return namesakes[name] != 1 })
	return users
}

// isBoundBothWays tells a member that a form's field shows and sets.
func isBoundBothWays(n fact.Node) bool {
	return n.Role() == fact.Value && lex.StartsWith(n.Parent().Kid(fact.Key).Name(), "v-model", "bind:")
}
