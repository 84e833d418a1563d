package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// triggerWords holds what a search of the source text would take for code.
const triggerWords = `unless else not throw raise exit continue enum interface public private transient set; get() ` +
	`default version Migration migration VIRTUAL JOINED alias_generator camel SnakeCase Serialize ForeignKey ` +
	`ToTable( globals() == null ... += &query .update( with users as (`

// withComments ends each line of code with a comment of trigger words, so that line numbers stay as they are.
func withComments(files []txtar.File) (commented []txtar.File, changed bool) {
	commented = slices.Clone(files)
	for i, file := range files {
		text := addComments(strings.TrimPrefix(file.Name, "+"), string(file.Data))
		commented[i].Data, changed = []byte(text), changed || text != string(file.Data)
	}
	return commented, changed
}

func addComments(name, text string) string {
	read := func(text string) *fact.File {
		file, _ := source.Read(walk.Entry{Path: name}, []byte(text))
		return file
	}
	plain := read(text)
	// What a comment does to broken code is up to the parser's recovery, and a notebook's lines are JSON.
	if strings.HasSuffix(name, ".ipynb") {
		return text
	}
	if plain == nil || plain.Language.Traits().Comment == "" || plain.Partial || len(plain.Source) != len(text) {
		return text
	}
	comment := " " + plain.Language.Traits().Comment + " " + triggerWords
	insert := func(ends []int) string {
		var out strings.Builder
		at := 0
		for _, end := range ends {
			out.WriteString(text[at:end] + comment)
			at = end
		}
		return out.String() + text[at:]
	}
	areComments := func(ends []int) bool {
		file := read(insert(ends))
		for i, end := range ends {
			if file == nil || file.Partial || !file.InComment(end+i*len(comment)+1) {
				return false
			}
		}
		return true
	}
	ends := openLineEnds(plain)
	if !areComments(ends) {
		// Some lines take no comment, such as the end of a heredoc or the page around a script.
		ends = slices.DeleteFunc(ends, func(end int) bool { return !areComments([]int{end}) })
	}
	return insert(ends)
}

// openLineEnds returns the offsets of the line ends that are not known to lie in a string or a comment.
func openLineEnds(file *fact.File) []int {
	var ends []int
	for line := 1; line < file.Line(len(file.Source)); line++ {
		span := file.LineSpan(line)
		holder := fact.Place{File: file, Offset: span.End}.Node()
		isTaken := span.End > 0 && (file.InComment(span.End-1) || file.Source[span.End-1] == '\\')
		if !isTaken && holder.Kind() != fact.Literal && !holder.Has(fact.Markup) {
			ends = append(ends, span.End)
		}
	}
	return ends
}

// mustEqual checks that the result for the commented files is the same. Quotes differ, and so may similarity, which
// reads comments on purpose.
func (r caseResult) mustEqual(commented caseResult) {
	before, after := r.summary(), commented.summary()
	for _, line := range slices.Sorted(maps.Keys(before)) {
		if after[line] < before[line] {
			r.t.Errorf("with comments put in, this is lost: %s", line)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(after)) {
		if after[line] > before[line] {
			r.t.Errorf("with comments put in, this is gained: %s", line)
		}
	}
}

// summary counts the entries of a result, each written as one line.
func (r caseResult) summary() map[string]int {
	lines := map[string]int{}
	for list, entries := range map[string][]caseEntry{
		"site": r.Sites, "finding": r.Findings, "dependent": r.Dependents, "unresolved": r.Unresolved,
		"skipped": r.Skipped,
	} {
		for _, entry := range entries {
			entry.Similarity = ""
			lines[fmt.Sprintf("%s %+v", list, entry)]++
		}
	}
	for table, columns := range r.Schema {
		lines[fmt.Sprint("schema ", table, columns)]++
	}
	return lines
}

func TestCommentsGoOnCodeAndNotInStrings(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.py", "a = 1\nb = '''x\ny'''\n", "a = 1 # !\nb = '''x\ny''' # !\n"},
		{"a.go", "package a\n\nvar b = `x\ny`\n", "package a // !\n // !\nvar b = `x\ny` // !\n"},
		{"a.rb", "f\na = <<~X\n  y\nX\n", "f # !\na = <<~X # !\n  y\nX\n"},
		{"a.jsx", "f()\na = <p>\ntext</p>\n", "f() // !\na = <p>\ntext</p> // !\n"},
		{"a.yaml", "a: 1\n", "a: 1\n"},
	} {
		if got := strings.ReplaceAll(addComments(c.name, c.text), triggerWords, "!"); got != c.want {
			t.Errorf("%s became %q, want %q", c.name, got, c.want)
		}
	}
}
