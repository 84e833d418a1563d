// Package cite ties a claim to a line of the repository, in a form that can be checked later.
package cite

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/scout/page"
)

// Repo is the label of evidence that stands in the repository.
const Repo = "repo"

// Evidence says that Quote stands on a line of a file.
type Evidence struct {
	Label string `json:"label"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Quote string `json:"quote"`
}

// maxQuote keeps a quote to what is needed to find the line again.
const maxQuote = 60

// Line cites a line whose secrets are masked, quoting the part around focus. It returns nothing for a blank line.
// The quote holds neither a mask nor a character that Markdown would need escaped, so it stands on the line as it is.
func Line(file string, line int, text, focus string) []Evidence {
	best, lower := "", strings.ToLower(focus)
	holds := func(piece string) bool { return strings.Contains(strings.ToLower(piece), lower) }
	for _, piece := range pieces(text) {
		if holds(piece) && !holds(best) || holds(piece) == holds(best) && len(piece) > len(best) {
			best = piece
		}
	}
	if best = shorten(best, focus); best == "" {
		return nil
	}
	return []Evidence{{Repo, file, line, best}}
}

func pieces(text string) []string {
	var all []string
	start := 0
	for i := range text {
		if page.Breaks(text[i:]) || strings.HasPrefix(text[i:], "***") {
			_, size := utf8.DecodeRuneInString(text[i:])
			all, start = append(all, strings.Trim(text[start:i], " *")), i+size
		}
	}
	return append(all, strings.Trim(text[start:], " *"))
}

// shorten cuts text to maxQuote bytes around focus, between words where it can.
func shorten(text, focus string) string {
	if len(text) <= maxQuote {
		return strings.TrimSpace(strings.TrimRight(text, " {"))
	}
	at, start := max(strings.Index(text, focus), 0), 0
	if at+len(focus) > maxQuote {
		start = min(at, at+len(focus)+maxQuote/4-maxQuote)
		start += strings.IndexAny(text[start:at], " .(,") + 1
	}
	end := min(start+maxQuote, len(text))
	if gap := strings.LastIndexAny(text[:end], " (,"); end < len(text) && gap >= at+len(focus) && gap > start {
		end = gap
	}
	return strings.TrimSpace(strings.ToValidUTF8(text[start:end], ""))
}

// Markdown writes evidence as two code spans each: `file:line` `quote`.
func Markdown(evidence ...Evidence) string {
	var parts []string
	for _, e := range evidence {
		parts = append(parts, page.Code(fmt.Sprintf("%s:%d", e.File, e.Line))+" "+page.Code(e.Quote))
	}
	return strings.Join(parts, "; ")
}

var citation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`([^`\n]+):([0-9]+)` `([^`\n]*)`") })

// Find returns the evidence that Markdown wrote into a text.
func Find(text string) []Evidence {
	var all []Evidence
	for _, match := range citation().FindAllStringSubmatch(text, -1) {
		file := match[1]
		if strings.Contains(file, "&#") {
			file = html.UnescapeString(file)
		}
		line, _ := strconv.Atoi(match[2])
		all = append(all, Evidence{Repo, file, line, match[3]})
	}
	return all
}
