package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Dockerfile reads one Call an instruction, named in upper case. ENV and ARG take Pairs, where an ARG without a
// default has no Value. The others take their whole text, with any heredoc, as one argument.
func Dockerfile(file *fact.File) error {
	c := newCursor(file)
	var calls []fact.ID
	for c.skip(space); c.more(); c.skip(space) {
		if c.peek() == '#' {
			c.comment("\n")
			continue
		}
		head := c.until(space)
		name := strings.ToUpper(c.spelled(head))
		var args []fact.ID
		switch name {
		case "ONBUILD":
			continue
		case "ENV", "ARG":
			args = c.assignments(name == "ENV")
		default:
			args = append(args, c.command())
		}
		calls = append(calls, c.Call(span(head.Start, c.at), c.Leaf(fact.Name, head, name), args...))
	}
	return c.Finish(calls...)
}

// nextLine passes a continuation mark, with the empty lines and comments after it.
func (c *cursor) nextLine() bool {
	if c.peek() != '\\' && c.peek() != '`' {
		return false
	}
	if rest := strings.TrimLeft(c.text[c.at+1:], blank); rest != "" && rest[0] != '\n' {
		return false
	}
	c.at++
	for c.skip(space); c.peek() == '#'; c.skip(space) {
		c.comment("\n")
	}
	return true
}

func (c *cursor) assignments(isEnv bool) []fact.ID {
	var pairs []fact.ID
	for c.skip(blank); c.more() && c.peek() != '\n'; c.skip(blank) {
		if c.nextLine() {
			continue
		}
		key := c.until("=" + space)
		var value fact.ID
		switch {
		case c.take("="):
			value = c.shellWord()
		case isEnv && len(pairs) == 0:
			value = c.command()
		}
		if isLetter(c.byteAt(key.Start)) {
			pairs = append(pairs, c.entry(c.word(key), value))
		}
	}
	return pairs
}

func (c *cursor) shellWord() fact.ID {
	start := c.at
	if quote := c.peek(); quote == '"' || quote == '\'' {
		if end := closingQuote(c.text, start, len(c.text), true); end >= 0 {
			c.at = end + 1
			return c.quoted(span(start, c.at), span(start+1, end), backslashes)
		}
	}
	for c.until(space + `\`); c.peek() == '\\' && c.at+2 <= len(c.text); c.until(space + `\`) {
		if next := c.byteAt(c.at + 1); next == '\n' || next == '\r' {
			break
		}
		c.at += 2
	}
	return c.literal(span(start, c.at))
}

func (c *cursor) command() fact.ID {
	c.skip(blank)
	start := c.at
	var pieces []fact.ID
	for {
		line := c.trimmed(c.until("\n"))
		if line.Start < line.End && c.text[line.End-1] == '\\' {
			pieces = append(pieces, c.literal(span(line.Start, line.End-1)))
			c.at = line.End - 1
			c.nextLine()
			continue
		}
		if _, tag, ok := strings.Cut(c.spelled(line), "<<"); ok {
			tag = strings.TrimLeft(tag, `-"'`)
			if tag = tag[:strings.IndexAny(tag+" ", ` "'`)]; tag != "" && isLetter(tag[0]) {
				c.pass("\n" + tag)
				line.End = c.at
			}
		}
		return c.Text(span(start, line.End), append(pieces, c.literal(line))...)
	}
}
