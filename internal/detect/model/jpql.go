package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// readJPQL finds the statements over entities in a file, and the queries that Spring Data derives from method names.
func readJPQL(r *reader, o *orm) {
	scope := &value{orm: o, shape: query}
	for call := range r.file.Root().Below(fact.Call) {
		switch name := call.CallName(); {
		case name == "Query" && call.Role() == fact.Annotation && !isTrue(call.Entry("nativeQuery")):
			r.entities(scope, first(call.Arg(0), call.Entry("value")))
			r.entities(scope, call.Entry("countQuery"))
		case name == "NamedQuery":
			r.entities(scope, call.Entry("query"))
		case among(name, "createQuery createSelectionQuery createMutationQuery"):
			r.entities(scope, call.Arg(0))
		}
	}
	for function := range r.file.Root().Below(fact.Func) {
		m := r.standIns[function.Parent()]
		if m == nil || function.Kid(fact.Body).OK() || function.Annotated("Query", "NativeQuery").OK() {
			continue
		}
		known, paths := derivedQuery(function.Name())
		if known != "" {
			r.useTable(m, function.At(), accessIf(known == "deleteAll"), true)
		}
		for _, path := range paths {
			r.derivedPath(m, strings.Split(path, "_"), function.At())
		}
	}
}

// derivedPath gives the sites of the longest field that the words start with, and so on along relations.
func (r *reader) derivedPath(m *model, words []string, at fact.Place) {
	for size := min(len(words), 8); size > 0 && m != nil; size-- {
		if f := m.fieldFolded(camel(strings.Join(words[:size], "_"))); f != nil {
			r.useField(f, at, report.Read, false)
			r.derivedPath(f.target.model, words[size:], at)
			return
		}
	}
}

// word is a name, a dotted path or a mark of a statement.
type word struct {
	text string
	at   fact.Place
}

// wordsOf splits a statement. Quoted text and parameters are left out.
func wordsOf(v *resolve.Value) []word {
	var words []word
	quoted := false
	for _, leaf := range v.Leaves() {
		if leaf.Kind != resolve.Literal {
			words = append(words, word{text: "?"})
			continue
		}
		for i, text := 0, leaf.Text; i < len(text); i++ {
			size := 0
			for i+size < len(text) && (isWordByte(text[i+size]) || strings.IndexByte(`.\:`, text[i+size]) >= 0) {
				size++
			}
			switch c := text[i]; {
			case c == '\'':
				quoted = !quoted
			case quoted || c <= ' ' || c == '"' || c == '`':
			case size > 0:
				words = append(words, word{text[i : i+size], leaf.At.Plus(i)})
				i += size - 1
			default:
				words = append(words, word{text: text[i : i+1]})
			}
		}
	}
	return words
}

// entities reads a statement, or a piece of one, that names entities and fields: JPQL, DQL or TypeORM's alias.field.
func (r *reader) entities(outer *value, n fact.Node) {
	v := r.Eval(n)
	if !v.IsText() {
		return
	}
	words := wordsOf(v)
	scope := r.entitySources(outer, words)
	if len(scope.sources) == 0 && !outer.orm.paths {
		return // It is SQL: Jdbi and Spring Data JDBC use the same names.
	}
	r.fragments.Claim(r.Evaluator, n)
	assigning := false
	for i, w := range words {
		keyword := strings.ToLower(w.text)
		assigning = keyword == "set" || assigning && keyword != "where"
		m, path := r.split(scope, w.text)
		isBare := path == w.text
		if w.at.File == nil || m == nil {
			continue
		}
		if m.field(path) == nil && outer.orm.takesColumns && r.knownColumn(m, path) != nil {
			r.useField(r.knownColumn(m, path), w.at.Plus(len(w.text)-len(path)), report.Read, false)
			continue
		}
		if isBare && (scope.sources[0].alias != "" && !outer.orm.paths || m.field(path) == nil) {
			continue
		}
		isTarget := assigning && i > 0 && (words[i-1].text == "," || strings.EqualFold(words[i-1].text, "set"))
		r.path(m, path, w.at.Plus(len(w.text)-len(path)), accessIf(isTarget))
	}
}

// entitySources adds the entities and joins of a statement to a scope, and gives their sites.
func (r *reader) entitySources(outer *value, words []word) *value {
	scope := &value{orm: outer.orm, shape: query, sources: append([]source{}, outer.sources...)}
	text := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return strings.ToLower(words[i].text)
	}
	listing := false
	for i, w := range words {
		before := text(i - 1)
		listing = before == "from" || listing && !among(before, "where select set group order having (")
		if w.at.File == nil || !among(before, "from join fetch update delete into") && (before != "," || !listing) {
			continue
		}
		m := r.named(scope.orm, lastWord(w.text), r.file)
		if from, path := scope.split(w.text); path != w.text {
			m = from.along(path)
		}
		if m == nil {
			continue
		}
		alias := i + 1
		if text(alias) == "as" {
			alias++
		}
		added := source{model: m}
		if alias < len(words) && words[alias].at.File != nil && !among(text(alias), "where set join left inner order group on with") {
			added.alias = words[alias].text
		}
		isTarget := len(scope.sources) == 0 && among(text(0), "update delete insert")
		scope.sources = append(scope.sources, added)
		r.useTable(m, w.at, accessIf(isTarget), false)
	}
	return scope
}
