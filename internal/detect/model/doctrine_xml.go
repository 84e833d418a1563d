package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// findDoctrineXML reads the mappings that are kept apart from their classes.
func findDoctrineXML(f *finder) {
	for entity := range f.file.Root().Below(fact.Call) {
		if tagOf(entity) != "entity" && (tagOf(entity) != "mapped-superclass" || !entity.Entry("table").OK()) {
			continue
		}
		class := f.phpClass(f.text(entity.Entry("name")))
		if !class.OK() {
			continue
		}
		conventional := guessed(entity.Entry("name").At(), cases(class.Name(), f.isUnderscored())...)
		m := f.define(class, f.given(entity.Entry("table"), conventional).inSchema(f.text(entity.Entry("schema"))))
		ancestors, _ := f.Ancestors(class)
		for element := range entity.Args() {
			f.mappedElement(m, ancestors, element)
		}
		if repository := f.phpClass(f.text(entity.Entry("repository-class"))); repository.OK() {
			f.standIns = append(f.standIns, standIn{repository, ref{model: m}})
		}
	}
}

func (f *finder) mappedElement(m *model, classes []fact.Node, element fact.Node) {
	spelling := first(element.Entry("field"), element.Entry("name"))
	property := f.text(spelling)
	added := &field{name: property, node: inherited(classes, property)}
	switch tag := tagOf(element); {
	case among(tag, "id field") && !element.Entry("association-key").OK():
		added.column = f.given(element.Entry("column"), guessed(spelling.At(), cases(property, f.isUnderscored())...))
	case among(tag, "many-to-one one-to-one one-to-many many-to-many"):
		added.target, added.many = ref{name: lastWord(f.text(element.Entry("target-entity")))}, strings.HasSuffix(tag, "many")
		if element.Entry("mapped-by").OK() {
			break
		}
		if added.many {
			m.addJoin(added.node, f.given(descendant(element, "join-table").Entry("name"), name{}))
		} else {
			conventional := guessed(spelling.At(), cases(property+"_id", f.isUnderscored())...)
			added.column = f.given(descendant(element, "join-column").Entry("name"), conventional)
		}
	default:
		return
	}
	m.add(added)
}

func tagOf(element fact.Node) string { return element.Kid(fact.Callee).Name() }

func descendant(element fact.Node, tag string) fact.Node {
	for n := range element.Below(fact.Call) {
		if tagOf(n) == tag {
			return n
		}
	}
	return fact.Node{}
}

// phpClass finds a class by its full name. Autoloaders need its file to be named after it.
func (f *finder) phpClass(full string) fact.Node {
	short := lastWord(full)
	suffix, namespace := short+".php", strings.ReplaceAll(strings.Trim(strings.TrimSuffix(full, short), `\`), `\`, ".")
	for _, file := range f.Files() {
		if short == "" || !strings.HasSuffix(file.Path, suffix) || file.Package != namespace {
			continue
		}
		for class := range file.Root().Below(fact.Class) {
			if class.Name() == short && !class.Has(fact.Namespace) {
				return class
			}
		}
	}
	return fact.Node{}
}
