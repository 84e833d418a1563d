package model

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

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
			for i+size < len(text) && (lex.IsWordByte(text[i+size]) || strings.IndexByte(`.\:`, text[i+size]) >= 0) {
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

// ReadEntities reads a statement, or a piece of one, that names entities and fields: JPQL, DQL or TypeORM's
// alias.field.
func (r *Reader) ReadEntities(outer *Value, n fact.Node) {
	v := r.Eval(n)
	if !v.IsText() {
		return
	}
	words := wordsOf(v)
	scope := r.entitySources(outer, words)
	if len(scope.Sources) == 0 && !outer.Library.Paths {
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
		if m.Field(path) == nil && outer.Library.TakesColumns && r.KnownColumn(m, path) != nil {
			r.UseField(r.KnownColumn(m, path), w.at.Plus(len(w.text)-len(path)), report.Read, false)
			continue
		}
		if isBare && (scope.Sources[0].alias != "" && !outer.Library.Paths || m.Field(path) == nil) {
			continue
		}
		isTarget := assigning && i > 0 && (words[i-1].text == "," || strings.EqualFold(words[i-1].text, "set"))
		r.ReadPath(m, path, w.at.Plus(len(w.text)-len(path)), AccessIf(isTarget))
	}
}

// entitySources adds the entities and joins of a statement to a scope, and gives their sites.
func (r *Reader) entitySources(outer *Value, words []word) *Value {
	scope := &Value{Library: outer.Library, Shape: Query, Sources: append([]Source{}, outer.Sources...)}
	text := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return strings.ToLower(words[i].text)
	}
	listing := false
	for i, w := range words {
		before := text(i - 1)
		listing = before == "from" || listing && !lex.Among(before, "where select set group order having (")
		if w.at.File == nil || !lex.Among(before, "from join fetch update delete into") && (before != "," || !listing) {
			continue
		}
		m := r.ModelNamed(scope.Library, naming.LastWord(w.text), r.File)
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
		added := Source{Model: m}
		isKeyword := lex.Among(text(alias), "where set join left inner order group on with")
		if alias < len(words) && words[alias].at.File != nil && !isKeyword {
			added.alias = words[alias].text
		}
		isTarget := len(scope.Sources) == 0 && lex.Among(text(0), "update delete insert")
		scope.Sources = append(scope.Sources, added)
		r.UseTable(m, w.at, AccessIf(isTarget), false)
	}
	return scope
}
