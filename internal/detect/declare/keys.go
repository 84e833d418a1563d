package declare

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// addKeys declares the keys under a rule's path in a data file. A file that could not be read may declare any name.
func (f *finder) addKeys(rule catalog.Declaration, file *fact.File) {
	if !file.Root().OK() || file.Partial {
		f.found.Unread(resource.Kind(rule.Kind), fact.Place{File: file}, resource.Hole)
	}
	steps := strings.FieldsFunc(rule.Keys, func(c rune) bool { return c == '.' })
	for document := range file.Root().Kids(fact.Body) {
		f.descend(rule, document, steps)
	}
}

// descend follows the steps of a path into a value. A key may hold several steps, as those of a properties file do.
func (f *finder) descend(rule catalog.Declaration, value fact.Node, steps []string) {
	if len(steps) == 0 {
		f.addNames(rule, value, "")
		return
	}
	for item := range value.Kids(fact.Item) {
		if item.Kind() != fact.Pair {
			f.descend(rule, item, steps)
			continue
		}
		key, _ := item.Kid(fact.Key).Constant()
		parts := strings.Split(key, ".")
		switch shared := sharedSteps(steps, parts); {
		case shared == len(parts):
			f.descend(rule, item.Kid(fact.Value), steps[shared:])
		case shared == len(steps):
			f.addName(rule, strings.Join(parts[shared:], "."), item.Kid(fact.Key))
		}
	}
}

func sharedSteps(steps, parts []string) (shared int) {
	for shared < min(len(steps), len(parts)) && (steps[shared] == "*" || steps[shared] == parts[shared]) {
		shared++
	}
	return shared
}

// addNames declares the keys of a map, the texts of a list, or a text itself.
func (f *finder) addNames(rule catalog.Declaration, value fact.Node, prefix string) {
	if name, isText := value.Constant(); isText && prefix == "" {
		f.addName(rule, name, value)
		return
	}
	for item := range value.Kids(fact.Item) {
		key := item.Kid(fact.Key)
		switch name, isText := key.Constant(); {
		case isText && name != "<<":
			f.addName(rule, prefix+name, key)
			if rule.Nested {
				f.addNames(rule, item.Kid(fact.Value), prefix+name+".")
			}
		case item.Kind() == fact.Pair || item.Kind() == fact.Spread:
			f.found.Unread(resource.Kind(rule.Kind), item.At(), prefix+resource.Hole)
		case item.Kind() == fact.Map && prefix == "":
			// An entry of a list that says more than its name.
			f.addNames(rule, nameIn(item), "")
		case prefix == "":
			f.addNames(rule, item, "")
		}
	}
}

// nameIn returns the value that names an entry of a list, or else the entry.
func nameIn(entry fact.Node) fact.Node {
	for _, key := range []string{"name", "key", "id"} {
		if value := entry.Entry(key); value.OK() {
			return value
		}
	}
	return entry
}

func (f *finder) addName(rule catalog.Declaration, name string, at fact.Node) {
	f.found.Add(resource.Site{Kind: resource.Kind(rule.Kind), Name: name, Access: report.Declare, At: at.At()})
}
