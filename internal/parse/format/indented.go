package format

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// indentedReader reads Haml, Slim and Pug, which nest by indentation. It keeps the code of each line, and no elements.
type indentedReader struct {
	cursor
	syntax syntax
	isSlim bool
	body   []fact.ID
	// indent is that of the line being read, and loops holds the blocks that it stands in.
	indent int
	loops  []indentedLoop
}

// indentedLoop is a block with a variable. Its statements are those of the body from a position on.
type indentedLoop struct{ indent, start, first int }

func isIndented(name string) bool {
	return lex.Among(path.Ext(strings.ToLower(name)), ".haml .slim .pug .jade")
}

func readIndented(file *fact.File) error {
	r := indentedReader{cursor: newCursor(file), syntax: rubySyntax, isSlim: strings.HasSuffix(file.Path, ".slim")}
	if lex.EndsWith(file.Path, ".pug", ".jade") {
		r.syntax = scriptSyntax
	}
	for r.more() {
		start := r.at
		r.skip(blank)
		if r.sees("-#") || r.sees("//") || r.isSlim && r.sees("/") {
			r.commentBlock(r.at - start)
			continue
		}
		if r.indent = r.at - start; r.peek() != '\n' {
			r.closeLoops(start)
		}
		line := r.cursor
		r.passLine()
		line.text = r.text[:r.at]
		r.line(line)
	}
	r.indent = 0
	r.closeLoops(r.at)
	return r.Finish(r.body...)
}

// openLoop starts a block, if a line's code is the head of one that has a variable.
func (r *indentedReader) openLoop(c cursor, code fact.Span) bool {
	if !openLimit.AllowsAt(r.Builder, len(r.loops), code.Start) {
		return false
	}
	variable := c.loopVariable(code, r.syntax)
	if variable != 0 {
		r.loops, r.body = append(r.loops, indentedLoop{r.indent, code.Start, len(r.body)}), append(r.body, variable)
	}
	return variable != 0
}

// closeLoops ends the blocks that the present line is not indented under.
func (r *indentedReader) closeLoops(end int) {
	for ; len(r.loops) > 0 && r.loops[len(r.loops)-1].indent >= r.indent; r.loops = r.loops[:len(r.loops)-1] {
		loop := r.loops[len(r.loops)-1]
		block := r.Flag(r.Node(fact.Block, span(loop.start, end)), fact.Loop)
		r.body = append(r.body[:loop.first], r.Add(block, fact.Body, r.body[loop.first:]...))
	}
}

// commentBlock passes over a comment's line, and the lines that are indented under it.
func (r *indentedReader) commentBlock(indent int) {
	start := r.at
	for r.pass("\n"); r.more(); r.pass("\n") {
		ahead := r.cursor
		if ahead.skip(blank); ahead.at-r.at <= indent && ahead.peek() != '\n' {
			break
		}
	}
	r.Comment(r.trimmed(span(start, r.at)))
}

// passLine passes over a line, and those that go on with it after a comma or an opening bracket.
func (r *indentedReader) passLine() {
	for {
		line := r.spelled(r.trimmed(r.until("\n")))
		if !r.take("\n") || !lex.EndsWith(line, ",", "(", "{", "[", `\`) {
			return
		}
	}
}

func (r *indentedReader) line(c cursor) {
	if r.syntax == scriptSyntax && (c.sees("include ") || c.sees("include:") || c.sees("extends ")) {
		start := c.at
		keyword := c.name()
		c.until(" ")
		name := c.trimmed(c.until("\n"))
		callee := r.Leaf(fact.Name, keyword, c.spelled(keyword))
		r.body = append(r.body, r.Call(span(start, name.End), callee, r.literal(name)))
		return
	}
	if r.syntax == scriptSyntax && c.sees("each ") && r.openLoop(c, span(c.at+len("each "), len(c.text))) {
		return
	}
	if !c.sees("-") && !c.sees("|") {
		r.tag(&c)
	}
	if c.take("-") || c.take("=") || c.take("!=") || c.take("&=") || c.take("~") {
		c.skip("=<>")
		code := c.trimmed(span(c.at, len(c.text)))
		isHead := strings.HasSuffix(c.spelled(code), "|") && strings.Contains(c.spelled(code), " do")
		if !isHead || !r.openLoop(c, code) {
			r.code(c, code)
		}
		return
	}
	for c.at = c.find("#{"); c.more(); c.at = c.find("#{") {
		c.at++
		r.bracket(&c)
	}
}

// tag passes over an element's name, classes and attributes, and reads the code in those.
func (r *indentedReader) tag(c *cursor) {
	for c.more() {
		switch next := c.peek(); {
		case next == '(' || next == '{' || next == '[':
			r.bracket(c)
		case c.sees(": "):
			c.at += 2
		case c.sees("#{"):
			return
		case lex.IsWordByte(next) || strings.IndexByte("%.#-:<>/+", next) >= 0:
			c.at++
		case next != ' ' || !r.isSlim || !r.slimAttribute(c):
			return
		}
	}
}

// slimAttribute passes over blanks, and reads the name=value after them if there is one.
func (r *indentedReader) slimAttribute(c *cursor) bool {
	c.skip(blank)
	ahead := *c
	if name := ahead.until("=" + space); name.Start == name.End || !ahead.take("=") {
		return false
	}
	value := expressionReader{cursor: ahead, syntax: r.syntax}
	r.body = append(r.body, value.operand(false))
	c.at = value.at
	return true
}

func (r *indentedReader) bracket(c *cursor) {
	tags := tagReader{cursor: *c}
	tags.balanced()
	r.code(*c, span(c.at, tags.at))
	c.at = tags.at
}

func (r *indentedReader) code(c cursor, code fact.Span) {
	value := expression(c, code, r.syntax)
	if r.KindOf(value) == fact.Pair {
		value = r.Group(fact.Operation, code, value)
	}
	r.body = append(r.body, value)
}
