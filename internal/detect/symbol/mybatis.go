package symbol

import (
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func (x *index) readMappers() map[string][]fact.Node {
	mappers := map[string][]fact.Node{}
	for _, file := range x.scan.Files {
		if mapper := file.Root().Kid(fact.Body); file.Language == fact.XML && mapper.CallName() == "mapper" {
			name := mapper.Entry("namespace").Name()
			mappers[name] = append(mappers[name], mapper)
		}
	}
	return mappers
}

// statementsOf returns the ids of a mapper's statements.
func statementsOf(mapper fact.Node) (ids []fact.Node) {
	for element := range mapper.Args() {
		if id := element.Entry("id"); id.OK() && lex.Among(element.CallName(), "select insert update delete") {
			ids = append(ids, id)
		}
	}
	return ids
}

// mapperMethods returns the methods that MyBatis binds to the statement of their own name. A statement without a
// method does no harm, so the method is the use.
func (x *index) mapperMethods() (mentions []Mention) {
	for _, name := range slices.Sorted(maps.Keys(x.mappers())) {
		isMapper := func(class fact.Node) bool { return class.Has(fact.Interface) && fullName(class) == name }
		for _, class := range x.classesNamed(name, isMapper) {
			for _, method := range membersOf(class) {
				if method.Kind() == fact.Func && !method.Kid(fact.Body).OK() && !hasOwnStatement(method) {
					mentions = append(mentions, Mention{
						Name: joined(name, method.Name()), At: method.At(), Search: statement, Certainty: Required,
					})
				}
			}
		}
	}
	return mentions
}

func hasOwnStatement(method fact.Node) bool {
	for annotation := range method.Kids(fact.Annotation) {
		if lex.StartsWith(annotation.CallName(), "Select", "Insert", "Update", "Delete", "Flush", "Override") {
			return true
		}
	}
	return false
}

func (x *index) findStatement(site resource.Site) (resource.Verdict, fact.Node) {
	owner, id := cutLast(site.Name)
	var ids []fact.Node
	for _, mapper := range x.mappers()[owner] {
		ids = append(ids, statementsOf(mapper)...)
	}
	if definition := named(ids, id); definition.OK() {
		return live(site.Name, definition)
	}
	// The statement may have moved into an annotation, above a line that has not changed.
	for _, class := range x.classesNamed(owner, func(class fact.Node) bool { return fullName(class) == owner }) {
		if hasOwnStatement(named(membersOf(class), id)) {
			return provided()
		}
	}
	return missing(owner, id, ids)
}
