package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func jpa() *orm {
	return &orm{
		language: java, rows: []string{"java/jpa-orm.yaml"}, mentions: []string{"@Entity", "Repository<", "RepositoryBase<"}, find: findJPA,
		extra: readJPQL, dynamic: derivedQuery, typed: true, holders: []string{"Root"}, sessions: []string{"em", "manager", "session"},
	}
}

func isJPAEntity(class fact.Node) bool {
	entity := class.Annotated("Entity")
	isQualified := strings.Contains(entity.Kid(fact.Callee).Name(), ".persistence") || entity.Mentions("persistence")
	// Room, Morphia and Objectify have an @Entity too.
	return entity.OK() && (imports(class.File(), ".persistence") || isQualified)
}

func findJPA(f *finder) {
	for class := range f.file.Root().Below(fact.Class) {
		if isJPAEntity(class) {
			f.jpaEntity(class)
		} else if held := typeArgumentOf(f.Evaluator, class, isRepositoryBase); held.OK() {
			f.standIns = append(f.standIns, standIn{class, f.refer(held)})
		}
	}
}

func isRepositoryBase(base string) bool {
	return among(base, `Repository JpaRepository CrudRepository ListCrudRepository PagingAndSortingRepository
		ListPagingAndSortingRepository JpaSpecificationExecutor PanacheRepository PanacheRepositoryBase`)
}

// physical applies the naming strategy. Spring Boot's writes every name in snake case, a given one too.
func (f *finder) physical(given fact.Node, implicit string, at fact.Place) name {
	name := f.given(given, guessed(at, implicit))
	if !name.ok() {
		return name
	}
	logical := strings.Trim(name.String(), "`\"")
	name.candidates = []string{logical, springSnake(logical), snake(logical)}
	if f.uses("org.springframework.boot") || f.uses("io.micronaut") {
		name.candidates = []string{springSnake(logical), logical, snake(logical)}
	}
	return name
}

// springSnake starts a word only at a capital between two small letters: "myURL" is "myurl".
func springSnake(name string) string {
	isSmall := func(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }
	var out strings.Builder
	for i := range len(name) {
		if c := name[i]; i > 0 && i+1 < len(name) && 'A' <= c && c <= 'Z' && isSmall(name[i-1]) && isSmall(name[i+1]) {
			out.WriteByte('_')
		}
		out.WriteByte(name[i])
	}
	return out.String()
}

func (f *finder) jpaEntity(class fact.Node) {
	entity, table := class.Annotated("Entity"), class.Annotated("Table")
	entityName := cmp.Or(f.text(entity.Entry("name")), class.Name())
	m := f.define(class, f.physical(table.Entry("name"), entityName, class.At()).inSchema(f.text(table.Entry("schema"))))
	m.name = entityName
	classes, _ := f.Ancestors(class)
	hasStrategy := func(strategy string) bool {
		ancestors, _ := f.Ancestors(class)
		return slices.ContainsFunc(ancestors, func(n fact.Node) bool { return n.Annotated("Inheritance").Mentions(strategy) })
	}
	if hasStrategy("TABLE_PER_CLASS") {
		m.table.guessed = m.table.guessed || class.Has(fact.Abstract)
	} else {
		m.parent.symbol, classes = f.lineage(class, isJPAEntity)
		m.shared = m.parent.symbol.OK() && !hasStrategy("JOINED")
	}
	f.jpaFields(m, classes, "", class)
}

// persistent returns each stored field of classes, with the node that has its annotations: itself or its getter.
func persistent(classes []fact.Node) (fields, annotated []fact.Node) {
	for _, n := range membersOf(classes) {
		class := n.Parent()
		if n.Kind() != fact.Var || n.Has(fact.Static) || class != classes[0] && !class.Annotated("MappedSuperclass", "Entity").OK() {
			continue
		}
		holder := n
		if getter := first(own(class, "get"+camel(n.Name())), own(class, "is"+camel(n.Name()))); !n.Kid(fact.Annotation).OK() && getter.OK() {
			holder = getter
		}
		if !holder.Annotated("Transient", "Formula").OK() && !n.Has(fact.Transient) {
			fields, annotated = append(fields, n), append(annotated, holder)
		}
	}
	return fields, annotated
}

// jpaFields adds the fields of an entity or an embedded type. overrides has the @AttributeOverrides.
func (f *finder) jpaFields(m *model, classes []fact.Node, path string, overrides fact.Node) {
	fields, holders := persistent(classes)
	for i, n := range fields {
		holder := holders[i]
		inner, many := element(n.Kid(fact.Declared))
		target := f.Eval(inner)
		isEmbedded := holder.Annotated("Embedded", "EmbeddedId").OK() || target.Kind == resolve.Instance && target.Node.Annotated("Embeddable").OK()
		switch {
		case holder.Annotated("ElementCollection").OK():
			m.addJoin(n, f.physical(holder.Annotated("CollectionTable").Entry("name"), m.name+"_"+n.Name(), n.At()))
		case holder.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany").OK():
			f.jpaRelation(m, m.addRelation(path+n.Name(), n, f.refer(inner), many), holder)
		case isEmbedded:
			if target.Kind == resolve.Instance && strings.Count(path, ".") < 3 && len(m.fields) < maxFields {
				embedded, _ := f.Ancestors(target.Node)
				f.jpaFields(m, embedded, path+n.Name()+".", holder)
			}
		default:
			column := first(f.override(overrides, n.Name()), holder.Annotated("Column"))
			added := m.addColumn(n, f.physical(column.Entry("name"), n.Name(), n.At()))
			if added.name = path + n.Name(); column.Entry("table").OK() {
				m.addJoin(n, f.physical(column.Entry("table"), "", n.At()), added.column)
				added.column = name{}
			}
		}
	}
}

func (f *finder) override(holder fact.Node, field string) fact.Node {
	for annotation := range holder.Kids(fact.Annotation) {
		calls := []fact.Node{annotation}
		for call := range annotation.Below(fact.Call) {
			calls = append(calls, call)
		}
		for _, call := range calls {
			if call.CallName() == "AttributeOverride" && f.text(call.Entry("name")) == field {
				return call.Entry("column")
			}
		}
	}
	return fact.Node{}
}

func (f *finder) jpaRelation(m *model, relation *field, holder fact.Node) {
	n, key, join := relation.node, holder.Annotated("JoinColumn"), holder.Annotated("JoinTable")
	switch {
	case holder.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany").Entry("mappedBy").OK(),
		holder.Annotated("JoinColumns", "PrimaryKeyJoinColumn", "JoinFormula").OK():
	case join.OK() || relation.many && !key.OK():
		var columns []name
		for call := range join.Below(fact.Call) {
			if call.CallName() == "JoinColumn" && call.Entry("name").OK() {
				columns = append(columns, f.physical(call.Entry("name"), "", n.At()))
			}
		}
		m.addJoin(n, f.physical(join.Entry("name"), m.table.String()+"_"+n.Name(), n.At()), columns...)
	case relation.many:
		// The key of a one-to-many is in the other table.
		column := f.physical(key.Entry("name"), n.Name()+"_id", n.At())
		f.amend(relation.target, func(other *model) { other.add(&field{node: n, column: column}) })
	default:
		relation.column = f.physical(key.Entry("name"), n.Name()+"_id", n.At())
	}
}

// derivedQuery splits the name of a Spring Data method, findByOwnerNameAndAgeLessThanOrderByName, into its paths.
func derivedQuery(method string) (known string, paths []string) {
	subject, criteria, ok := strings.Cut(method, "By")
	verb := subject[:strings.IndexFunc(subject+"A", func(c rune) bool { return c < 'a' })]
	switch {
	case !ok:
		return "", nil
	case among(verb, "delete remove"):
		known = "deleteAll"
	case among(verb, "find read get query search stream count exists"):
		known = "count"
	default:
		return "", nil
	}
	var words []string
	for word := range strings.SplitSeq(snakeEach(criteria)+"_and", "_") {
		if !among(word, "and or by asc desc") {
			words = append(words, word)
		} else if len(words) > 0 {
			paths, words = append(paths, strings.Join(words, "_")), nil
		}
	}
	return known, paths
}
