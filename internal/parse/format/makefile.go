package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Makefile reads a Makefile or a justfile as one Call a line. RUN takes a line of a recipe, SET the value of a
// variable, INCLUDE its files, and RULE the targets and then what they need.
func Makefile(file *fact.File) error {
	c := newCursor(file)
	var calls []fact.ID
	inRule := false
	for c.more() {
		start := c.at
		c.skip(blank)
		isRecipe := c.at > start && inRule
		switch {
		case c.take("\n") || !c.more():
		case c.peek() == '#':
			c.comment("\n")
		case isRecipe:
			c.skip("@-+")
			calls = append(calls, c.makeCall(start, "RUN", c.makeText()))
		case c.take("include "):
			calls = append(calls, c.makeCall(start, "INCLUDE", c.makeText()))
		default:
			head := c.until(":=#\n")
			c.skip(":")
			switch hasColon := c.at > head.End; {
			case c.take("="):
				calls, inRule = append(calls, c.makeCall(start, "SET", c.makeText())), false
			case hasColon:
				calls, inRule = append(calls, c.makeCall(start, "RULE", c.literal(head), c.makeText())), true
			}
		}
	}
	return c.Finish(calls...)
}

func (c *cursor) makeCall(start int, name string, args ...fact.ID) fact.ID {
	return c.Call(span(start, c.at), c.Leaf(fact.Name, span(start, start), name), args...)
}

// makeText reads up to a comment or the end of the line, with the lines that continue it.
func (c *cursor) makeText() fact.ID {
	start := c.at
	var pieces []fact.ID
	for {
		line := c.until("\n")
		if mark := strings.Index(c.spelled(line), " #"); mark >= 0 {
			line.End, c.at = line.Start+mark, line.Start+mark+1
		}
		text, goesOn := strings.CutSuffix(strings.TrimRight(c.spelled(line), blank), `\`)
		pieces = append(pieces, c.literal(span(line.Start, line.Start+len(text))))
		if !goesOn || !c.take("\n") {
			return c.Text(span(start, line.End), pieces...)
		}
	}
}
