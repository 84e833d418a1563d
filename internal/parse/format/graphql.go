package format

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// GraphQL reads a file as one Literal, so that it is analysed just as the same text in a string of code is.
func GraphQL(file *fact.File) error {
	c := newCursor(file)
	for c.until(`#"`); c.more(); c.until(`#"`) {
		switch {
		case c.peek() == '#':
			c.comment("\n")
		case c.take(`"""`):
			c.pass(`"""`)
		default:
			c.at = max(closingQuote(c.text, c.at, c.find("\n"), true), c.at) + 1
		}
	}
	return c.Finish(c.literal(span(0, len(c.text))))
}
