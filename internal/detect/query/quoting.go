package query

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// The catalogue lists the quoting functions of drivers. Others are named like them, but so are the functions that
// escape HTML, URLs, shell words and patterns, which let "1 OR 1=1" through. So a name needs a second sign of SQL.

var (
	quotingVerbs = []string{"quote", "quoted", "escape", "sanitize"}
	// sqlWords, in a function's name, say that it quotes for a database.
	sqlWords = strings.Fields(`sql db pg mysql mysqli postgres sqlite ident identifier identifiers literal table column
		columns`)
	// connectionWords, in the name of an object or its class, say that it stands for a database.
	connectionWords = strings.Fields(`sql db pg mysql mysqli postgres sqlite database dbal dbh pdo con conn connection
		pool driver dialect platform adapter grammar sequelize knex orm cursor`)
	otherTargets = strings.Fields("html xml js json url uri shell regex regexp csv like path filename markdown")
)

func wordsOf(name string) []string {
	return strings.FieldsFunc(casing.Snake(name), func(r rune) bool { return r < 'a' || r > 'z' })
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// isNamedForQuoting tells names such as quoteIdent, escape_string and sql_escape.
func isNamedForQuoting(name string) bool {
	// This runs for each piece of each text, and nearly always ends here.
	if !strings.Contains(name, "uote") && !strings.Contains(name, "scape") && !strings.Contains(name, "anitize") {
		return false
	}
	words := wordsOf(name)
	if len(words) > 1 && slices.Contains(sqlWords, words[0]) {
		words = words[1:]
	}
	const longest = 4
	return len(words) <= longest && slices.Contains(quotingVerbs, words[0]) && !hasAny(words, otherTargets)
}

// isQuoting tells whether an expression is a call that quotes its argument for SQL.
func isQuoting(e *resolve.Evaluator, call fact.Node) bool {
	return call.Kind() == fact.Call && namesQuoting(e, call.Kid(fact.Callee))
}

// namesQuoting tells whether an expression refers to a function that quotes for SQL.
func namesQuoting(e *resolve.Evaluator, callee fact.Node) bool {
	if !isNamedForQuoting(callee.Name()) {
		return false
	}
	function, words := e.Eval(callee), wordsOf(callee.Name())
	switch {
	case function.Kind == resolve.Func && function.Node.Kid(fact.Body).OK():
		return definesQuoting(e, function.Node)
	case hasAny(words, sqlWords), isOnConnection(callee, function):
		return true
	}
	// On an object of unknown origin, quote is nearly always a connection's, while escape may be anything.
	isLibrary := function.Kind == resolve.External && (!function.Ambient || callee.Kind() == fact.Member)
	return words[0] == "quote" && !isLibrary
}

// isOnConnection tells whether a method belongs to a database's object, by its spelling or by its origin.
func isOnConnection(callee fact.Node, function *resolve.Value) bool {
	words := wordsOf(function.Text)
	for object := callee.Kid(fact.Object); object.OK(); object = object.Kid(fact.Object) {
		if object.Kind() == fact.Call {
			object = object.Kid(fact.Callee)
		}
		words = append(words, wordsOf(object.Name())...)
		if object == callee.Kid(fact.Object) && object.Kind() == fact.Self {
			words = append(words, wordsOf(object.Enclosing(fact.Class).Kid(fact.Base).Name())...)
		}
	}
	return hasAny(words, connectionWords)
}

// definesQuoting tells whether one of the repository's functions is named for quoting, and handles SQL's quotes,
// keeps only plain characters, or calls something that does.
func definesQuoting(e *resolve.Evaluator, function fact.Node) bool {
	name := function.Definition().Name()
	if function.Name() == "" && function.Parent().Kind() == fact.Var {
		name = function.Parent().Name()
	}
	if !isNamedForQuoting(name) {
		return false
	}
	if hasAny(wordsOf(name), sqlWords) {
		return true
	}
	handlesQuotes := false
	for literal := range function.Below(fact.Literal) {
		text := literal.Name()
		if strings.Contains(text, "&#") || strings.Contains(text, "&quot") || strings.Contains(text, "&lt") {
			return false
		}
		handlesQuotes = handlesQuotes || isQuoteMark(text) || matchesAllOthers(text)
	}
	for pattern := range function.Below(fact.Regex) {
		handlesQuotes = handlesQuotes || strings.Contains(pattern.Name(), "'") || matchesAllOthers(pattern.Name())
	}
	for call := range function.Below(fact.Call) {
		callee := call.Kid(fact.Callee)
		method := e.Eval(callee)
		// Own functions are judged by name here, so that two which call each other end the search.
		isOwn := method.Kind == resolve.Func
		if isOwn && isNamedForQuoting(callee.Name()) && hasAny(wordsOf(callee.Name()), sqlWords) ||
			!isOwn && namesQuoting(e, callee) || e.Eval(call).Mark == resolve.Quoted {
			return true
		}
	}
	return handlesQuotes
}

// matchesAllOthers tells a pattern for whatever is outside a set of characters.
func matchesAllOthers(pattern string) bool {
	return strings.Contains(pattern, "[^") || strings.Contains(pattern, `\W`)
}

// isQuoteMark tells a short text with one of SQL's quotes in it, such as `”` or `"%s"`, from a sentence.
func isQuoteMark(text string) bool {
	return strings.ContainsAny(text, "'\"`]") && !strings.Contains(strings.TrimSpace(text), " ")
}

// wasQuoted tells whether a value comes out of a quoting function, or is put into a text inside one.
func (r *renderer) wasQuoted(v *resolve.Value) bool {
	splice := spliceOf(v)
	if isQuoting(r.Evaluator, splice) || definesQuoting(r.Evaluator, splice.Enclosing(fact.Func)) {
		return true
	}
	for link := range v.Chain() {
		if isQuoting(r.Evaluator, link.Node) {
			return true
		}
	}
	return doublesNameQuotes(v.Node) || doublesNameQuotes(splice)
}

// doublesNameQuotes tells a call that escapes an identifier, for which no parameter would do.
func doublesNameQuotes(call fact.Node) bool {
	if !strings.Contains(strings.ToLower(call.CallName()), "replace") && call.CallName() != "gsub" {
		return false
	}
	for arg := range call.Args() {
		if text, _ := arg.Constant(); text == `""` || text == "``" || text == "]]" {
			return true
		}
	}
	return false
}
