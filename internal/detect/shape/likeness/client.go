package likeness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Use is a place where a page's code reads a key, writes one, or has a field for one in a hand-written type.
type Use struct {
	Key
	Access report.Access
	// InResponse is set where the value is named as a response, and is what a call gives.
	InResponse bool
	// Source says where the value of a written key comes from.
	Source Source
}

// Source is where a page takes the value of a key from.
type Source uint8

const (
	// Copied is a constant, or the same key of another object. Such an object only mirrors the server's.
	Copied Source = iota
	// Namesake is a variable of the key's name.
	Namesake
	// Computed is anything else, which makes the key the page's own.
	Computed
)

// Used returns the keys that a page's file reads, writes and gives types.
func Used(e *resolve.Evaluator, file *fact.File) []Use {
	p := page{Evaluator: e, accesses: map[value][]Use{}}
	p.read(file.Root())
	for _, v := range p.values {
		p.addAccesses(v)
	}
	return p.uses
}

func (p *page) read(code fact.Node) {
	for n := range code.All() {
		switch n.Kind() {
		case fact.Member, fact.Index:
			p.readAccess(n)
		case fact.Class:
			p.readType(n)
		case fact.Map:
			p.readObject(n)
		case fact.Call:
			p.readField(n)
		}
	}
}

type page struct {
	*resolve.Evaluator
	uses []Use
	// accesses holds the uses of each value, and values those in order.
	accesses map[value][]Use
	values   []value
}

// value tells one object from the others of a file: by its path from a variable, or from what holds a form's fields.
type value struct {
	root fact.Node
	path string
	// class is the hand-written type that the object has, if any.
	class fact.Node
}

func (p *page) note(v value, use Use) {
	if p.accesses[v] == nil {
		p.values = append(p.values, v)
	}
	p.accesses[v] = append(p.accesses[v], use)
}

func (p *page) addAccesses(v value) {
	var members []Key
	for _, use := range p.accesses[v] {
		members = append(members, use.Key)
	}
	// The names of holders, such as the "data" of room.data, say nothing.
	path := strings.Split(v.path, ".")
	for len(path) > 1 && subjectOf(path[len(path)-1]) == "" {
		path = path[:len(path)-1]
	}
	owners, origin := []string{path[len(path)-1], v.class.Name()}, originOf(v.root)
	if len(path) == 1 {
		// Kilns.load() and kilns.filter(...) say what their results are.
		owners = append(owners, origin.Name(), origin.CallName(), origin.Receiver().Name())
	}
	inResponse := origin.Kind() == fact.Call && lex.Among(path[0], "response res resp json data result body")
	members = together(append(members, typeFields(v.class)...), owners...)
	for i, use := range p.accesses[v] {
		use.Key, use.InResponse = members[i], inResponse
		p.uses = append(p.uses, use)
	}
}

// originOf returns the call or the list that a variable, or the parameter of a callback, gets its value from.
func originOf(variable fact.Node) fact.Node {
	origin := variable.Kid(fact.Value)
	if function := variable.Parent(); variable.Kind() == fact.Param && function.Role() == fact.Arg {
		origin = function.Parent()
	}
	for {
		switch {
		case origin.Kind() == fact.Element, origin.Kind() == fact.Member && origin.Name() == "data":
			origin = origin.Kid(fact.Object)
		case origin.Receiver().OK() && (origin.Callback().OK() || origin.CallName() == "json"):
			origin = origin.Receiver()
		default:
			return origin
		}
	}
}

func (p *page) readAccess(n fact.Node) {
	name, object := n, n.Kid(fact.Object)
	if n.Kind() == fact.Index {
		name = n.Kid(fact.Key)
	}
	isKey := n.Kind() == fact.Member && n.Name() != "length" || name.Kind() == fact.Literal
	if !isKey || n.Role() == fact.Callee {
		return
	}
	use := Use{Key: Key{Name: name.Name(), At: name.At(), Side: keys.Response}, Access: report.Read}
	if n.Role() == fact.Target {
		use.Side, use.Access, use.Source = keys.Request, report.Write, sourceOf(n.Parent().Kid(fact.Value), use.Name)
	}
	if v, isData := p.valueOf(object); isData {
		p.note(v, use)
	}
}

// valueOf returns the object that an expression stands for, and whether it may be a server's data.
func (p *page) valueOf(object fact.Node) (v value, isData bool) {
	known := p.Eval(object)
	switch known.Kind {
	case resolve.Module, resolve.Class, resolve.Func:
		return v, false
	case resolve.Instance:
		if v.class = known.Node; !isDataType(v.class) {
			return v, false
		}
	}
	root := object
	for root.Kind() == fact.Member || root.Kind() == fact.Index {
		if root.Kind() == fact.Member {
			v.path = "." + root.Name() + v.path
		} else if name := root.Kid(fact.Key); name.Kind() == fact.Literal {
			v.path = "." + name.Name() + v.path
		}
		root = root.Kid(fact.Object)
	}
	switch root.Kind() {
	case fact.Self:
		// A component's markup leaves "this" out.
		v.path = strings.TrimPrefix(v.path, ".")
		return v, v.path != "" && v.path != "props" && v.path != "state"
	case fact.Name:
		name := root.Name()
		if v.root = p.Eval(root).Definition; v.root.Has(fact.Synthetic) {
			// What is destructured goes by its own name.
			name = cmp.Or(v.root.Kid(fact.Value).Dotted(), name)
		}
		v.path = name + v.path
		return v, !isProps(v)
	}
	v.root = root
	return v, true
}

// isProps tells the props of a component, whose names its parent chooses.
func isProps(v value) bool {
	function := v.root.Parent()
	isComponent := naming.IsCapitalised(cmp.Or(function.Name(), function.Parent().Name()))
	isFirst := v.root.Kind() == fact.Param && function.Kid(fact.Parameter) == v.root
	return lex.EndsWith(v.path, "props") || isFirst && isComponent && !strings.Contains(v.path, ".")
}

// isDataType tells a type that describes data from a class that the page constructs, and from the type of props.
func isDataType(class fact.Node) bool {
	for member := range class.Kids(fact.Body) {
		if member.Kind() == fact.Func {
			return false
		}
	}
	return !class.Has(fact.Enum|fact.Namespace) && !lex.EndsWith(class.Name(), "Props")
}

func typeFields(class fact.Node) (fields []Key) {
	for field := range class.Kids(fact.Body) {
		if field.Kind() == fact.Var {
			fields = append(fields, Key{Name: field.Name(), At: field.At()})
		}
	}
	return fields
}

// readType adds the fields of a type, for both sides, since it does not say which it is for.
func (p *page) readType(class fact.Node) {
	if !isDataType(class) {
		return
	}
	for _, field := range together(typeFields(class), class.Name()) {
		for _, field.Side = range []keys.Side{keys.Response, keys.Request} {
			p.uses = append(p.uses, Use{Key: field, Access: report.Bind})
		}
	}
}

func (p *page) readObject(object fact.Node) {
	isShape := lex.Among(object.Parent().CallName(), "shape exact") && object.Parent().Receiver().Name() == "PropTypes"
	owner := holderOf(object)
	if isShape {
		owner = holderOf(object.Enclosing(fact.Pair).Kid(fact.Value))
	}
	if name := responseSchemaName(object); name != "" {
		isShape, owner = true, name
	}
	for _, entry := range together(entriesOf(object, keys.Request), owner, object.Parent().CallName()) {
		use := Use{Key: entry, Access: report.Write, Source: sourceOf(object.Entry(entry.Name), entry.Name)}
		if isSample := object.Parent().Kind() == fact.List && object.Parent().Nth(fact.Item, 1).OK(); isSample {
			// The rows of a table in the code are the page's own data.
			use.Side, use.Source = "", Computed
		}
		if isShape {
			use.Side, use.Access, use.Source = keys.Response, report.Bind, Copied
		}
		p.uses = append(p.uses, use)
	}
}

// responseSchemaName returns the name of a schema such as z.object({...}) that is named as a response's, or "". Any
// other may be a form's.
func responseSchemaName(object fact.Node) string {
	schema := object.Parent()
	if schema.CallName() != "object" {
		return ""
	}
	for schema.Parent().Parent().Receiver() == schema {
		schema = schema.Parent().Parent()
	}
	name := holderOf(schema)
	if !lex.EndsWith(strings.TrimSuffix(Fold(name), "schema"), "response", "resource") {
		return ""
	}
	return name
}

// readField adds the name of a form's field, or of a parameter that is added to a query.
func (p *page) readField(call fact.Node) {
	name, holder := call.Arg(0), value{root: call.Definition()}
	switch {
	case call.Has(fact.Markup):
		name = call.Entry("name")
	case lex.Among(call.CallName(), "append set") && call.Arg(1).OK():
		holder.path = call.Receiver().Dotted()
	case call.CallName() != "register":
		return
	}
	if name.Kind() == fact.Literal {
		p.note(holder, Use{Key: Key{Name: name.Name(), At: name.At(), Side: keys.Request}, Access: report.Write})
	}
}

func sourceOf(written fact.Node, name string) Source {
	source := Computed
	if slices.Contains([]fact.Kind{fact.Literal, fact.Number, fact.Bool, fact.Null}, written.Kind()) ||
		written.Kind() == fact.List && written.Size() == 0 {
		return Copied
	}
	for n := range written.All() {
		switch {
		case Fold(n.Name()) != Fold(name):
		case n.Kind() == fact.Name:
			source = Namesake
		case n.Kind() == fact.Member, n.Role() == fact.Key && n.Parent().Kind() == fact.Index:
			return Copied
		}
	}
	return source
}
