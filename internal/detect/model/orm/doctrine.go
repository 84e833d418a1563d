package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

func doctrine() *model.Library {
	return &model.Library{
		Language: php,
		Rows:     []string{"php/doctrine-orm.yaml"},
		Mentions: []string{`Doctrine\ORM\Mapping`, "<doctrine-mapping"},
		Formats:  []fact.Language{fact.XML},
		Find:     findDoctrine,
		Extra:    readDQL,
		Paths:    true,
		Sessions: []string{"em", "manager"},
		Starts: func(_ *model.Reader, call fact.Node) bool {
			return call.CallName() == "createQueryBuilder" && !call.Arg(0).OK()
		},
		Dynamic: func(method string) (string, []string) {
			for _, known := range []string{"findOneBy", "findBy"} {
				if name, ok := strings.CutPrefix(method, known); ok && name != "" {
					return known, []string{naming.LowerFirst(name)}
				}
			}
			return "", nil
		},
	}
}

// mapping is an attribute, or the annotation in a doc comment that older code has in its place.
type doctrineMapping struct {
	f    *model.Finder
	node fact.Node
	// text is the annotation, from its name to the next one.
	text string
	at   fact.Place
}

func mappingOf(f *model.Finder, n fact.Node, names ...string) (m doctrineMapping, ok bool) {
	if node := n.Annotated(names...); node.OK() {
		return doctrineMapping{f: f, node: node}, true
	}
	file := n.File()
	i, _ := slices.BinarySearchFunc(file.Comments, n.Span().Start, func(s fact.Span, at int) int {
		return s.End - 1 - at
	})
	if i == 0 || strings.ContainsAny(file.Source[file.Comments[i-1].End:n.Span().Start], ";{}") {
		return doctrineMapping{}, false
	}
	comment := file.Comments[i-1]
	for text := range strings.SplitSeq(file.Source[comment.Start:comment.End], "@") {
		name := strings.TrimPrefix(text, `ORM\`)
		if slices.Contains(names, name[:naming.PathSize(name)]) {
			return doctrineMapping{f: f, text: text, at: n.At()}, true
		}
	}
	return doctrineMapping{}, false
}

// value returns the text of one setting.
func (m doctrineMapping) value(key string) string {
	if m.node.OK() {
		return m.f.Text(m.node.Entry(key))
	}
	for _, lead := range []string{"(", " ", ","} {
		if _, rest, ok := strings.Cut(m.text, lead+key+"="); ok {
			rest = strings.TrimLeft(rest, "\"` ")
			return strings.TrimSuffix(rest[:strings.IndexAny(rest+`"`, "\"`,)")], "::class")
		}
	}
	return ""
}

func (m doctrineMapping) name(conventional model.Name) model.Name {
	if m.node.OK() {
		return m.f.Given(cmp.Or(m.node.Entry("name"), m.node.Arg(0)), conventional)
	}
	if text := m.value("name"); text != "" {
		return model.Spelled(text, m.at)
	}
	return conventional
}

func (m doctrineMapping) class(key string) model.Ref {
	if m.node.OK() {
		return m.f.Refer(cmp.Or(m.node.Entry(key), m.node.Arg(0)))
	}
	return model.Ref{Name: naming.LastWord(m.value(key))}
}

func isDoctrineEntity(f *model.Finder, class fact.Node) bool {
	_, ok := mappingOf(f, class, "Entity")
	return ok
}

func findDoctrine(f *model.Finder) {
	if f.File.Language == fact.XML {
		findDoctrineXML(f)
		return
	}
	for class := range f.File.Root().Below(fact.Class) {
		entity, ok := mappingOf(f, class, "Entity")
		if !ok {
			continue
		}
		table, _ := mappingOf(f, class, "Table")
		conventional := model.Cased(class.At(), class.Name(), isUnderscored(f))
		m := f.Define(class, table.name(conventional).InSchema(table.value("schema")))
		parent, mixins := f.Lineage(class, func(n fact.Node) bool { return isDoctrineEntity(f, n) })
		if m.Parent.Symbol = parent; parent.OK() {
			ancestors, _ := f.Ancestors(parent)
			m.Shared = !slices.ContainsFunc(ancestors, func(n fact.Node) bool {
				inheritance, _ := mappingOf(f, n, "InheritanceType")
				strategy := f.Text(cmp.Or(inheritance.node.Entry("value"), inheritance.node.Arg(0)))
				return strings.Contains(inheritance.text+strategy, "JOINED")
			})
		}
		doctrineFields(f, m, mixins, "", "")
		if repository := entity.class("repositoryClass"); repository.Symbol.Kind() == fact.Class {
			f.AddStandIn(repository.Symbol, model.Ref{Model: m})
		}
	}
}

// isUnderscored tells whether Symfony's recipe is likely to have set the underscore naming strategy.
func isUnderscored(f *model.Finder) bool { return f.Uses("doctrine/doctrine-bundle") }

func doctrineFields(f *model.Finder, m *model.Model, classes []fact.Node, path, prefix string) {
	for _, n := range code.MembersOf(classes) {
		conventional := func(suffix string) model.Name {
			return model.Cased(n.At(), prefix+n.Name()+suffix, isUnderscored(f))
		}
		if column, ok := mappingOf(f, n, "Column"); ok {
			m.AddColumn(n, column.name(conventional(""))).Name = path + n.Name()
		} else if relation, ok := mappingOf(f, n, "ManyToOne", "OneToOne", "OneToMany", "ManyToMany"); ok {
			doctrineRelation(f, m, n, relation, conventional("_id"))
		} else if embedded, ok := mappingOf(f, n, "Embedded"); ok && path == "" {
			inner := cmp.Or(embedded.class("class").Symbol, f.Eval(n.Kid(fact.Declared)).Node)
			more := cmp.Or(embedded.value("columnPrefix"), n.Name()+"_")
			if code.IsFalse(embedded.node.Entry("columnPrefix")) || more == "false" {
				more = ""
			}
			doctrineFields(f, m, []fact.Node{inner}, n.Name()+".", more)
		}
	}
}

func doctrineRelation(f *model.Finder, m *model.Model, n fact.Node, relation doctrineMapping, conventional model.Name) {
	target := relation.class("targetEntity")
	if declared := f.Eval(n.Kid(fact.Declared)); target.Name == "" && declared.Kind == resolve.Instance {
		target = model.Ref{Symbol: declared.Node}
	}
	_, many := mappingOf(f, n, "OneToMany", "ManyToMany")
	added := m.AddRelation(n.Name(), n, target, many)
	key, _ := mappingOf(f, n, "JoinColumn")
	join, _ := mappingOf(f, n, "JoinTable")
	switch {
	case relation.value("mappedBy") != "":
	case many:
		underscored := casing.Snake(m.Name) + "_" + casing.Snake(target.Name)
		m.AddJoin(n, join.name(model.Guessed(n.At(), underscored, m.Name+"_"+target.Name)))
	default:
		added.Column = key.name(conventional)
	}
}

func readDQL(r *model.Reader, o *model.Library) {
	for call := range r.File.Root().Below(fact.Call) {
		if call.CallName() == "createQuery" {
			r.ReadEntities(&model.Value{Library: o, Shape: model.Query}, call.Arg(0))
		}
	}
}
