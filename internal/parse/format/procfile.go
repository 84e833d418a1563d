package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Procfile reads a Map from each process to a Map with its "command", and as "env" the assignments before that.
func Procfile(file *fact.File) error {
	c := newCursor(file)
	var processes []fact.ID
	for c.skip(space); c.more(); c.skip(space) {
		if c.peek() == '#' {
			c.comment("\n")
			continue
		}
		name := c.trimmed(c.until(":\n"))
		if !c.take(":") {
			file.Partial = true
			continue
		}
		start := c.at
		variables := c.leadingAssignments()
		assigned, command := span(start, c.at), c.trimmed(c.until("\n"))
		process := c.Group(fact.Map, span(start, c.at),
			c.entry(c.Word(span(start, start), "env"), c.Group(fact.Map, assigned, variables...)),
			c.entry(c.Word(span(command.Start, command.Start), "command"), c.literal(command)))
		processes = append(processes, c.entry(c.word(name), process))
	}
	return c.Finish(c.Group(fact.Map, span(0, len(c.text)), processes...))
}

func (c *cursor) leadingAssignments() (pairs []fact.ID) {
	for {
		c.skip(blank)
		start := c.at
		switch key := c.name(); {
		case c.spelled(key) == "env" && strings.HasPrefix(c.text[c.at:], " "):
		case key.Start < key.End && c.take("="):
			pairs = append(pairs, c.entry(c.word(key), c.shellWord()))
		default:
			c.at = start
			return pairs
		}
	}
}
