package similar

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/vector"
)

// document is a function, a class without its methods, or what is left of a file. So each byte is in one document,
// and a model reads like its fields, however many methods it has.
type document struct {
	file *fact.File
	// definition is the zero Node for the rest of a file.
	definition fact.Node
	span       fact.Span
}

// documentsOf returns the documents of a file in order of their start, the file's own first.
func documentsOf(file *fact.File) []document {
	documents := []document{{file: file, span: fact.Span{End: len(file.Source)}}}
	var visit func(holder fact.Node)
	visit = func(holder fact.Node) {
		for n := range holder.Kids(fact.Body) {
			if isDocument(n) {
				documents = append(documents, document{file, n, withComment(n)})
			}
			if n.Kind() == fact.Class || n.Kind() == fact.Block {
				visit(n)
			}
		}
	}
	visit(file.Root())
	slices.SortStableFunc(documents[1:], func(a, b document) int {
		return cmp.Or(a.span.Start-b.span.Start, b.span.End-a.span.End)
	})
	return documents
}

func isDocument(n fact.Node) bool {
	switch n.Kind() {
	case fact.Func, fact.Class:
		return n.Name() != ""
	case fact.Var:
		// const load = () => ..., and const users = pgTable("users", {...}), which is a class in all but name.
		value := n.Kid(fact.Value)
		return n.Definition() == n && (value.Kind() == fact.Func || strings.Count(value.Code(), "\n") > 2)
	}
	return false
}

// withComment widens a definition's span to the comments just above it, which often say best what it does.
func withComment(n fact.Node) fact.Span {
	file, span := n.File(), n.Span()
	i, _ := slices.BinarySearchFunc(file.Comments, span.Start, func(s fact.Span, at int) int { return s.Start - at })
	for i--; i >= 0 && file.Comments[i].End <= span.Start; i-- {
		comment := file.Comments[i]
		gap := file.Source[comment.End:span.Start]
		if len(gap) > maxGap || strings.Count(gap, "\n") > 1 || !startsLine(file.Source, comment.Start) {
			break
		}
		span.Start = comment.Start
	}
	return span
}

// maxGap is room for an indent and "export default async" between a comment and its definition.
const maxGap = 40

func startsLine(source string, at int) bool {
	before := strings.TrimRight(source[:at], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// texts returns the words of one file's documents.
func texts(documents []document) []vector.Document {
	file := documents[0].file
	pieces := make([][]string, len(documents))
	open, at := []int{0}, 0
	advance := func(to int) {
		if inner := open[len(open)-1]; to > at {
			pieces[inner], at = append(pieces[inner], file.Source[at:to]), to
		}
	}
	closeBefore := func(offset int) {
		for len(open) > 1 && documents[open[len(open)-1]].span.End <= offset {
			advance(documents[open[len(open)-1]].span.End)
			open = open[:len(open)-1]
		}
	}
	for i := 1; i < len(documents); i++ {
		closeBefore(documents[i].span.Start)
		advance(documents[i].span.Start)
		open = append(open, i)
	}
	closeBefore(len(file.Source))
	advance(len(file.Source))

	stem := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	about := path.Base(path.Dir(file.Path)) + " " + stem
	out := make([]vector.Document, len(documents))
	for i, d := range documents {
		switch {
		case d.definition.Has(fact.New), i == 0 && len(documents) > 1 && hasStatements(file):
			// A constructor only repeats the name of its class.
			out[i].Text = strings.Join(append(pieces[i], about), " ")
		case i > 0:
			text := strings.Join(append(pieces[i], about, d.definition.Qualified()), " ")
			out[i] = vector.Document{Name: d.definition.Name(), Text: text}
		case len(documents) == 1:
			out[i] = vector.Document{Name: stem, Text: file.Source}
		}
	}
	return out
}

// hasStatements tells whether a file does anything outside its definitions. Imports and a licence do not count.
func hasStatements(file *fact.File) bool {
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() != fact.Import && !isDocument(n) && !n.Has(fact.Synthetic) {
			return true
		}
	}
	return false
}
