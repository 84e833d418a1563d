package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// element is a part of a changelog, alike for XML, YAML and JSON.
type element struct {
	name string
	// node is an XML element, or the value that follows the name.
	node fact.Node
}

// changelogOf returns a file's databaseChangeLog, if it has one.
func changelogOf(file *fact.File) (element, bool) {
	const name = "databaseChangeLog"
	if file.Language != fact.XML && file.Language != fact.YAML && file.Language != fact.JSON {
		return element{}, false
	}
	for n := range file.Root().Children() {
		if n.Kind() == fact.Call && tagOf(n) == name {
			return element{name, n}, true
		}
		if entries := n.Entry(name); n.Kind() == fact.Map && entries.OK() {
			return element{name, entries}, true
		}
	}
	return element{}, false
}

func tagOf(n fact.Node) string {
	tag := n.Kid(fact.Callee).Name()
	return tag[strings.LastIndexByte(tag, ':')+1:]
}

// children returns the elements inside e. The lists that only YAML and JSON need (changes, columns) are opened.
func (e element) children() []element {
	var all []element
	for kid := range e.node.Children() {
		switch key := kid.Kid(fact.Key).Name(); {
		case kid.Kind() == fact.Call && tagOf(kid) == "modifyChangeSets":
			all = append(all, element{node: kid}.children()...)
		case kid.Kind() == fact.Call:
			all = append(all, element{tagOf(kid), kid})
		case kid.Kind() == fact.Map:
			all = append(all, element{node: kid}.children()...)
		case kid.Kind() != fact.Pair || e.node.Kind() == fact.Call:
		case key == "changes" || key == "columns" || key == "modifyChangeSets" || key == "changeSets":
			all = append(all, element{node: kid.Kid(fact.Value)}.children()...)
		default:
			all = append(all, element{key, kid.Kid(fact.Value)})
		}
	}
	return all
}

func (e element) attribute(name string) *value { return constantOf(e.node.Entry(name)) }

// body returns the text of an XML element, or what YAML and JSON hold under a key instead.
func (e element) body(key string) *value {
	switch e.node.Kind() {
	case fact.Map:
		return e.attribute(key)
	case fact.Call:
		var parts []*value
		for arg := range e.node.Args() {
			if part := constantOf(arg); part != none {
				parts = append(parts, part)
			}
		}
		return joined(e.node.At(), parts...)
	}
	return constantOf(e.node)
}

func constantOf(n fact.Node) *value {
	switch n.Kind() {
	case fact.Literal:
		return textAt(n.Name(), n.At())
	case fact.Text:
		var parts []*value
		for item := range n.Kids(fact.Item) {
			parts = append(parts, constantOf(item).or(unknownAt(item.At())))
		}
		return joined(firstPlace(n), parts...)
	}
	return none
}
