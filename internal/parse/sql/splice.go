package sql

import (
	"sort"
	"strings"
)

// placeSplices gives each hole in the current tokens to its statement, among those from first on.
func (p *parser) placeSplices(first int) {
	if len(p.tokens) == 0 || !strings.Contains(p.text[p.tokens[0].at:p.tokens[len(p.tokens)-1].end], Hole) {
		return
	}
	for i := range p.tokens {
		t := &p.tokens[i]
		if t.kind == punctuation || t.class != 0 {
			continue
		}
		// The number or name of a generated placeholder is no splice.
		for at := t.at; t.kind != parameter && (t.kind != hole || p.text[t.at] == Hole[0]); at++ {
			n := strings.Index(p.text[at:t.end], Hole)
			if n < 0 {
				break
			}
			at += n
			if first == len(p.statements) {
				whole := Statement{Start: p.tokens[0].at, End: p.tokens[len(p.tokens)-1].end}
				p.statements = append(p.statements, whole)
			}
			own := p.statements[first:]
			k := max(sort.Search(len(own), func(k int) bool { return own[k].Start > at })-1, 0)
			role := p.roleOf(i)
			takesNoParameters := own[k].Verb == "create" || own[k].Verb == "alter" || own[k].Verb == "pragma"
			if role == AsValue && takesNoParameters && len(own[k].Tables) == 0 {
				// These take no parameters.
				role = AsClause
			}
			own[k].Splices = append(own[k].Splices, Splice{at, role})
		}
	}
}

func (p *parser) roleOf(i int) Role {
	t, before, after := &p.tokens[i], &noToken, &noToken
	if i > 0 {
		before = &p.tokens[i-1]
	}
	if i+1 < len(p.tokens) {
		after = &p.tokens[i+1]
	}
	switch {
	case t.kind == literal && p.text[t.at] == '$':
		return AsClause
	case t.kind == literal:
		return AsValue
	case t.kind == word, after.key() == ".", after.key() == "(", t.kind == quoted && !p.doubleQuoted(t):
		return AsIdentifier
	case p.inValuePlace(i, 0):
		return AsValue
	}
	switch before.key() {
	case "from", "join", "into", "update", "table", "by", "select", ".", ",", "as", "set", "exists", "truncate":
		return AsIdentifier
	}
	// A hole that fills a bracket after a keyword, as in WHERE (...), is a clause.
	fillsBracket := after.text == ")" && before.text == "(" && (i <= 1 || p.tokens[i-2].has(reserved))
	isOperand := after.kind == punctuation && after.text != ";" && !fillsBracket
	if t.kind == quoted || objectNamed(before.key()) != noObject || isOperand {
		return AsIdentifier
	}
	return AsClause
}

// inValuePlace tells whether a parameter could stand at a token.
func (p *parser) inValuePlace(i, depth int) bool {
	if i <= 0 || depth > MaxDepth {
		return false
	}
	before := p.tokens[i-1].key()
	if isComparison(before) {
		return true
	}
	switch before {
	case "like", "ilike", "regexp", "between", "in", "values", "limit", "offset",
		"top", "interval", "then", "else", "against", "match":
		return true
	case "first", "next":
		return i >= 2 && p.tokens[i-2].key() == "fetch"
	case "and":
		return i >= 3 && p.tokens[i-3].key() == "between"
	case "+", "-", "*", "/", "||", "any", "array":
		return p.inValuePlace(i-1, depth+1) || p.inValuePlace(i-2, depth+1)
	case "(", "[", ",":
		return p.inValueList(i, depth)
	}
	return false
}

// inValueList tells whether a token is an item of a list, or an argument of a function, that stands for values.
func (p *parser) inValueList(i, depth int) bool {
	if p.tokens[i-1].key() == "," && i >= 3 && p.tokens[i-3].key() == "limit" {
		return true
	}
	open := p.tokens[i].parent
	if open <= 0 || p.tokens[open+1].key() == "select" {
		return false
	}
	before := &p.tokens[open-1]
	if p.callsRoutine(open) {
		return true
	}
	// As a function MATCH takes columns, and as an operator it follows one.
	if before.is("match") && (open < 2 || !p.tokens[open-2].isName() || p.tokens[open-2].has(reserved)) {
		return false
	}
	if before.key() == "," && open >= 2 && p.tokens[open-2].key() == ")" {
		// A later row of VALUES (1), (2).
		return p.tokens[open].parent < 0 || p.inValuePlace(open, depth+1)
	}
	return p.inValuePlace(open, depth+1) || before.kind == word && !before.has(infix) && p.inValuePlace(open-1, depth+1)
}

// callsRoutine tells whether a bracket holds the arguments of CALL f(...), or of a SELECT f(...) that is all.
func (p *parser) callsRoutine(open int) bool {
	name := open - 1
	for name >= 2 && p.tokens[name-1].key() == "." {
		name -= 2
	}
	if name < 1 || p.tokens[name].kind != word || p.tokens[name].has(reserved) {
		return false
	}
	verb := p.tokens[name-1].key()
	return verb == "call" || verb == "select" && name == 1 && p.tokens[open].partner >= len(p.tokens)-1
}
