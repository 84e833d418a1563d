package resolve

import (
	"strconv"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func (e *Evaluator) memberExpression(n fact.Node, frame *Frame) *Value {
	object := e.In(frame, n.Kid(fact.Object))
	if setting := e.keyed(n, object, frame); setting != nil {
		return setting
	}
	return e.described(n, e.member(object, n.Name(), n, frame), frame)
}

// Member returns a member of a value, or an entry of a Map.
func (e *Evaluator) Member(object *Value, name string) *Value {
	if !object.Node.OK() {
		return nothing
	}
	if e.open == 0 {
		e.steps = 0
	}
	v := e.member(object, name, object.Node, object.Frame)
	if v.Use == object.Node {
		v = e.copy(v)
		v.Use = fact.Node{}
	}
	return v
}

// maxOrigin keeps the origins of long call chains short. Only the middle goes, which no pattern spells out.
const maxOrigin = 240

func (e *Evaluator) member(object *Value, name string, at fact.Node, frame *Frame) *Value {
	switch object.Kind {
	case Choice:
		options := make([]*Value, len(object.Items))
		for i, option := range object.Items {
			options[i] = e.member(option, name, at, frame)
		}
		return e.choose(at, options...)
	case Null:
		return e.newValue(Null, at)
	case Module:
		return e.moduleMember(object, name, at, frame)
	case Class, Instance:
		if v := e.classMember(object, name, at, frame); v != nil {
			return v
		}
	case Map:
		if v := e.entry(object, name, at); v != nil {
			return v
		}
		if at.Role() != fact.Callee && e.isClosed(object) {
			return e.newValue(Null, at)
		}
	case Literal:
		// An enum's member stands for its value, and a URL for its text.
		if name == "value" && object.Symbol.OK() || name == "href" {
			return object
		}
	case List, Text:
		if name == "href" && object.Kind == Text {
			return object
		}
		if at.Traits().Means(name, fact.Length) {
			return e.newValue(Number, at)
		}
	}
	v := e.derive(object, at, frame)
	if v.Kind == External {
		v.Text = extendOrigin(v.Text, name)
	}
	if v.Mark == Config && at.Role() != fact.Callee {
		v.Detail = &Detail{Key: joinKey(object.Key, name)}
	}
	return v
}

func extendOrigin(origin, name string) string {
	if len(origin) > maxOrigin {
		origin = origin[:maxOrigin/2]
	}
	return origin + "." + name
}

func joinKey(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// isClosed tells whether a Map is an argument written in place with every key constant, so that it has no others.
func (e *Evaluator) isClosed(m *Value) bool {
	for item := range m.Node.Kids(fact.Item) {
		if item.Kid(fact.Key).Kind() != fact.Literal {
			return false
		}
	}
	return m.Node.Role() == fact.Arg || m.Node.Parent().Kind() == fact.Param
}

// spreadMap tells one map from the others that are spread into the same. Each is read once: after many statements such
// as form = {...form, x}, the ways that lead to one of them are too many to go.
type spreadMap struct {
	node   fact.Node
	frame  *Frame
	stores int
}

// entry returns the value of a key in a Map, or nil.
func (e *Evaluator) entry(m *Value, key string, at fact.Node) *Value {
	return e.spreadEntry(m, key, at, 0, nil)
}

func (e *Evaluator) spreadEntry(m *Value, key string, at fact.Node, depth int, seen map[spreadMap]*Value) *Value {
	var found *Value
	e.charge(at, m.Node.Size()/itemsPerStep)
	for item := range m.Node.Kids(fact.Item) {
		switch name := item.Kid(fact.Key); {
		case item.Kind() == fact.Spread:
			for spread := range e.In(m.Frame, item).Options() {
				if spread.Kind != Map || !e.Allows(spreadsLimit, depth+1, item.At()) {
					continue
				}
				if seen == nil {
					seen = map[spreadMap]*Value{}
				}
				id := spreadMap{spread.Node, spread.Frame, len(spread.stored)}
				v, known := seen[id]
				if !known {
					seen[id] = nil
					v = e.spreadEntry(spread, key, at, depth+1, seen)
					seen[id] = v
				}
				if v != nil {
					found = v
				}
			}
		case name.Kind() == fact.Literal && name.Name() == key,
			name.Kind() != fact.Literal && e.isText(m.Frame, name, key):
			found = e.copy(e.In(m.Frame, item.Kid(fact.Value)))
			if found.Kind == Func {
				found.From = m
			}
			if m.Symbol.OK() {
				found.Use = at
				if !found.Symbol.OK() {
					found.Symbol = item
				}
				if found.Kind != Func && found.Kind != Class || !found.Definition.OK() {
					found.Definition = item
				}
			}
		}
	}
	for _, store := range m.stored {
		switch name, ok := e.storedKey(store, m.Frame).Constant(); {
		case !ok && found != nil && found.IsText():
			// What is written in place is then only a start.
			return e.newValue(Unknown, at)
		case name == key && found == nil:
			found = e.In(m.Frame, store)
		case name == key:
			found = e.choose(at, found, e.In(m.Frame, store))
		}
	}
	return found
}

func (e *Evaluator) storedKey(store fact.Node, frame *Frame) *Value {
	target := store.Kid(fact.Target)
	if target.Kind() == fact.Member {
		return e.literal(target.Name(), target.At(), target)
	}
	return e.In(frame, target.Kid(fact.Key))
}

func (e *Evaluator) isText(frame *Frame, n fact.Node, want string) bool {
	text, ok := e.In(frame, n).Constant()
	return ok && text == want
}

// Entry is one key and value of a Map.
type Entry struct{ Key, Value *Value }

// Entries returns the entries of a Map, with those of the maps spread into it.
func (e *Evaluator) Entries(m *Value) []Entry { return e.entries(m, 0, nil) }

func (e *Evaluator) entries(v *Value, depth int, seen map[spreadMap]bool) []Entry {
	var entries []Entry
	for m := range v.Options() {
		if m.Kind != Map || !e.Allows(spreadsLimit, depth, m.Node.At()) {
			continue
		}
		if id := (spreadMap{m.Node, m.Frame, len(m.stored)}); seen[id] {
			continue
		} else if depth > 0 {
			seen[id] = true
		}
		for item := range m.Node.Kids(fact.Item) {
			if item.Kind() == fact.Pair {
				entries = append(entries, Entry{e.In(m.Frame, item.Kid(fact.Key)), e.In(m.Frame, item.Kid(fact.Value))})
			} else if e.Allows(elementsLimit, len(entries), item.At()) {
				if seen == nil {
					seen = map[spreadMap]bool{}
				}
				entries = append(entries, e.entries(e.In(m.Frame, item), depth+1, seen)...)
			}
		}
		for _, store := range m.stored {
			entries = append(entries, Entry{e.storedKey(store, m.Frame), e.In(m.Frame, store)})
		}
	}
	return entries
}

func (e *Evaluator) index(n fact.Node, frame *Frame) *Value {
	object := e.In(frame, n.Kid(fact.Object))
	if setting := e.keyed(n, object, frame); setting != nil {
		return setting
	}
	return e.indexed(object, e.In(frame, n.Kid(fact.Key)), n, frame)
}

func (e *Evaluator) indexed(object, key *Value, n fact.Node, frame *Frame) *Value {
	name, isText := key.Constant()
	switch {
	case object.Kind == Choice:
		options := make([]*Value, len(object.Items))
		for i, option := range object.Items {
			options[i] = e.indexed(option, key, n, frame)
		}
		return e.choose(n, options...)
	case isText && (object.Kind == Map || object.Kind == Module || object.Mark == Config):
		return e.member(object, name, n, frame)
	case object.Kind == List:
		items := e.items(object)
		i, err := strconv.Atoi(key.Text)
		if key.Kind == Number && err == nil && i >= 0 && i < len(items) && isFixed(items[:i+1]) {
			return items[i]
		}
	case object.Kind == Class:
		// Python's Generic[T].
		return object
	}
	return e.element(object, n, false)
}

func isFixed(items []*Value) bool {
	for _, item := range items {
		if item.Kind == Optional || item.Kind == Repeat {
			return false
		}
	}
	return true
}

// element returns any one element, or key, of a collection.
func (e *Evaluator) element(collection *Value, at fact.Node, key bool) *Value {
	var options []*Value
	for v := range collection.Options() {
		switch {
		case v.Kind == List && key:
			options = append(options, e.newValue(Number, at))
		case v.Kind == List && len(e.items(v)) > 0:
			options = append(options, e.Elements(v)...)
		case v.Kind == Map && (v.Node.Kid(fact.Item).OK() || len(v.stored) > 0 && isLocal(v)):
			wantsKey := key || at.Kind() == fact.Element && at.Traits().LoopsOverKeys
			for _, entry := range e.Entries(v) {
				if wantsKey {
					options = append(options, entry.Key)
				} else {
					options = append(options, entry.Value)
				}
			}
			if isMergedInto(v) {
				options = append(options, e.derive(v, at, nil))
			}
		default:
			options = append(options, e.derive(v, at, nil))
		}
	}
	if key {
		return e.choose(at, options...)
	}
	return e.takenFrom(e.choose(at, options...), collection, at)
}

// Elements returns what a List may hold, in order. Any other value stands for itself, and a Choice for its options.
func (e *Evaluator) Elements(v *Value) []*Value {
	var elements []*Value
	for option := range v.Options() {
		if option.Kind != List {
			elements = append(elements, option)
			continue
		}
		for _, item := range e.items(option) {
			for item.Kind == Optional || item.Kind == Repeat {
				item = item.Items[0]
			}
			elements = append(elements, item)
		}
	}
	return elements
}

// Strings returns the constant texts among a value's Elements.
func (e *Evaluator) Strings(v *Value) []string {
	var texts []string
	for _, element := range e.Elements(v) {
		for option := range element.Options() {
			if text, ok := option.Constant(); ok {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// computedList makes a List that no literal spells.
func (a *arena) computedList(n fact.Node, items []*Value) *Value {
	if items == nil {
		items = []*Value{}
	}
	return a.group(List, n, items...)
}

// items returns a list's items, Optional and Repeat among them. A literal's are evaluated only now.
func (e *Evaluator) items(list *Value) []*Value {
	switch {
	case list.Kind == Null:
		return nil
	case list.Kind != List:
		return []*Value{e.group(Repeat, list.Node, e.element(list, list.Node, false))}
	case list.Items != nil:
		return list.Items
	}
	key := memoKey{list.Node, list.Frame}
	if known, ok := e.lists[key]; ok {
		return known
	}
	if e.lists == nil {
		e.lists = map[memoKey][]*Value{}
	}
	// A list that holds itself finds itself empty.
	e.lists[key] = nil
	var items []*Value
	for item := range list.Node.Kids(fact.Item) {
		switch v := e.In(list.Frame, item); {
		case list.Node.Has(fact.Loop):
			items = append(items, e.group(Repeat, item, v))
		case item.Kind() == fact.Spread && e.Allows(elementsLimit, len(items), item.At()):
			items = append(items, e.items(v)...)
		default:
			items = append(items, v)
		}
	}
	e.lists[key] = items
	return items
}

func (e *Evaluator) joinLists(n fact.Node, lists []*Value) *Value {
	var items []*Value
	for _, list := range lists {
		items = append(items, e.items(list)...)
	}
	return e.computedList(n, items)
}
