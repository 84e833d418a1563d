package shell

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// command is a simple command, taken apart.
type command struct {
	fact.Span
	assignments  []assignment
	words        []fact.ID
	redirections []redirection
}

type assignment struct {
	fact.Span
	name    string
	value   fact.ID
	appends bool
}

type redirection struct {
	fact.Span
	operator string
	value    fact.ID
}

func (p *parser) simple() []fact.ID {
	c := command{Span: p.since(p.at)}
	for !p.done() {
		if r, ok := p.redirection(); ok {
			c.redirections = append(c.redirections, r)
			c.End = max(c.End, r.End)
		} else if a, ok := p.assignment(c); ok {
			c.assignments = append(c.assignments, a)
		} else if word := p.word(wordEnds); word != 0 {
			c.words = append(c.words, word)
		} else {
			break
		}
		c.End = max(c.End, p.at)
		p.blanks()
	}
	if len(c.words) == 1 && p.sees("(") && strings.HasPrefix(strings.TrimLeft(p.rest()[1:], " "), ")") {
		return p.function(c.Start, c.words[0])
	}
	return p.lower(c)
}

// name returns the command's name, if it is spelled out.
func (p *parser) name(c command) string {
	if len(c.words) == 0 || p.KindOf(c.words[0]) != fact.Literal {
		return ""
	}
	return p.NameOf(c.words[0])
}

func declares(name string) bool {
	return name == "export" || name == "local" || name == "readonly" || name == "declare" || name == "typeset"
}

func (p *parser) lower(c command) []fact.ID {
	name := p.name(c)
	switch {
	case len(c.words) == 0 || declares(name):
		return p.declaration(c, name)
	case (name == "source" || name == ".") && len(c.words) > 1:
		path := p.SpanOf(c.words[1])
		source := p.Leaf(fact.Name, path, strings.ReplaceAll(p.file.Source[path.Start:path.End], `"`, ""))
		return append(c.words[1:], p.Add(p.Leaf(fact.Import, c.Span, "*"), fact.Source, source))
	case name == "cat" && len(c.words) == 1 && len(c.redirections) == 1 && c.redirections[0].operator == "<<":
		return []fact.ID{c.redirections[0].value}
	}
	variables := p.filled(&c, name)
	callee := c.words[0]
	if name != "" {
		callee = p.Leaf(fact.Name, p.SpanOf(callee), name)
	}
	call := p.Call(c.Span, callee, c.words[1:]...)
	for _, a := range c.assignments {
		name := p.Word(fact.Span{Start: a.Start, End: a.Start + len(a.name)}, a.name)
		p.Add(call, fact.Arg, p.Pair(a.Span, name, a.value))
	}
	for _, r := range c.redirections {
		p.Add(call, fact.Arg, p.Pair(r.Span, p.Word(fact.Span{Start: r.Start, End: r.Start}, r.operator), r.value))
	}
	return append([]fact.ID{call}, variables...)
}

// declaration lowers X=1 alone, or after export, local and the like.
func (p *parser) declaration(c command, keyword string) []fact.ID {
	flags := map[string]fact.Flag{"export": fact.Exported, "readonly": fact.Const}[keyword]
	var ids []fact.ID
	for _, word := range c.words[min(1, len(c.words)):] {
		switch {
		case p.KindOf(word) != fact.Literal:
			ids = append(ids, word)
		case flags == 0 && isIdentifier(p.NameOf(word)):
			ids = append(ids, p.Leaf(fact.Var, p.SpanOf(word), p.NameOf(word)))
		}
	}
	for _, a := range c.assignments {
		if a.appends {
			target := p.Leaf(fact.Name, fact.Span{Start: a.Start, End: a.Start + len(a.name)}, a.name)
			ids = append(ids, p.Flag(p.Assign(a.Span, target, a.value), fact.Append))
		} else {
			ids = append(ids, p.Flag(p.Add(p.Leaf(fact.Var, a.Span, a.name), fact.Value, a.value), flags))
		}
	}
	for _, r := range c.redirections {
		ids = append(ids, r.value)
	}
	return ids
}

// filled returns the variables that a built-in command assigns. A heredoc that read puts into one moves there.
func (p *parser) filled(c *command, name string) []fact.ID {
	var words []fact.ID
	switch {
	case name == "read" || name == "mapfile" || name == "readarray":
		words = c.words[1:]
	case len(c.words) > 2 && (name == "getopts" || name == "printf" && p.NameOf(c.words[1]) == "-v"):
		words = c.words[2:3]
	}
	var variables []fact.ID
	for _, word := range words {
		if p.KindOf(word) == fact.Literal && isIdentifier(p.NameOf(word)) {
			variables = append(variables, p.Named(fact.Var, c.Span, p.NameOf(word), p.SpanOf(word).Start))
		}
	}
	if len(variables) == 1 && len(c.redirections) == 1 && c.redirections[0].operator == "<<" {
		p.Add(variables[0], fact.Value, c.redirections[0].value)
		c.redirections = nil
	}
	return variables
}

func identifierLength(text string) int {
	end := 0
	for end < len(text) && text[end] < 0x80 && lex.IsWordByte(text[end]) && (end > 0 || text[0] > '9') {
		end++
	}
	return end
}

func isIdentifier(text string) bool { return text != "" && identifierLength(text) == len(text) }

func (p *parser) identifier() string {
	name := p.rest()[:identifierLength(p.rest())]
	p.at += len(name)
	return name
}

// assignment reads NAME=value, where the command so far allows one.
func (p *parser) assignment(c command) (assignment, bool) {
	if len(c.words) > 0 && !declares(p.name(c)) {
		return assignment{}, false
	}
	start := p.at
	a := assignment{name: p.identifier()}
	if p.sees("[") {
		if end := strings.IndexAny(p.rest(), "]\n "); end > 0 && p.rest()[end] == ']' {
			p.at += end + 1
			a.appends = true
		}
	}
	a.appends = p.take("+") || a.appends
	if a.name == "" || !p.take("=") {
		p.at = start
		return a, false
	}
	if at := p.at; p.take("(") {
		items := p.wordsUntil(")", " \t\r\n)")
		a.value = p.Group(fact.List, p.since(at), items...)
	} else if a.value = p.word(wordEnds); a.value == 0 {
		a.value = p.Node(fact.Literal, p.since(at))
	}
	a.Span = p.since(start)
	return a, true
}

var redirections = []string{"<<<", "<<-", "<<", "&>>", "&>", ">>", ">&", "<&", ">|", "<>", ">", "<"}

func (p *parser) redirection() (redirection, bool) {
	start := p.at
	if rest := p.rest(); rest != "" && '0' <= rest[0] && rest[0] <= '9' {
		p.at++
	}
	for _, operator := range redirections {
		if p.sees("<(") || p.sees(">(") || !p.take(operator) {
			continue
		}
		p.blanks()
		r := redirection{operator: strings.Trim(operator, "&|")}
		if operator == "<<" || operator == "<<-" {
			r.value = p.heredoc()
		} else {
			r.value = p.word(wordEnds)
		}
		r.Span = fact.Span{Start: start, End: max(p.at, p.SpanOf(r.value).End)}
		if strings.HasPrefix(operator, "<<") {
			r.operator = "<<"
		} else if strings.HasSuffix(operator, "&") { // 2>&1 names no file.
			r.operator = operator
		}
		return r, true
	}
	p.at = start
	return redirection{}, false
}

// heredoc reads a tag, and then its text ahead of the rest of the line.
func (p *parser) heredoc() fact.ID {
	start := p.at
	p.word(wordEnds)
	written := p.text[start:min(p.at, len(p.text))]
	tag := lex.Without(written, `"'\`)
	if p.heredocs.End == 0 {
		next := p.at + logicalLineLength(p.rest())
		p.heredocs = fact.Span{Start: next, End: next}
	}
	content := fact.Span{Start: min(p.heredocs.End, len(p.text))}
	content.End, p.heredocs.End = len(p.text), len(p.text)
	at := content.Start
	for line := range strings.Lines(p.text[at:]) {
		if strings.TrimSpace(line) == tag {
			content.End, p.heredocs.End = at, at+len(line)
			break
		}
		at += len(line)
	}
	if tag != written {
		return p.Text(content, p.literal(content))
	}
	var pieces []fact.ID
	p.within(content, func() { pieces = p.expanding("") })
	return p.Text(content, pieces...)
}

func logicalLineLength(text string) int {
	length := 0
	for line := range strings.Lines(text) {
		length += len(line)
		if !strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`) {
			break
		}
	}
	return length
}

// within reads one stretch of the source on its own, and then goes on from where it was.
func (p *parser) within(span fact.Span, read func()) {
	text, at, heredocs := p.text, p.at, p.heredocs
	p.text, p.at, p.heredocs = text[:span.End], span.Start, fact.Span{}
	read()
	p.text, p.at, p.heredocs = text, at, heredocs
}
