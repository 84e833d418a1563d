package client

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

var (
	// fetchHooks give an object whose data is what a function of theirs returns.
	fetchHooks = naming.Set(`useQuery useSuspenseQuery useMutation createQuery useSWR useSWRImmutable useAsyncData
		useLazyAsyncData useRequest`)
	// stateHooks give a value and its setter, and cells an object that holds a value.
	stateHooks = naming.Set(`useState createSignal`)
	cells      = naming.Set(`ref shallowRef useRef computed`)
	// setters write an object's entries into a store or a component's state.
	setters = naming.Set(`setState set $patch`)
)

// ofHook returns what a function of React, Vue or a store's library gives, and whether a call is one.
func (r *reader) ofHook(x resolve.Expression[flow]) (flows []flow, isHook bool) {
	if !x.Traits().InBrowser {
		return nil, false
	}
	callee := r.In(x.Frame, x.Kid(fact.Callee))
	name, declared := x.CallName(), func() []flow { return r.ofType(x.Kid(fact.TypeArg), fact.Node{}) }
	switch {
	case callee.Kind == resolve.Func:
		return nil, false
	case fetchHooks[name]:
		for _, f := range r.ofSelected(x) {
			if f.stage <= literal && f.stage != typed {
				f.held++
			}
			flows = append(flows, f)
		}
		return slices.Concat(flows, declared()), true
	case cells[name]:
		return r.ofCell(x), true
	case name == "defineProps":
		return append(declared(), flow{stage: props, node: x.File().Root()}), true
	case name == "withDefaults":
		return r.inference.TypesAt(x.Frame, x.Arg(0)), true
	case name == "useContext":
		return r.ofContext(r.In(x.Frame, x.Arg(0))), true
	case name == "useMemo":
		return r.inference.TypesOf(r.Result(r.In(x.Frame, x.Arg(0)))), true
	case callee.Is("zustand.*", "pinia.*"):
		return r.ofStoreCall(x, callee), true
	}
	return nil, false
}

// ofSelected returns the data of a hook: what it fetches, or what its option "select" makes of that.
func (r *reader) ofSelected(hook resolve.Expression[flow]) []flow {
	for options := range hook.Args() {
		if selector := r.In(hook.Frame, options.Entry("select")); selector.Kind == resolve.Func {
			return r.inference.TypesOf(r.Result(selector))
		}
	}
	return r.ofFetcher(hook.Node, hook.Frame)
}

// ofFetcher returns what the function that a hook fetches with gives.
func (r *reader) ofFetcher(hook fact.Node, frame *resolve.Frame) []flow {
	if !fetchHooks[hook.CallName()] {
		return nil
	}
	for arg := range hook.Args() {
		v := r.In(frame, arg)
		for _, function := range []*resolve.Value{v, r.Member(v, "queryFn"), r.Member(v, "mutationFn")} {
			if function.Kind == resolve.Func {
				return slices.Concat(
					r.inference.TypesOf(r.Result(function)),
					r.ofType(function.Node.Kid(fact.Declared), fact.Node{}),
				)
			}
		}
	}
	return nil
}

// ofStoreCall returns a store, as the call that makes it, its hook and getState give it, or what a selector picks.
func (r *reader) ofStoreCall(x resolve.Expression[flow], callee *resolve.Value) []flow {
	made := x.Node
	for link := range callee.Chain() {
		if link.Node.Kind() == fact.Call {
			made = link.Node
		}
	}
	isUse := !x.Contains(made)
	if selector := r.In(x.Frame, x.Arg(0)); isUse && selector.Kind == resolve.Func {
		return r.inference.TypesOf(r.Result(selector))
	}
	return slices.Concat(
		[]flow{{stage: store, node: made.File().Root()}},
		r.ofType(made.Kid(fact.TypeArg), fact.Node{}),
	)
}

// ofState returns what the code in a class, or in the file of a store, writes to one member of its state.
func (r *reader) ofState(holder fact.Node, name string) (flows []flow) {
	id := member{holder, name}
	if known, ok := r.members[id]; ok {
		return known
	}
	r.members[id] = nil
	for n := range holder.All() {
		switch {
		case n.Kind() == fact.Call && setters[n.CallName()]:
			written := r.Eval(n.Arg(0))
			if written.Kind == resolve.Func {
				written = r.Result(written)
			}
			flows = append(flows, r.inference.TypesOf(r.Member(written, name))...)
		case n.Role() == fact.Target && n.Name() == name && n.Kind() == fact.Member,
			n.Role() == fact.Target && n.Dotted() == name+".value":
			flows = append(flows, r.types(n.Parent().Kid(fact.Value))...)
		}
	}
	r.members[id] = flows
	return flows
}

// ofContext returns what the providers of a context give, and the type that it was made with.
func (r *reader) ofContext(context *resolve.Value) []flow {
	made := context.Node
	if made.CallName() != "createContext" {
		return nil
	}
	flows := slices.Concat(r.ofType(made.Kid(fact.TypeArg), fact.Node{}), r.types(made.Arg(0)))
	for _, reference := range r.ReferencesTo(made.Parent()) {
		if element := reference.Enclosing(
			fact.Call,
		); element.Has(fact.Markup) &&
			element.Kid(fact.Callee).Contains(reference) {
			flows = append(flows, r.types(element.Entry("value"))...)
		}
	}
	return flows
}

// ofTupleItem returns the value of `const [value, setValue] = useState()`, or one of the results of Promise.all.
func (r *reader) ofTupleItem(x resolve.Expression[flow]) (flows []flow, isTuple bool) {
	if !x.Traits().InBrowser || x.Kid(fact.Key).Kind() != fact.Number {
		return nil, false
	}
	tuple, position := r.In(x.Frame, x.Kid(fact.Object)), x.Kid(fact.Key).Name()
	made := tuple.Node
	if made.Dotted() == "Promise.all" && made.Arg(0).Kind() == fact.List && len(position) == 1 {
		return r.inference.TypesAt(tuple.Frame, made.Arg(0).Nth(fact.Item, int(position[0]-'0'))), true
	}
	if !stateHooks[made.CallName()] || position != "0" {
		return nil, stateHooks[made.CallName()]
	}
	flows = slices.Concat(r.ofType(made.Kid(fact.TypeArg), fact.Node{}), r.inference.TypesAt(tuple.Frame, made.Arg(0)))
	return slices.Concat(flows, r.setBy(made, tuple.Frame)), true
}

// setBy returns what the setter of a state is given.
func (r *reader) setBy(hook fact.Node, frame *resolve.Frame) (flows []flow) {
	temporary, setter := hook.Enclosing(fact.Var), ""
	for variable := range temporary.Parent().Kids(fact.Body) {
		if item := variable.Kid(
			fact.Value,
		); item.Kid(fact.Object).Name() == temporary.Name() &&
			item.Kid(fact.Key).Name() == "1" {
			setter = variable.Name()
		}
	}
	for reference := range temporary.Parent().Below(fact.Name) {
		switch given := reference.Parent().Arg(0); {
		case reference.Name() != setter:
		case reference.Role() != fact.Callee:
			flows = append(flows, r.givenTo(reference, frame)...)
		case given.Kind() == fact.Func:
			flows = append(flows, r.inference.TypesOf(r.Result(r.In(frame, given)))...)
		default:
			flows = append(flows, r.inference.TypesAt(frame, given)...)
		}
	}
	return flows
}

// ofProps returns the props that a component's first parameter holds.
func (r *reader) ofProps(x resolve.Expression[flow]) []flow {
	component := definitionOf(x.Parent())
	isComponent := naming.IsCapitalised(component.Name()) || component.Name() == "default"
	if !x.Traits().InBrowser || x.Parent().Kid(fact.Parameter) != x.Node || !isComponent {
		return nil
	}
	// const Card: FC<Props> = (props) => ...
	flows := r.ofType(component.Kid(fact.Declared).Kid(fact.TypeArg), fact.Node{})
	if component.Kind() != fact.Var {
		flows = nil
	}
	if len(r.elementsOf(component)) > 0 {
		flows = append(flows, flow{stage: props, node: component})
	}
	return flows
}

// ofComponentMember returns the props or the state of a component that is a class.
func (r *reader) ofComponentMember(n fact.Node) []flow {
	class := n.Enclosing(fact.Class)
	if n.Kid(fact.Object).Kind() != fact.Self || !class.OK() || !n.Traits().InBrowser {
		return nil
	}
	switch base := class.Kid(fact.Base); n.Name() {
	case "props":
		return append(r.ofType(base.Kid(fact.TypeArg), fact.Node{}), flow{stage: props, node: class})
	case "state":
		return append(r.ofType(base.Nth(fact.TypeArg, 1), fact.Node{}), flow{stage: store, node: class})
	}
	return nil
}

// elementsOf returns the elements that show a component.
func (r *reader) elementsOf(component fact.Node) []fact.Node {
	if component.Kind() == fact.Root {
		return r.elementsOfFile(component.File())
	}
	elements := slices.Clone(r.Callers(cmp.Or(component.Kid(fact.Value), component)))
	for _, reference := range r.ReferencesTo(component) {
		if element := reference.Parent(); reference.Role() == fact.Callee && !slices.Contains(elements, element) {
			elements = append(elements, element)
		}
	}
	return slices.DeleteFunc(
		elements,
		func(element fact.Node) bool { return !element.Has(fact.Markup) || element.File().Test },
	)
}

// ofProp returns what the elements of a component give one of its props.
func (r *reader) ofProp(component fact.Node, name string, at fact.Node) (flows []flow) {
	id := member{component, "props." + name}
	if known, ok := r.members[id]; ok {
		return known
	}
	r.members[id] = nil
	for _, element := range r.elementsOf(component) {
		if given := cmp.Or(element.Entry(name), element.Entry(casing.Like("kebab-case", name))); given.OK() {
			flows = append(flows, r.types(given)...)
			continue
		}
		for _, object := range r.spreadInto(element) {
			flows = append(flows, r.ofField(object, name, at)...)
		}
	}
	r.members[id] = flows
	return flows
}

func (r *reader) spreadInto(element fact.Node) (objects []flow) {
	for spread := range element.Kids(fact.Arg) {
		if spread.Kind() == fact.Spread {
			objects = append(objects, r.types(spread.Kid(fact.Value))...)
		}
	}
	return objects
}

// readPropTypes binds the shapes that a component declares for its props, which are hand-written types.
func (r *reader) readPropTypes(n fact.Node) {
	component, declared := n.Parent(), n.Kid(fact.Value)
	if n.Kind() == fact.Assign {
		component = r.Eval(n.Kid(fact.Target).Kid(fact.Object)).Node
	}
	if component.Kind() == fact.Func {
		component = definitionOf(component)
	}
	for _, entry := range r.Entries(r.Eval(declared)) {
		if !hasCall(entry.Value) {
			// Only a call, such as shape({...}), spells keys.
			continue
		}
		name, _ := entry.Key.Constant()
		for _, f := range responses(r.ofProp(component, name, n)) {
			r.bindShape(entry.Value, f)
		}
	}
}

func hasCall(v *resolve.Value) bool {
	for link := range v.Chain() {
		if link.Node.Kind() == fact.Call {
			return true
		}
	}
	return false
}

func (r *reader) bindShape(propType *resolve.Value, f flow) {
	for link := range propType.Chain() {
		call := link.Node
		if call.Kind() != fact.Call || r.bound[boundTo{node: call, to: f}] {
			continue
		}
		r.bound[boundTo{node: call, to: f}] = true
		given := r.In(link.Frame, call.Arg(0))
		if call.CallName() == "arrayOf" {
			r.bindShape(given, f)
		}
		for _, entry := range r.Entries(given) {
			name, _ := entry.Key.Constant()
			next, _ := f.decoded().member(name)
			r.bindField(name, entry.Key.Node.Parent(), entry.Key.Place(), f.decoded())
			if next.stage != 0 {
				r.bindShape(entry.Value, next)
			}
		}
	}
}

// ofTemplateName returns what the script beside a template of Angular stores in a member that the template names.
func (r *reader) ofTemplateName(n fact.Node) (flows []flow) {
	holder := n.Kid(fact.Object).Name()
	stem := strings.TrimSuffix(n.File().Path, path.Ext(n.File().Path))
	var scripts []*fact.File
	if n.Kind() == fact.Member && slices.Contains([]string{"$ctrl", "vm", "ctrl"}, holder) {
		scripts = r.scripts.Get(r.Evaluator, path.Dir(stem))
	} else if script := r.FileAt(stem + ".ts"); script != nil && n.Kind() == fact.Name && !r.Eval(n).Definition.OK() {
		scripts = []*fact.File{script}
	}
	for _, script := range scripts {
		for _, target := range r.targetsIn(script)[n.Name()] {
			flows = append(flows, r.types(target.Parent().Kid(fact.Value))...)
		}
		for field := range script.Root().Below(fact.Var) {
			if field.Name() == n.Name() && field.Parent().Kind() == fact.Class {
				flows = append(flows, r.types(field)...)
			}
		}
	}
	return flows
}
