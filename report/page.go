package report

import (
	"bufio"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// The size of the short text. Only messages and paths, which must stay whole, may be wider.
const (
	pageLines = 80
	pageWidth = 120
)

// section is a part of the text that can show fewer items than it has.
type section struct {
	total int
	// least is how many items are shown whatever that costs, and step how many more at each of its turns.
	least, step int
	// lines renders the first n items.
	lines func(n int) []string
	// ifCut marks a note that is left out of a page on which all is shown.
	ifCut bool
	// isHint marks what to type next on a command line.
	isHint bool
}

func fixed(lines ...string) section {
	return section{lines: func(int) []string { return lines }}
}

// writePage writes sections with a blank line between them.
func writePage(w *bufio.Writer, sections []section, o Options) error {
	blocks, cut := fit(sections, o)
	var texts []string
	for i, block := range blocks {
		switch s := sections[i]; {
		case len(block) == 0, s.ifCut && !cut:
		case s.ifCut && o.Compact:
			texts = append(texts, "A higher limit shows more rows.\n")
		case !s.isHint || !o.Compact:
			texts = append(texts, strings.Join(block, "\n")+"\n")
		}
	}
	text := strings.Join(texts, "\n")
	if o.Compact {
		text = padding().ReplaceAllString(text, "$1  ")
	}
	_, err := w.WriteString(plain.Log(text))
	return err
}

var padding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\S)   +`) })

// fit returns each section's lines, and whether any lacks items. Unless the options set their sizes, sections
// take turns to grow until the page is full.
func fit(sections []section, o Options) (blocks [][]string, cut bool) {
	shown, blocks := make([]int, len(sections)), make([][]string, len(sections))
	used := -1
	for i, s := range sections {
		if shown[i] = min(s.least, s.total); o.All {
			shown[i] = s.total
		} else if o.Limit > 0 {
			shown[i] = min(s.total, o.Limit)
		}
		if s.lines != nil {
			blocks[i] = s.lines(shown[i])
		}
		if len(blocks[i]) > 0 {
			used += len(blocks[i]) + 1
		}
	}
	for grew := o.Limit <= 0; grew; {
		grew = false
		for i, s := range sections {
			for range min(s.step, s.total-shown[i]) {
				longer := s.lines(shown[i] + 1)
				if extra := len(longer) - len(blocks[i]); used+extra <= pageLines {
					shown[i], blocks[i], used, grew = shown[i]+1, longer, used+extra, true
				}
			}
		}
	}
	return blocks, !slices.Equal(shown, rowsOf(sections, func(s section) int { return s.total }))
}

// cutNote tells how to see what a page leaves out.
func (p pen) cutNote() section {
	note := fixed(p.write(dim, "--all prints every row; -o map.html draws them as a map."))
	note.ifCut = true
	return note
}

// style is the parameter of a terminal's colour sequence.
type style string

const (
	bold style = "1"
	dim  style = "2"
	cyan style = "36"
)

var riskStyles = map[Risk]style{High: "1;31", Medium: "33", Low: dim}

// pen turns text into what is safe to print. All text passes through it exactly once.
type pen struct{ color bool }

func (p pen) write(s style, text string) string {
	text = plain.Line(text)
	if !p.color || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// title heads a section that shows n of its items.
func (p pen) title(text string, n, total int) string {
	if n < total {
		return p.write(bold, text) + fmt.Sprintf(" (%s of %s)", number(n), number(total))
	}
	return p.write(bold, text) + fmt.Sprintf(" (%s)", number(total))
}

type cell struct {
	style style
	text  string
}

// table lines up cells in indented columns. One very long cell sticks out and does not widen the rest.
func (p pen) table(rows [][]cell) []string {
	const widestColumn = 88
	widths := map[int]int{}
	for _, row := range rows {
		for i, c := range row {
			if n := width(plain.Line(c.text)); n <= widestColumn {
				widths[i] = max(widths[i], n)
			}
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		var line strings.Builder
		for j, c := range row {
			padding := strings.Repeat(" ", max(widths[j]-width(plain.Line(c.text)), 0))
			line.WriteString("  " + p.write(c.style, c.text) + padding)
		}
		lines[i] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

func header(names ...string) []cell {
	cells := make([]cell, len(names))
	for i, name := range names {
		cells[i] = cell{dim, name}
	}
	return cells
}

// list is a titled table with a row for each item. It is left out when there is none.
func list[T any](p pen, title string, items []T, step int, row func(T) []cell) section {
	if len(items) == 0 {
		return section{}
	}
	return section{total: len(items), least: 1, step: step, lines: func(n int) []string {
		return append([]string{p.title(title, n, len(items))}, p.table(rowsOf(items[:n], row))...)
	}}
}

func rowsOf[T, Row any](items []T, row func(T) Row) []Row {
	rows := make([]Row, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return rows
}

// quoteBeside clips a quote to the room that the cells before it leave on the line.
func quoteBeside(quote string, before ...string) string {
	return clip(strings.TrimSpace(quote), max(pageWidth-width(strings.Join(before, "  "))-4, 48))
}
