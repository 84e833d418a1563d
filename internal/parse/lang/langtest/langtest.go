// Package langtest holds the checks that every language front end must pass.
package langtest

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Reader is a front end, with the path of the file that it is given.
type Reader struct {
	Path string
	Read func(*fact.File) error
}

// Row is a piece of source, and its statements as fact.Node.String writes them.
type Row struct{ Source, Want string }

// File reads source, which must be within the limits.
func (r Reader) File(t *testing.T, source string) *fact.File {
	t.Helper()
	file := &fact.File{Path: r.Path, Source: source}
	if err := r.Read(file); err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return file
}

// Table checks the tree of each row.
func (r Reader) Table(t *testing.T, rows []Row) {
	t.Helper()
	for _, row := range rows {
		var statements []string
		for n := range r.File(t, row.Source).Root().Children() {
			statements = append(statements, n.String())
		}
		if got := strings.Join(statements, " "); got != row.Want {
			t.Errorf("%s\n got: %s\nwant: %s", row.Source, got, row.Want)
		}
	}
}

// Positions checks that some node holds each word in its name, at the offset where source first spells that word.
func (r Reader) Positions(t *testing.T, source string, words ...string) {
	t.Helper()
	file := r.File(t, source)
	for _, word := range words {
		found := false
		for id := range file.Len() {
			n := file.Node(id)
			at := strings.Index(n.Name(), word)
			found = found || at >= 0 && n.At().Offset+at == strings.Index(source, word)
		}
		if !found {
			t.Errorf("no node has %q at its place", word)
		}
	}
}

// Fuzz checks that no input crashes the front end, or gives a span outside the file.
func (r Reader) Fuzz(f *testing.F, rows []Row) {
	for _, row := range rows {
		f.Add(row.Source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file := &fact.File{Path: r.Path, Source: source}
		if r.Read(file) != nil {
			return
		}
		spans := file.Comments
		for id := range file.Len() {
			spans = append(spans, file.Node(id).Span())
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(source) {
				t.Fatalf("span %v lies outside %q", span, source)
			}
		}
	})
}
