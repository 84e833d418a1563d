package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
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
	jpaFields(f, m, classes, "", overridesOf(classes))
}

// derivedQuery splits the name of a Spring Data method, findByOwnerNameAndAgeLessThanOrderByName, into its paths.
func derivedQuery(method string) (known string, paths []string) {
	subject, criteria, ok := strings.Cut(method, "By")
	if !ok {
		return "", nil
	}
	switch verb := subject[:strings.IndexFunc(subject+"A", func(c rune) bool { return c < 'a' })]; {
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
