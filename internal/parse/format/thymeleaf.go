package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// thymeleafNames returns the messages and fragments that an attribute names: #{cart.empty} is a call of "#{}", and
// ~{parts/row :: cell} a call of "~{}".
func (r *markupReader) thymeleafNames(attribute string, content fact.Span) (calls []fact.ID) {
	attribute = strings.Replace(strings.TrimPrefix(attribute, "data-"), "-", ":", 1)
	if !lex.StartsWith(attribute, "th:", "layout:") {
		return nil
	}
	text := r.spelled(content)
	takesFragment := lex.Among(attribute, "th:replace th:insert th:include layout:decorate layout:decorator")
	if takesFragment && !strings.Contains(text, "~{") && !strings.Contains(text, "?") {
		calls = append(calls, r.thymeleafName("~{}", content))
	}
	for at := content.Start; at+1 < content.End; at++ {
		if mark := r.text[at : at+2]; mark == "#{" || mark == "~{" {
			calls = append(calls, r.thymeleafName(mark+"}", span(at+2, content.End)))
		}
	}
	return calls
}

// inlinedMessages returns the calls for each [[#{cart.empty}]] that opens in a part of the text.
func (r *markupReader) inlinedMessages(part fact.Span) (calls []fact.ID) {
	for at := part.Start; ; at += 2 {
		next := strings.Index(r.text[at:max(at, min(part.End+1, len(r.text)))], "#{")
		if next < 0 {
			return calls
		}
		if at += next; r.byteAt(at-2) == '[' && (r.byteAt(at-1) == '[' || r.byteAt(at-1) == '(') {
			calls = append(calls, r.thymeleafName("#{}", span(at+2, len(r.text))))
		}
	}
}

// thymeleafName makes the call for the name that some code starts with. A variable in the name is a hole.
func (r *markupReader) thymeleafName(callee string, code fact.Span) fact.ID {
	c := r.cursor
	c.text, c.at = r.text[:min(code.End, code.Start+maxQuoted)], code.Start
	c.skip(space + "'|")
	start := c.at
	var pieces []fact.ID
	for {
		text := c.until("$*(}:'|" + space)
		if c.more() && strings.HasSuffix(c.spelled(text), "__") {
			text.End -= 2
		}
		if text.Start < text.End {
			pieces = append(pieces, r.literal(text))
		}
		isJoined := c.peek() == '\'' && strings.HasPrefix(strings.TrimLeft(c.text[c.at+1:], space), "+")
		if !isJoined && !c.sees("${") && !c.sees("*{") {
			break
		}
		hole := c.at
		c.pass("}")
		pieces = append(pieces, r.Node(fact.Operation, span(hole, c.at)))
		c.take("__")
	}
	whole := span(start, c.at)
	if len(pieces) == 0 || c.spelled(whole) == "this" {
		return 0
	}
	return r.Call(whole, r.Leaf(fact.Name, span(start, start), callee), r.Text(whole, pieces...))
}
