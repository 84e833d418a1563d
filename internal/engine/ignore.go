package engine

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
)

const ignoreMark = "shadowscan:ignore"

// ignoreComment is a comment that silences the findings of some rules on its line and the next.
type ignoreComment struct {
	at   fact.Place
	line int
	// words holds the rules that it names, among the words of its reason.
	words []string
	// isQuoted is set on a mark in a string or in the middle of a sentence, which may only speak of such comments.
	isQuoted bool
}

// ignoreComments holds the comments of each file that has any.
type ignoreComments map[*fact.File][]ignoreComment

func findIgnores(program *resolve.Program) ignoreComments {
	all := ignoreComments{}
	for i, comments := range resolve.EachFile(program, pass.New("ignore comments"), ignoresIn) {
		if comments != nil {
			all[program.Files[i]] = comments
		}
	}
	return all
}

func ignoresIn(_ *resolve.Evaluator, file *fact.File) (comments []ignoreComment) {
	for from := 0; ; {
		found := strings.Index(file.Source[from:], ignoreMark)
		if found < 0 {
			return comments
		}
		at := fact.Place{File: file, Offset: from + found}
		span := file.LineSpan(at.Line())
		from = max(span.End, at.Offset+len(ignoreMark))
		before, after := file.Source[span.Start:at.Offset], file.Source[at.Offset+len(ignoreMark):from]
		// A comment may also be one of the SQL in a string.
		if file.Language.IsCode() && !file.InComment(at.Offset) && !strings.Contains(before, "-- ") {
			continue
		}
		words := strings.FieldsFunc(after, func(r rune) bool { return r != '-' && r != '_' && (r < 'a' || r > 'z') })
		opener := strings.TrimRight(before, " \t")
		comments = append(comments, ignoreComment{
			at: at, line: at.Line(), isQuoted: opener != "" && !strings.ContainsAny(opener[len(opener)-1:], "#/*-;"),
			words: slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "-") == "" }),
		})
	}
}

// silencing returns the comments that silence a finding: those on its first or last line, or the line above. A
// statement's text may start below its call, so the line above that call counts too.
func (c ignoreComments) silencing(f rule.Finding) (silencing []ignoreComment) {
	file := f.At.File
	if c[file] == nil {
		return nil
	}
	lines := []int{f.At.Line() - 1, f.At.Line(), file.Line(max(f.End, f.At.Offset))}
	holders := []fact.Kind{fact.Literal, fact.Text, fact.Call}
	for n := f.At.Node(); slices.Contains(holders, n.Kind()); n = n.Parent() {
		start := file.Line(n.Span().Start)
		lines = append(lines, start-1, start)
		if n.Kind() == fact.Call {
			break
		}
	}
	for _, comment := range c[file] {
		if slices.Contains(lines, comment.line) && slices.Contains(comment.words, f.Rule) {
			silencing = append(silencing, comment)
		}
	}
	return silencing
}

// unused returns a finding for each comment that silences none of a scan's findings, in no fixed order.
func (c ignoreComments) unused(findings []rule.Finding) (unused []rule.Finding) {
	silenced := map[fact.Place][]string{}
	for _, f := range findings {
		for _, comment := range c.silencing(f) {
			silenced[comment.at] = append(silenced[comment.at], f.Rule)
		}
	}
	for _, comments := range c {
		for _, comment := range comments {
			if !comment.isQuoted && resource.IsLive(comment.at) {
				unused = append(unused, rule.CheckIgnore(comment.at, comment.words, silenced[comment.at])...)
			}
		}
	}
	return unused
}

// Ignores tells whether a line of a file has an ignore comment that names a rule.
func (r *Result) Ignores(path string, line int, id string) bool {
	return slices.ContainsFunc(r.ignores[r.Scan.FileAt(path)], func(comment ignoreComment) bool {
		return comment.line == line && slices.Contains(comment.words, id)
	})
}
