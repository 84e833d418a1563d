package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// findDoctrineXML reads the mappings that are kept apart from their classes.
func findDoctrineXML(f *model.Finder) {
	for entity := range f.File.Root().Below(fact.Call) {
		if tagOf(entity) != "entity" && (tagOf(entity) != "mapped-superclass" || !entity.Entry("table").OK()) {
			continue
		}
		class := phpClass(f, f.Text(entity.Entry("name")))
		if !class.OK() {
			continue
		}
		conventional := model.Guessed(entity.Entry("name").At(), naming.Cases(class.Name(), isUnderscored(f))...)
		m := f.Define(class, f.Given(entity.Entry("table"), conventional).InSchema(f.Text(entity.Entry("schema"))))
		ancestors, _ := f.Ancestors(class)
		for element := range entity.Args() {
			mappedElement(f, m, ancestors, element)
		}
		if repository := phpClass(f, f.Text(entity.Entry("repository-class"))); repository.OK() {
			f.AddStandIn(repository, model.Ref{Model: m})
		}
	}
}

func mappedElement(f *model.Finder, m *model.Model, classes []fact.Node, element fact.Node) {
	spelling := cmp.Or(element.Entry("field"), element.Entry("name"))
	property := f.Text(spelling)
	added := &model.Field{Name: property, Node: code.Inherited(classes, property)}
	switch tag := tagOf(element); {
	case lex.Among(tag, "id field") && !element.Entry("association-key").OK():
		added.Column = f.Given(element.Entry("column"), model.Cased(spelling.At(), property, isUnderscored(f)))
	case lex.Among(tag, "many-to-one one-to-one one-to-many many-to-many"):
		target := naming.LastWord(f.Text(element.Entry("target-entity")))
		added.Target, added.Many = model.Ref{Name: target}, strings.HasSuffix(tag, "many")
		if element.Entry("mapped-by").OK() {
			break
		}
		if added.Many {
			m.AddJoin(added.Node, f.Given(descendant(element, "join-table").Entry("name"), model.Name{}))
		} else {
			conventional := model.Cased(spelling.At(), property+"_id", isUnderscored(f))
			added.Column = f.Given(descendant(element, "join-column").Entry("name"), conventional)
		}
	default:
		return
	}
	m.Add(added)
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
func phpClass(f *model.Finder, full string) fact.Node {
	short := naming.LastWord(full)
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
