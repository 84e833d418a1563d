package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func doctrine() *orm {
	return &orm{
		language: php, rows: []string{"php/doctrine-orm.yaml"}, mentions: []string{`Doctrine\ORM\Mapping`, "<doctrine-mapping"},
		formats: []fact.Language{fact.XML}, find: findDoctrine, extra: readDQL, paths: true, sessions: []string{"em", "manager"},
		starts: func(_ *reader, call fact.Node) bool {
			return call.CallName() == "createQueryBuilder" && !call.Arg(0).OK()
		},
		dynamic: func(method string) (string, []string) {
			for _, known := range []string{"findOneBy", "findBy"} {
				if name, ok := strings.CutPrefix(method, known); ok && name != "" {
					return known, []string{lowerFirst(name)}
				}
			}
			return "", nil
		},
	}
}

// mapping is an attribute, or the annotation in a doc comment that older code has in its place.
type mapping struct {
	f    *finder
	node fact.Node
	// text is the annotation, from its name to the next one.
	text string
	at   fact.Place
}

func (f *finder) mapping(n fact.Node, names ...string) (m mapping, ok bool) {
	if node := n.Annotated(names...); node.OK() {
		return mapping{f: f, node: node}, true
	}
	file := n.File()
	i, _ := slices.BinarySearchFunc(file.Comments, n.Span().Start, func(s fact.Span, at int) int { return s.End - 1 - at })
	if i == 0 || strings.ContainsAny(file.Source[file.Comments[i-1].End:n.Span().Start], ";{}") {
		return mapping{}, false
	}
	comment := file.Comments[i-1]
	for text := range strings.SplitSeq(file.Source[comment.Start:comment.End], "@") {
		name := strings.TrimPrefix(text, `ORM\`)
		if slices.Contains(names, name[:pathSize(name)]) {
			return mapping{f: f, text: text, at: n.At()}, true
		}
	}
	return mapping{}, false
}

// value returns the text of one setting.
func (m mapping) value(key string) string {
	if m.node.OK() {
		return m.f.text(m.node.Entry(key))
	}
	for _, lead := range []string{"(", " ", ","} {
		if _, rest, ok := strings.Cut(m.text, lead+key+"="); ok {
			rest = strings.TrimLeft(rest, "\"` ")
			return strings.TrimSuffix(rest[:strings.IndexAny(rest+`"`, "\"`,)")], "::class")
		}
	}
	return ""
}

func (m mapping) name(conventional name) name {
	if m.node.OK() {
		return m.f.given(first(m.node.Entry("name"), m.node.Arg(0)), conventional)
	}
	if text := m.value("name"); text != "" {
		return spelled(text, m.at)
	}
	return conventional
}

func (m mapping) class(key string) ref {
	if m.node.OK() {
		return m.f.refer(first(m.node.Entry(key), m.node.Arg(0)))
	}
	return ref{name: lastWord(m.value(key))}
}

func (f *finder) isDoctrineEntity(class fact.Node) bool {
	_, ok := f.mapping(class, "Entity")
	return ok
}

func findDoctrine(f *finder) {
	if f.file.Language == fact.XML {
		findDoctrineXML(f)
		return
	}
	for class := range f.file.Root().Below(fact.Class) {
		entity, ok := f.mapping(class, "Entity")
		if !ok {
			continue
		}
		table, _ := f.mapping(class, "Table")
		m := f.define(class, table.name(guessed(class.At(), cases(class.Name(), f.isUnderscored())...)).inSchema(table.value("schema")))
		parent, mixins := f.lineage(class, f.isDoctrineEntity)
		if m.parent.symbol = parent; parent.OK() {
			ancestors, _ := f.Ancestors(parent)
			m.shared = !slices.ContainsFunc(ancestors, func(n fact.Node) bool {
				inheritance, _ := f.mapping(n, "InheritanceType")
				return strings.Contains(inheritance.text+f.text(first(inheritance.node.Entry("value"), inheritance.node.Arg(0))), "JOINED")
			})
		}
		f.doctrineFields(m, mixins, "", "")
		if repository := entity.class("repositoryClass"); repository.symbol.Kind() == fact.Class {
			f.standIns = append(f.standIns, standIn{repository.symbol, ref{model: m}})
		}
	}
}

// isUnderscored tells whether Symfony's recipe is likely to have set the underscore naming strategy.
func (f *finder) isUnderscored() bool { return f.uses("doctrine/doctrine-bundle") }

func (f *finder) doctrineFields(m *model, classes []fact.Node, path, prefix string) {
	for _, n := range membersOf(classes) {
		conventional := func(suffix string) name { return guessed(n.At(), cases(prefix+n.Name()+suffix, f.isUnderscored())...) }
		if column, ok := f.mapping(n, "Column"); ok {
			m.addColumn(n, column.name(conventional(""))).name = path + n.Name()
		} else if relation, ok := f.mapping(n, "ManyToOne", "OneToOne", "OneToMany", "ManyToMany"); ok {
			f.doctrineRelation(m, n, relation, conventional("_id"))
		} else if embedded, ok := f.mapping(n, "Embedded"); ok && path == "" {
			inner := cmp.Or(embedded.class("class").symbol, f.Eval(n.Kid(fact.Declared)).Node)
			more := cmp.Or(embedded.value("columnPrefix"), n.Name()+"_")
			if isFalse(embedded.node.Entry("columnPrefix")) || more == "false" {
				more = ""
			}
			f.doctrineFields(m, []fact.Node{inner}, n.Name()+".", more)
		}
	}
}

func (f *finder) doctrineRelation(m *model, n fact.Node, relation mapping, conventional name) {
	target := relation.class("targetEntity")
	if declared := f.Eval(n.Kid(fact.Declared)); target.name == "" && declared.Kind == resolve.Instance {
		target = ref{symbol: declared.Node}
	}
	_, many := f.mapping(n, "OneToMany", "ManyToMany")
	added := m.addRelation(n.Name(), n, target, many)
	key, _ := f.mapping(n, "JoinColumn")
	join, _ := f.mapping(n, "JoinTable")
	switch {
	case relation.value("mappedBy") != "":
	case many:
		m.addJoin(n, join.name(guessed(n.At(), snake(m.name)+"_"+snake(target.name), m.name+"_"+target.name)))
	default:
		added.column = key.name(conventional)
	}
}

func readDQL(r *reader, o *orm) {
	for call := range r.file.Root().Below(fact.Call) {
		if call.CallName() == "createQuery" {
			r.entities(&value{orm: o, shape: query}, call.Arg(0))
		}
	}
}
