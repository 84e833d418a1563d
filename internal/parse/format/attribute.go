package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// attributes reads the rest of a start tag, and tells whether it closes itself.
func (r *markupReader) attributes(f *frame) bool {
	for r.skip(space); r.more(); r.skip(space) {
		if r.take("/>") {
			return true
		}
		if r.take(">") {
			return false
		}
		if !r.razor || !r.seesAttribute() {
			if found, ok := r.next(); ok {
				f.kids = append(f.kids, r.hole(found))
				continue
			}
		}
		if r.peek() == '<' {
			return false
		}
		start := r.at
		r.at++
		name := span(start, r.until("=/>{<\"'"+space).End)
		if r.skip(space); r.take("=") {
			r.skip(space)
			f.kids = append(f.kids, r.attribute(name, f))
		} else if isLetter(r.text[start]) {
			f.kids = append(f.kids, r.entry(r.word(name), r.literal(span(name.End, name.End))))
		}
	}
	return false
}

// seesAttribute tells Blazor's @onclick="Save" from an expression.
func (r *markupReader) seesAttribute() bool {
	ahead := r.cursor
	ahead.take("@")
	ahead.until("=>(/@<{\"'" + space)
	return ahead.peek() == '='
}

func (r *markupReader) hole(found tag) fact.ID {
	if found.isComment {
		return 0
	}
	value := expression(r.cursor, found.code, found.syntax)
	if r.KindOf(value) == fact.Pair {
		return r.Group(fact.Operation, found.whole, value)
	}
	return value
}

// attribute makes the Pair for a name and the value that follows. The names of bound attributes (:href, [href],
// th:href) lose their mark, since their value is an expression like any other.
func (r *markupReader) attribute(name fact.Span, f *frame) fact.ID {
	whole, content, pieces := r.attributeValue()
	key := r.spelled(name)
	bare := strings.TrimPrefix(strings.TrimPrefix(key, "v-bind"), "x-bind")
	if !r.xml {
		f.kids = append(f.kids, r.thymeleafNames(key, content)...)
	}
	var value fact.ID
	switch {
	case r.xml || r.razor:
	case key == "v-for" || key == "x-for" || key == "*ngFor" || key == "ng-repeat" || key == "th:each":
		f.variable = r.loopVariable(content, scriptSyntax)
		return 0
	case strings.HasPrefix(key, "th:"):
		key, value = key[3:], r.thymeleaf(content)
	case strings.HasPrefix(bare, ":") || strings.HasPrefix(key, "["):
		s := scriptSyntax
		if r.blade {
			s = phpSyntax
		}
		key, value = strings.TrimPrefix(strings.Trim(bare, ":[]"), "attr."), expression(r.cursor, content, s)
	case strings.HasPrefix(key, "v-") || strings.IndexByte("@(*", key[0]) >= 0:
		value = expression(r.cursor, content, scriptSyntax)
	}
	if value == 0 {
		value = r.Text(whole, pieces...)
	}
	return r.Pair(span(name.Start, whole.End), r.Word(name, key), value)
}

// attributeValue reads a value, quoted or not, with a hole for each tag in it.
func (r *markupReader) attributeValue() (whole, content fact.Span, pieces []fact.ID) {
	whole.Start = r.at
	ends := ">" + space
	if quote := r.peek(); quote == '"' || quote == '\'' {
		ends = string(quote)
		r.at++
	}
	content.Start = r.at
	from, stops := r.at, ends+tagStarts
	var open []condition
	for r.until(stops); r.more() && strings.IndexByte(ends, r.peek()) < 0; r.until(stops) {
		found, ok := r.next()
		if !ok {
			r.at++
			continue
		}
		pieces, open = r.addTag(append(pieces, r.decoded(span(from, found.whole.Start))...), open, found)
		from = r.at
	}
	content.End = r.at
	if len(ends) == 1 {
		r.take(ends)
	}
	whole.End = r.at
	pieces = append(pieces, r.decoded(span(from, content.End))...)
	for _, unclosed := range slices.Backward(open) {
		pieces = slices.Concat(unclosed.before, unclosed.tests, unclosed.arms, pieces)
	}
	return whole, content, pieces
}

// condition is an if that is open in an attribute's value.
type condition struct {
	// start is where the if starts, and arm where its present arm does.
	start, arm          int
	before, tests, arms []fact.ID
	hasElse             bool
}

var conditionsLimit = budget.Limit{Max: 8, What: "nested conditions in an attribute"}

// addTag adds a tag to the pieces of a value. The arms of an if become a Choice, so that they do not run together.
func (r *markupReader) addTag(pieces []fact.ID, open []condition, found tag) ([]fact.ID, []condition) {
	word, _, _ := strings.Cut(strings.TrimSpace(strings.TrimLeft(r.spelled(found.whole), "{<%#-~ ")), " ")
	word = strings.TrimRight(word, "}%>-~")
	opens := (word == "if" || word == "unless") && !found.isComment
	if opens && conditionsLimit.AllowsAt(r.Builder, len(open)+1, found.whole.Start) {
		tests := []fact.ID{r.hole(found)}
		opened := condition{start: found.whole.Start, arm: found.whole.End, before: pieces, tests: tests}
		return nil, append(open, opened)
	}
	ends := word == "end" || word == "endif" || word == "/if" || word == "/unless"
	if len(open) == 0 || !ends && word != "else" && word != "elif" && word != "elsif" && word != "elseif" {
		return append(pieces, r.hole(found)), open
	}
	c := &open[len(open)-1]
	c.arms = append(c.arms, r.Text(span(c.arm, found.whole.Start), pieces...))
	if !ends {
		c.arm, c.hasElse, c.tests = found.whole.End, word == "else", append(c.tests, r.hole(found))
		return nil, open
	}
	if !c.hasElse {
		c.arms = append(c.arms, r.literal(span(found.whole.Start, found.whole.Start)))
	}
	choice := r.Add(r.Node(fact.Choice, span(c.start, found.whole.End)), fact.Test, c.tests...)
	r.Add(choice, fact.Item, c.arms...)
	return append(c.before, choice), open[:len(open)-1]
}

// thymeleaf reads a link such as @{/owners/{id}(id=${owner.id})}, or any other expression.
func (r *markupReader) thymeleaf(content fact.Span) fact.ID {
	c := r.cursor
	c.text, c.at = r.text[:content.End], content.Start
	if !c.take("@{") {
		return expression(c, r.withoutDollar(content), scriptSyntax)
	}
	c.text = strings.TrimSuffix(c.text, "}")
	if c.take("|"); c.peek() == '\'' || c.peek() == '$' {
		return expression(c, span(c.at, len(c.text)), scriptSyntax)
	}
	var pieces []fact.ID
	for c.more() {
		text := c.until("{($|")
		text.End = text.Start + len(strings.TrimSuffix(c.spelled(text), "__"))
		pieces = append(pieces, r.decoded(text)...)
		if c.take("$"); !c.take("{") {
			break
		}
		pieces = append(pieces, expression(c, c.until("}"), scriptSyntax))
		c.take("}")
		c.take("__")
	}
	return r.Text(content, pieces...)
}

// withoutDollar unwraps a lone ${expression}.
func (c *cursor) withoutDollar(code fact.Span) fact.Span {
	code = c.trimmed(code)
	if text := c.spelled(code); strings.HasPrefix(text, "${") && strings.IndexByte(text, '}') == len(text)-1 {
		return span(code.Start+2, code.End-1)
	}
	return code
}

// maxEntity bounds the text that an entity of an XML file stands for.
const maxEntity = 1 << 20

// doctype passes over a document type, and refuses one whose entities are a bomb.
func (r *markupReader) doctype() {
	if r.until("[>"); r.take(">") {
		return
	}
	subset := r.text[r.at:r.find("]")]
	r.at += len(subset)
	r.pass(">")
	sizes := map[string]int{}
	for _, definition := range strings.Split(subset, "<!ENTITY")[1:] {
		name, value, _ := strings.Cut(strings.TrimLeft(definition, space), " ")
		size := len(value)
		for reference := range strings.SplitSeq(value, "&") {
			other, _, _ := strings.Cut(reference, ";")
			size += sizes[other]
		}
		if sizes[name] = size; size > maxEntity {
			r.err = fmt.Errorf("an entity expands to more than %d MB", maxEntity>>20)
			return
		}
	}
}
