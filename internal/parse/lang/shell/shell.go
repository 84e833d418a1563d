// Package shell reads sh, bash and zsh scripts into facts.
//
// A command is a Call of its words. Its redirections and the variables set before it are Pairs, keyed by the operator
// ("<<" for any inline input) or the variable. The parser is our own because tree-sitter's grammar loses the text
// of a heredoc that is piped or redirected, and that is where scripts keep their SQL.
package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

const maxNesting = 400

// Read builds the tree of a script.
func Read(file *fact.File) error {
	p := parser{Builder: fact.NewBuilder(file), file: file, text: file.Source}
	body := p.list()
	if p.tooDeep {
		return fact.ErrTooDeep
	}
	return p.Finish(body...)
}

type parser struct {
	*fact.Builder
	file *fact.File
	// text is the source, cut short while a heredoc or backquoted command is read.
	text string
	at   int
	// heredocs is the text of this line's heredocs, which is read already.
	heredocs fact.Span
	// arguments is the highest $N seen in the current function.
	arguments int
	depth     int
	tooDeep   bool
}

func (p *parser) done() bool { return p.at >= len(p.text) || p.tooDeep }

func (p *parser) rest() string { return p.text[min(p.at, len(p.text)):] }

func (p *parser) sees(token string) bool { return strings.HasPrefix(p.rest(), token) }

func (p *parser) take(token string) bool {
	if !p.sees(token) {
		return false
	}
	p.at += len(token)
	return true
}

func (p *parser) since(start int) fact.Span { return fact.Span{Start: start, End: p.at} }

// nest counts a level of nesting, and returns the function that leaves it.
func (p *parser) nest() func() {
	p.depth++
	p.tooDeep = p.tooDeep || p.depth > maxNesting
	return func() { p.depth-- }
}

// blanks passes over spaces, line continuations and a comment.
func (p *parser) blanks() {
	for p.take(" ") || p.take("\t") || p.take("\r") || p.take("\\\n") || p.take("\\\r\n") {
	}
	if p.sees("#") {
		start := p.at
		line, _, _ := strings.Cut(p.rest(), "\n")
		p.at += len(line)
		p.Comment(p.since(start))
	}
}

func (p *parser) blankLines() {
	for p.blanks(); p.take("\n"); p.blanks() {
		if p.heredocs.End > 0 && p.at >= p.heredocs.Start {
			p.at, p.heredocs = max(p.at, p.heredocs.End), fact.Span{}
		}
	}
}

const wordEnds = " \t\r\n;&|<>()"

// keyword returns the next word as written, if it is short enough to be a keyword.
func (p *parser) keyword() string {
	rest := p.rest()
	rest = rest[:min(len(rest), len("function "))]
	if end := strings.IndexAny(rest, wordEnds); end >= 0 {
		return rest[:end]
	}
	return rest
}

// expect takes a closing token, or notes that it is missing.
func (p *parser) expect(token string) {
	if !p.take(token) {
		p.file.Partial = true
	}
}

// list reads commands until one of the closers, which it leaves.
func (p *parser) list(closers ...string) []fact.ID {
	defer p.nest()()
	var ids []fact.ID
	for p.blankLines(); !p.done(); p.blankLines() {
		if p.closes(closers) {
			break
		}
		start := p.at
		switch {
		case p.take("&&") || p.take("||"):
			p.blankLines()
			body := p.pipeline()
			ids = append(ids, p.block(start, nil, body))
		case p.take(";") || p.take("&"):
		default:
			ids = append(ids, p.pipeline()...)
		}
		if p.at == start {
			p.at++
			p.file.Partial = true
		}
	}
	return ids
}

func (p *parser) closes(closers []string) bool {
	keyword := p.keyword()
	return slices.ContainsFunc(closers, func(closer string) bool {
		return closer == keyword || keyword == "" && strings.Contains(wordEnds, closer[:1]) && p.sees(closer)
	})
}

func (p *parser) pipeline() []fact.ID {
	ids := p.command()
	for p.blanks(); !p.sees("||") && (p.take("|&") || p.take("|")); p.blanks() {
		p.blankLines()
		ids = append(ids, p.command()...)
	}
	return ids
}

func (p *parser) block(start int, tests, body []fact.ID) fact.ID {
	return p.Add(p.Add(p.Node(fact.Block, p.since(start)), fact.Test, tests...), fact.Body, body...)
}

func (p *parser) command() []fact.ID {
	defer p.nest()()
	for keyword := p.keyword(); keyword == "!" || keyword == "time"; keyword = p.keyword() {
		p.take(keyword)
		p.blanks()
	}
	if p.done() {
		return nil
	}
	start := p.at
	switch keyword := p.keyword(); {
	case keyword == "if":
		return p.branches()
	case keyword == "case":
		return p.cases()
	case keyword == "while" || keyword == "until":
		p.take(keyword)
		return p.loop(start, p.list("do"), 0)
	case keyword == "for" || keyword == "select":
		p.take(keyword)
		return p.forLoop(start)
	case keyword == "function":
		p.take(keyword)
		p.blanks()
		return p.function(start, p.word(wordEnds))
	case keyword == "[[":
		return []fact.ID{p.test()}
	case keyword == "{":
		p.take(keyword)
		return p.enclosed("}")
	case p.take("(("):
		return []fact.ID{p.arithmetic(start)}
	case p.take("("):
		return p.enclosed(")")
	}
	return p.simple()
}

func (p *parser) enclosed(closer string) []fact.ID {
	defer p.expect(closer)
	return p.list(closer)
}

func (p *parser) branches() []fact.ID {
	var ids []fact.ID
	for start := p.at; len(ids) == 0 && p.take("if") || p.take("elif"); start = p.at {
		tests := p.enclosed("then")
		body := p.list("elif", "else", "fi")
		ids = append(ids, p.block(start, tests, body))
	}
	if start := p.at; p.take("else") {
		body := p.list("fi")
		ids = append(ids, p.block(start, nil, body))
	}
	for i := 1; i < len(ids); i++ {
		p.Flag(ids[i], fact.Else)
	}
	p.expect("fi")
	return ids
}

func (p *parser) cases() []fact.ID {
	p.take("case")
	p.blanks()
	ids := []fact.ID{p.word(wordEnds)}
	p.blankLines()
	p.expect("in")
	for p.blankLines(); !p.done() && p.keyword() != "esac"; p.blankLines() {
		start := p.at
		p.take("(")
		patterns := p.wordsUntil(")", " \t\r\n|)")
		body := p.list(";;", ";&", "esac")
		ids = append(ids, p.block(start, patterns, body))
		_ = p.take(";;&") || p.take(";;") || p.take(";&")
	}
	p.expect("esac")
	return ids
}

// wordsUntil reads words through a closer, passing over the operators between them.
func (p *parser) wordsUntil(closer, ends string) []fact.ID {
	var words []fact.ID
	for p.blankLines(); !p.done() && !p.sees(closer); p.blankLines() {
		if word := p.word(ends); word != 0 {
			words = append(words, word)
		} else {
			p.at++
		}
	}
	p.expect(closer)
	return words
}

func (p *parser) test() fact.ID {
	start := p.at
	p.take("[[")
	callee := p.Leaf(fact.Name, p.since(start), "[[")
	words := p.wordsUntil("]]", " \t\r\n")
	return p.Call(p.since(start), callee, words...)
}

func (p *parser) forLoop(start int) []fact.ID {
	p.blanks()
	if p.take("((") {
		return p.loop(start, append([]fact.ID{p.arithmetic(start)}, p.list("do")...), 0)
	}
	at := p.at
	name := p.identifier()
	p.blankLines()
	var words []fact.ID
	if p.keyword() == "in" {
		p.take("in")
		for p.blanks(); !p.done() && !strings.Contains(wordEnds, p.rest()[:1]); p.blanks() {
			words = append(words, p.word(wordEnds))
		}
	}
	span := p.since(at)
	element := p.Add(p.Node(fact.Element, span), fact.Object, p.Group(fact.List, span, words...))
	return p.loop(start, p.list("do"), p.Add(p.Leaf(fact.Var, span, name), fact.Value, element))
}

func (p *parser) loop(start int, tests []fact.ID, variable fact.ID) []fact.ID {
	p.expect("do")
	body := append([]fact.ID{variable}, p.enclosed("done")...)
	return []fact.ID{p.Flag(p.block(start, tests, body), fact.Loop)}
}

// function reads what follows a function's name. It has a Param for each $N up to the highest that it uses.
func (p *parser) function(start int, name fact.ID) []fact.ID {
	if p.blanks(); p.take("(") {
		p.blanks()
		p.expect(")")
	}
	p.blankLines()
	outer := p.arguments
	p.arguments = 0
	body := p.command()
	id := p.Named(fact.Func, p.since(start), p.NameOf(name), p.SpanOf(name).Start)
	for i := range p.arguments {
		parameter := p.Leaf(fact.Param, fact.Span{Start: start, End: start}, strconv.Itoa(i+1))
		p.Add(id, fact.Parameter, p.Flag(parameter, fact.Synthetic))
	}
	p.arguments = outer
	return []fact.ID{p.Add(id, fact.Body, body...)}
}
