package ruby

import (
	"errors"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// heredoc joins a <<TAG to its text, which the grammar leaves wherever the line ends.
type heredoc struct {
	start int
	body  syntax.Node
}

func pairHeredocs(tree *syntax.Tree) []heredoc {
	if !strings.Contains(tree.Source, "<<") {
		return nil
	}
	var heredocs []heredoc
	var waiting []int
	for n := range tree.All() {
		switch n.Kind() {
		case "heredoc_beginning":
			waiting = append(waiting, len(heredocs))
			heredocs = append(heredocs, heredoc{start: n.Start()})
		case "heredoc_body":
			if len(waiting) > 0 {
				heredocs[waiting[0]].body, waiting = n, waiting[1:]
			}
		}
	}
	return heredocs
}

// heredocsBefore counts the heredocs that open before an offset.
func (r *reader) heredocsBefore(offset int) int {
	i, _ := slices.BinarySearchFunc(r.heredocs, offset, func(h heredoc, at int) int { return h.start - at })
	return i
}

// span returns where n stands, with the text of the heredocs that it opens.
func (r *reader) span(n syntax.Node) fact.Span {
	span := n.Span()
	if i := r.heredocsBefore(span.End) - 1; i >= 0 && r.heredocs[i].start >= span.Start {
		span.End = max(span.End, r.heredocs[i].body.End())
	}
	return span
}

func (r *reader) heredoc(opening syntax.Node) fact.ID {
	body := r.heredocs[r.heredocsBefore(opening.Start())].body
	if !body.OK() {
		return r.Node(fact.Literal, opening.Span())
	}
	source, content := r.File.Source, body.Span()
	if closing := body.Find("heredoc_end"); closing.OK() {
		content.End = max(content.Start, strings.LastIndexByte(source[:closing.Start()], '\n')+1)
	}
	content.Start += strings.IndexByte(source[content.Start:content.End], '\n') + 1
	escapes := doubleQuoted
	if strings.HasSuffix(opening.Text(), "'") {
		escapes = lower.Escapes{}
	}
	indent := 0
	if strings.HasPrefix(opening.Text(), "<<~") {
		indent = leastIndent(source[content.Start:content.End])
	}
	return r.Text(content, r.template(body, content, func(span fact.Span) []fact.ID {
		return lower.Dedented(r.Builder, source, span, indent, escapes)
	})...)
}

func leastIndent(text string) int {
	least := len(text)
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			least = min(least, len(line)-len(strings.TrimLeft(line, " \t")))
		}
	}
	return least
}

// The grammar's scanner keeps a tag's length in one byte, and all open tags in 1,024; past either it aborts.
const (
	maxTag      = 255
	maxOpenTags = 700
	tagOverhead = 4
)

var (
	errLongTag     = errors.New("a heredoc's tag is longer than 255 bytes")
	errManyHeredoc = errors.New("the tags of the heredocs that are open at once take more than 700 bytes")
)

// withSafeHeredocs returns the text to parse, or the reason why parsing it could end the process.
func withSafeHeredocs(source string) (string, error) {
	if !strings.Contains(source, "<<") {
		return source, nil
	}
	text := []byte(source)
	open, size, start := map[string]int{}, 0, 0
	for line := range strings.Lines(source) {
		if tag := strings.TrimSpace(line); open[tag] > 0 {
			open[tag]--
			size -= len(tag) + tagOverhead
		}
		for at := 0; strings.Contains(line[at:], "<<"); {
			at += strings.Index(line[at:], "<<") + 1
			switch tag := heredocTag(source[start+at+1:]); {
			case len(tag) > maxTag && !strings.ContainsAny(tag, " \n"):
				return "", errLongTag
			case len(tag) > maxTag:
				// The string '<<' is no heredoc, but the scanner may try it as one after a syntax error.
				text[start+at] = ' '
			case tag != "" && !strings.Contains(tag, "\n"):
				open[tag]++
				size += len(tag) + tagOverhead
			}
			if size > maxOpenTags {
				return "", errManyHeredoc
			}
		}
		start += len(line)
	}
	return string(text), nil
}

// heredocTag returns the tag that the scanner would read after "<<", cut a little past maxTag.
func heredocTag(rest string) string {
	if strings.HasPrefix(rest, "~") || strings.HasPrefix(rest, "-") {
		rest = rest[1:]
	}
	rest = rest[:min(len(rest), maxTag+2)]
	if rest != "" && strings.IndexByte("'\"`", rest[0]) >= 0 {
		tag, _, _ := strings.Cut(rest[1:], rest[:1])
		return tag
	}
	end := 0
	for end < len(rest) && lex.IsWordByte(rest[end]) {
		end++
	}
	return rest[:end]
}
