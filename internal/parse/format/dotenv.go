package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
)

// Dotenv reads an env file as one flat Map.
func Dotenv(file *fact.File) error {
	c := newCursor(file)
	var entries []fact.ID
	for c.skip(space); c.more(); c.skip(space) {
		if c.peek() == '#' {
			c.comment("\n")
			continue
		}
		if c.take("export ") || c.take("export\t") {
			c.skip(blank)
		}
		key := c.until("=:#" + space)
		c.skip(blank)
		switch name := c.spelled(key); {
		case !isLetter(c.byteAt(key.Start)):
			c.until("\n")
		case c.take("=") || c.take(": "):
			entries = append(entries, c.entry(c.word(key), c.envValue()))
		case (!c.more() || c.peek() == '\n') && name == strings.ToUpper(name):
			entries = append(entries, c.entry(c.word(key), c.literal(span(key.End, key.End))))
		default:
			c.until("\n")
		}
	}
	return c.Finish(c.Group(fact.Map, span(0, c.at), entries...))
}

// envValue reads up to the end of the line or its comment. A quoted value may span lines.
func (c *cursor) envValue() fact.ID {
	c.skip(blank)
	start, quote := c.at, c.peek()
	if quote == '"' || quote == '\'' || quote == '`' {
		if end := closingQuote(c.text, start, len(c.text), quote == '"'); end >= 0 && c.endsValue(start, end+1) {
			c.at = end + 1
			c.until("#\n")
			return c.quoted(span(start, end+1), span(start+1, end), lower.Escapes{Backslash: quote == '"'})
		}
	}
	for c.until("#\n"); c.peek() == '#' && !isSpace(c.byteAt(c.at-1)); c.until("#\n") {
		c.at++
	}
	return c.literal(c.trimmed(span(start, c.at)))
}

// endsValue keeps a quote that was never closed from swallowing the entries up to the next one.
func (c *cursor) endsValue(start, end int) bool {
	rest := strings.TrimLeft(c.text[end:], blank)
	return rest == "" || rest[0] == '\n' || rest[0] == '#' || !strings.Contains(c.text[start:end], "\n")
}

// Properties reads a .properties or .ini file as one flat Map. A section's name is the first part of its keys.
func Properties(file *fact.File) error {
	c := newCursor(file)
	isINI := !strings.Contains(strings.ToLower(file.Path), ".properties")
	var entries []fact.ID
	section, keyColumn := "", -1
	for c.skip(space); c.more(); c.skip(space) {
		column := c.at - strings.LastIndexByte(c.text[:c.at], '\n')
		switch first := c.peek(); {
		case first == '#' || first == ';' || first == '!':
			c.comment("\n")
		case isINI && first == '[':
			c.at++
			section, keyColumn = c.spelled(c.trimmed(c.until("]\n")))+".", -1
			c.until("\n")
		case isINI && keyColumn >= 0 && column > keyColumn:
			// An indented line goes on with the value above.
			c.until("\n")
		default:
			keyColumn = column
			entries = append(entries, c.property(section, isINI))
		}
	}
	return c.Finish(c.Group(fact.Map, span(0, c.at), entries...))
}

// sectionLimit bounds a section's name, which each of its keys repeats.
var sectionLimit = budget.Limit{Max: 200, What: "bytes in the name of a section"}

func (c *cursor) property(section string, isINI bool) fact.ID {
	ends := "=:" + space
	if isINI {
		ends = "=:\n"
	}
	start := c.at
	for c.until(ends); c.byteAt(c.at-1) == '\\' && c.more() && c.peek() != '\n'; c.until(ends) {
		c.at++
	}
	key := c.trimmed(span(start, c.at))
	c.skip(blank)
	isEntry := (c.take("=") || c.take(":") || !isINI) && key.Start < key.End
	if !isEntry || !sectionLimit.AllowsAt(c.Builder, len(section), start) {
		c.until("\n")
		return 0
	}
	return c.entry(c.Word(key, section+strings.ReplaceAll(c.spelled(key), `\`, "")), c.continuedLine())
}

// continuedLine reads the rest of a line, and the next ones while it ends in a backslash.
func (c *cursor) continuedLine() fact.ID {
	c.skip(blank)
	start := c.at
	var pieces []fact.ID
	for {
		line := c.trimmed(c.until("\n"))
		text := c.spelled(line)
		if backslashes := len(text) - len(strings.TrimRight(text, `\`)); backslashes%2 == 0 || !c.take("\n") {
			return c.Text(span(start, line.End), append(pieces, c.literal(line))...)
		}
		pieces = append(pieces, c.literal(span(line.Start, line.End-1)))
	}
}
