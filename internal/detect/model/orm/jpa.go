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
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func jpa() *model.Library {
	return &model.Library{
		Language: java,
		Rows:     []string{"java/jpa-orm.yaml"},
		Mentions: []string{"@Entity", "Repository<", "RepositoryBase<"},
		Find:     findJPA,
		Extra:    readJPQL,
		Dynamic:  derivedQuery,
		Typed:    true,
		Holders:  []string{"Root"},
		Sessions: []string{"em", "manager", "session"},
	}
}

func isJPAEntity(class fact.Node) bool {
	entity := class.Annotated("Entity")
	isQualified := strings.Contains(entity.Kid(fact.Callee).Name(), ".persistence") || entity.Mentions("persistence")
	// Room, Morphia and Objectify have an @Entity too.
	return entity.OK() && (code.Imports(class.File(), ".persistence") || isQualified)
}

func findJPA(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		if isJPAEntity(class) {
			jpaEntity(f, class)
		} else if held := code.TypeArgumentOf(f.Evaluator, class, isRepositoryBase); held.OK() {
			f.AddStandIn(class, f.Refer(held))
		}
	}
}

func isRepositoryBase(base string) bool {
	return lex.Among(base, `Repository JpaRepository CrudRepository ListCrudRepository PagingAndSortingRepository
		ListPagingAndSortingRepository JpaSpecificationExecutor PanacheRepository PanacheRepositoryBase`)
}

// physical applies the naming strategy. Spring Boot's writes every name in snake case, a given one too.
func physical(f *model.Finder, given fact.Node, implicit string, at fact.Place) model.Name {
	name := f.Given(given, model.Guessed(at, implicit))
	if !name.OK() {
		return name
	}
	logical := strings.Trim(name.String(), "`\"")
	name.Candidates = []string{logical, springSnake(logical), casing.Snake(logical)}
	if f.Uses("org.springframework.boot") || f.Uses("io.micronaut") {
		name.Candidates = []string{springSnake(logical), logical, casing.Snake(logical)}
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

func jpaEntity(f *model.Finder, class fact.Node) {
	entity, table := class.Annotated("Entity"), class.Annotated("Table")
	entityName := cmp.Or(f.Text(entity.Entry("name")), class.Name())
	name := physical(f, table.Entry("name"), entityName, class.At())
	m := f.Define(class, name.InSchema(f.Text(table.Entry("schema"))))
	m.Name = entityName
	classes, _ := f.Ancestors(class)
	hasStrategy := func(strategy string) bool {
		ancestors, _ := f.Ancestors(class)
		return slices.ContainsFunc(ancestors, func(n fact.Node) bool {
			return n.Annotated("Inheritance").Mentions(strategy)
		})
	}
	if hasStrategy("TABLE_PER_CLASS") {
		m.Table.Guessed = m.Table.Guessed || class.Has(fact.Abstract)
	} else {
		m.Parent.Symbol, classes = f.Lineage(class, isJPAEntity)
		m.Shared = m.Parent.Symbol.OK() && !hasStrategy("JOINED")
	}
	jpaFields(f, m, classes, "", class)
}

// persistent returns each stored field of classes, with the node that has its annotations: itself or its getter.
func persistent(classes []fact.Node) (fields, annotated []fact.Node) {
	for _, n := range code.MembersOf(classes) {
		class := n.Parent()
		isUnmapped := class != classes[0] && !class.Annotated("MappedSuperclass", "Entity").OK()
		if n.Kind() != fact.Var || n.Has(fact.Static) || isUnmapped {
			continue
		}
		holder := n
		getter := cmp.Or(code.Own(class, "get"+naming.Camel(n.Name())), code.Own(class, "is"+naming.Camel(n.Name())))
		if !n.Kid(fact.Annotation).OK() && getter.OK() {
			holder = getter
		}
		if !holder.Annotated("Transient", "Formula").OK() && !n.Has(fact.Transient) {
			fields, annotated = append(fields, n), append(annotated, holder)
		}
	}
	return fields, annotated
}

// jpaFields adds the fields of an entity or an embedded type. overrides has the @AttributeOverrides.
func jpaFields(f *model.Finder, m *model.Model, classes []fact.Node, path string, overrides fact.Node) {
	fields, holders := persistent(classes)
	for i, n := range fields {
		holder := holders[i]
		inner, many := code.Element(n.Kid(fact.Declared))
		target := f.Eval(inner)
		isEmbeddable := target.Kind == resolve.Instance && target.Node.Annotated("Embeddable").OK()
		isEmbedded := holder.Annotated("Embedded", "EmbeddedId").OK() || isEmbeddable
		switch {
		case holder.Annotated("ElementCollection").OK():
			m.AddJoin(n, physical(f, holder.Annotated("CollectionTable").Entry("name"), m.Name+"_"+n.Name(), n.At()))
		case holder.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany").OK():
			jpaRelation(f, m, m.AddRelation(path+n.Name(), n, f.Refer(inner), many), holder)
		case isEmbedded:
			if target.Kind == resolve.Instance && f.MayEmbed(m, strings.Count(path, "."), n) {
				embedded, _ := f.Ancestors(target.Node)
				jpaFields(f, m, embedded, path+n.Name()+".", holder)
			}
		default:
			column := cmp.Or(overriddenColumn(f, overrides, n.Name()), holder.Annotated("Column"))
			added := m.AddColumn(n, physical(f, column.Entry("name"), n.Name(), n.At()))
			if added.Name = path + n.Name(); column.Entry("table").OK() {
				m.AddJoin(n, physical(f, column.Entry("table"), "", n.At()), added.Column)
				added.Column = model.Name{}
			}
		}
	}
}

func overriddenColumn(f *model.Finder, holder fact.Node, field string) fact.Node {
	for annotation := range holder.Kids(fact.Annotation) {
		calls := []fact.Node{annotation}
		for call := range annotation.Below(fact.Call) {
			calls = append(calls, call)
		}
		for _, call := range calls {
			if call.CallName() == "AttributeOverride" && f.Text(call.Entry("name")) == field {
				return call.Entry("column")
			}
		}
	}
	return fact.Node{}
}

func jpaRelation(f *model.Finder, m *model.Model, relation *model.Field, holder fact.Node) {
	n, key, join := relation.Node, holder.Annotated("JoinColumn"), holder.Annotated("JoinTable")
	switch {
	case holder.Annotated("ManyToOne", "OneToOne", "OneToMany", "ManyToMany").Entry("mappedBy").OK(),
		holder.Annotated("JoinColumns", "PrimaryKeyJoinColumn", "JoinFormula").OK():
	case join.OK() || relation.Many && !key.OK():
		var columns []model.Name
		for call := range join.Below(fact.Call) {
			if call.CallName() == "JoinColumn" && call.Entry("name").OK() {
				columns = append(columns, physical(f, call.Entry("name"), "", n.At()))
			}
		}
		m.AddJoin(n, physical(f, join.Entry("name"), m.Table.String()+"_"+n.Name(), n.At()), columns...)
	case relation.Many:
		// The key of a one-to-many is in the other table.
		column := physical(f, key.Entry("name"), n.Name()+"_id", n.At())
		f.Amend(relation.Target, func(other *model.Model) { other.Add(&model.Field{Node: n, Column: column}) })
	default:
		relation.Column = physical(f, key.Entry("name"), n.Name()+"_id", n.At())
	}
}

// derivedQuery splits the name of a Spring Data method, findByOwnerNameAndAgeLessThanOrderByName, into its paths.
func derivedQuery(method string) (known string, paths []string) {
	subject, criteria, ok := strings.Cut(method, "By")
	verb := subject[:strings.IndexFunc(subject+"A", func(c rune) bool { return c < 'a' })]
	switch {
	case !ok:
		return "", nil
	case lex.Among(verb, "delete remove"):
		known = "deleteAll"
	case lex.Among(verb, "find read get query search stream count exists"):
		known = "count"
	default:
		return "", nil
	}
	var words []string
	for word := range strings.SplitSeq(naming.UnderscoreEach(criteria)+"_and", "_") {
		if !lex.Among(word, "and or by asc desc") {
			words = append(words, word)
		} else if len(words) > 0 {
			paths, words = append(paths, strings.Join(words, "_")), nil
		}
	}
	return known, paths
}
