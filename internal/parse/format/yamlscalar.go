package format

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

// yamlTag is a template's tag in a YAML file.
type yamlTag struct {
	tag
	// inScalar is set once the tag has become a hole.
	inScalar bool
}

// simplify makes the text that the parser sees, with every offset kept.
func (r *yamlReader) simplify() {
	r.plain = withPlainSpaces(r.text)
	inIndent, onlyTabs := true, !strings.Contains(r.text, "\n ")
	for i, c := range r.plain {
		// YAML forbids the tabs that editors indent with.
		if inIndent = c == '\n' || inIndent && isSpace(c); inIndent && onlyTabs && c == '\t' {
			r.plain[i] = ' '
		}
		if c >= 0x7f || c < ' ' && c != '\t' && c != '\n' && (c != '\r' || r.byteAt(i+1) != '\n') {
			r.plain[i] = 'x'
		}
		// A masked secret would read as an alias. Maven's @name@, Gradle's \${name} and Symfony's %name% are filled in
		// before any parser sees them.
		isFilledIn := c == '@' || c == '\\' && r.byteAt(i+1) == '$' || c == '%' && r.byteAt(i-1) == ' '
		if c == '*' && r.byteAt(i+1) == '*' || isFilledIn {
			r.plain[i] = 'x'
		}
	}
	r.hideTags()
	for i, c := range r.plain {
		if c == '\n' {
			r.lines = append(r.lines, i+1)
		}
	}
}

func (r *yamlReader) hideTags() {
	tags := newTagReader(r.cursor, yamlDialect)
	for tags.until("{<"); tags.more(); tags.until("{<") {
		// GitHub's ${{ }} is valid YAML, and no template.
		if tags.byteAt(tags.at-1) == '$' || !tags.sees("<%") && !tags.sees("{{") && !tags.sees("{%") {
			tags.at++
			continue
		}
		found, ok := tags.next()
		if !ok {
			tags.at++
			continue
		}
		with := byte('x')
		if found.isComment || found.isStatement || r.standsAlone(found.whole) || isHelmControl(r.spelled(found.code)) {
			with = ' '
		}
		for i := found.whole.Start; i < found.whole.End; i++ {
			r.plain[i] = with
		}
		r.tags = append(r.tags, yamlTag{tag: found})
	}
}

func (r *yamlReader) standsAlone(whole fact.Span) bool {
	after := strings.TrimLeft(r.text[whole.End:], blank)
	before := strings.TrimRight(r.text[:whole.Start], blank)
	return (after == "" || after[0] == '\n') && (before == "" || before[len(before)-1] == '\n')
}

func isHelmControl(code string) bool {
	first, _, _ := strings.Cut(code, " ")
	return slices.Contains([]string{"if", "else", "end", "range", "with", "define"}, first) ||
		strings.Contains(code, "nindent") || strings.Contains(code, ":=")
}

func (r *yamlReader) looseTags() fact.ID {
	var items []fact.ID
	for _, found := range r.tags {
		if !found.inScalar && !found.isComment && !r.file.InComment(found.whole.Start) {
			items = append(items, r.hole(found.tag))
		}
	}
	if len(items) == 0 {
		return 0
	}
	return r.Group(fact.Operation, span(r.SpanOf(items[0]).Start, len(r.text)), items...)
}

func (r *yamlReader) hole(found tag) fact.ID { return expression(r.cursor, found.code, found.syntax) }

// scalar takes its text from the Source, where the parser gives only its start and its decoded value.
func (r *yamlReader) scalar(n *yaml.Node) fact.ID {
	start := r.offset(n)
	if n.Value == "" && n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) == 0 {
		return r.literal(span(start, start))
	}
	start = r.afterProperties(start)
	whole, escapes := span(start, start), lower.Escapes{}
	var pieces []fact.ID
	switch {
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		whole.End = r.quoteEnd(start)
		if escapes.Backslash = n.Style&yaml.DoubleQuotedStyle != 0; !escapes.Backslash {
			escapes.Doubled = "'"
		}
		pieces = r.pieces(span(min(start+1, whole.End), max(whole.End-1, min(start+1, whole.End))), escapes)
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		r.at = start
		r.pass("\n")
		start = r.at
		whole.End = r.valueEnd(start, n.Value)
		pieces = r.blockLines(span(start, whole.End))
	default:
		whole.End = r.valueEnd(start, n.Value)
		pieces = r.pieces(whole, escapes)
	}
	fill(r.rest[start:whole.End], 'x')
	return r.Text(whole, pieces...)
}

// afterProperties passes over a scalar's anchor and tag.
func (r *yamlReader) afterProperties(start int) int {
	for r.at = start; r.more() && strings.IndexByte("&!#", r.plain[r.at]) >= 0; r.skip(space) {
		if r.peek() == '#' {
			r.until("\n")
		}
		r.until(space)
	}
	return r.at
}

func (r *yamlReader) quoteEnd(open int) int {
	for i := open + 1; i < len(r.plain); i++ {
		quote := r.plain[open]
		switch {
		case quote == '"' && r.plain[i] == '\\', quote == '\'' && bytes.HasPrefix(r.plain[i:], []byte("''")):
			i++
		case r.plain[i] == quote:
			return i + 1
		}
	}
	return len(r.plain)
}

// valueEnd finds the end of a scalar that differs from its source in white space alone.
func (r *yamlReader) valueEnd(at int, value string) int {
	for i := range len(value) {
		if isSpace(value[i]) {
			continue
		}
		for at < len(r.plain) && isSpace(r.plain[at]) {
			at++
		}
		at = min(at+1, len(r.plain))
	}
	return at
}

// blockLines strips the indent of a block scalar.
func (r *yamlReader) blockLines(block fact.Span) []fact.ID {
	var pieces []fact.ID
	indent, start := -1, block.Start
	for line := range bytes.Lines(r.plain[block.Start:block.End]) {
		depth := len(line) - len(bytes.TrimLeft(line, " "))
		if indent < 0 && len(bytes.TrimSpace(line)) > 0 {
			indent = depth
		}
		if indent >= 0 {
			pieces = append(pieces, r.pieces(span(start+min(depth, indent), start+len(line)), lower.Escapes{})...)
		}
		start += len(line)
	}
	return pieces
}

// pieces splits a scalar's content at its escapes and template tags.
func (r *yamlReader) pieces(content fact.Span, escapes lower.Escapes) []fact.ID {
	var pieces []fact.ID
	i, _ := slices.BinarySearchFunc(r.tags, content.Start, func(t yamlTag, at int) int { return t.whole.End - 1 - at })
	for ; i < len(r.tags) && r.tags[i].whole.Start < content.End; i++ {
		found := &r.tags[i]
		pieces = append(pieces, lower.Pieces(r.Builder, r.text, span(content.Start, found.whole.Start), escapes)...)
		if !found.isComment {
			pieces = append(pieces, r.hole(found.tag))
		}
		found.inScalar, content.Start = true, found.whole.End
	}
	return append(pieces, lower.Pieces(r.Builder, r.text, content, escapes)...)
}
