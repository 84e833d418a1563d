package diff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// edit aligns the lines of one file before and after a change. Lines count from 1, and indentation does not count.
type edit struct {
	before, now []string
	// hunks holds the replaced ranges, in order, as offsets into before and now.
	hunks []lcs.Diff
}

// edit returns the alignment of a file of the work tree with the base's file that it came from.
func (c *change) edit(path string) *edit {
	if known := c.edits[path]; known != nil {
		return known
	}
	before, now := c.baseFiles[path], c.headFiles[path]
	for from, to := range c.renamed {
		if before == nil && to == path {
			before = c.baseFiles[from]
		}
	}
	e := &edit{}
	if before != now {
		e.before, e.now = linesOf(before), linesOf(now)
		e.hunks = lcs.DiffLines(e.before, e.now)
	}
	if c.edits == nil {
		c.edits = map[string]*edit{}
	}
	c.edits[path] = e
	return e
}

func linesOf(file *fact.File) (lines []string) {
	if file == nil {
		return nil
	}
	for line := range strings.Lines(file.Source) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

// isChanged tells whether any line differs.
func (e *edit) isChanged() bool { return len(e.hunks) > 0 }

// touches tells whether the change adds, alters or removes anything from the first to the last of some present lines.
func (e *edit) touches(first, last int) bool {
	return slices.ContainsFunc(e.hunks, func(h lcs.Diff) bool { return h.ReplStart < last && first <= h.ReplEnd })
}

// lineNow returns where a line of the base stands now, or 0 if the change altered or removed it.
func (e *edit) lineNow(line int) int {
	shift := 0
	for _, h := range e.hunks {
		switch {
		case line <= h.Start:
			return line + shift
		case line <= h.End:
			return 0
		}
		shift = h.ReplEnd - h.End
	}
	return line + shift
}

// replacement returns the first and last of the present lines that took the place of a line of the base.
// Where nothing did, last is less than first.
func (e *edit) replacement(line int) (first, last int) {
	for _, h := range e.hunks {
		switch {
		case line <= h.Start || line > h.End:
		case h.End-h.Start == h.ReplEnd-h.ReplStart:
			return line - h.Start + h.ReplStart, line - h.Start + h.ReplStart
		default:
			return h.ReplStart + 1, h.ReplEnd
		}
	}
	return 1, 0
}

// added returns the text of the lines that the change adds or alters, from the first to the last of some present lines.
func (e *edit) added(first, last int) (lines []string) {
	for _, h := range e.hunks {
		if from, to := max(h.ReplStart, first-1), min(h.ReplEnd, last); from < to {
			lines = append(lines, e.now[from:to]...)
		}
	}
	return lines
}
