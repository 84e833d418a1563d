package fact

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Span is a range of byte offsets in a file's Source.
type Span struct{ Start, End int }

// File is what one file says. It is read-only once built.
type File struct {
	// Path is relative to the root, with "/".
	Path     string
	Language Language
	// Source is the text as UTF-8, without a byte order mark, and with each byte of a secret replaced by "*".
	Source string
	// Package is the package or namespace that the file declares, its parts joined by ".".
	Package string
	// Comments holds comments and docstrings, in order.
	Comments []Span
	// Secrets holds what was masked in Source.
	Secrets         []Secret
	Test, Generated bool
	// Partial is set when some of the file did not parse.
	Partial bool

	records []record
	// kinds holds the kind of each record. Most passes look for one kind, and need read no more than this.
	kinds []byte
	// traits is that of Language, in a file with a tree.
	traits *Traits
	// extra holds the names that do not stand in Source.
	extra string

	linesOnce sync.Once
	lines     []int32
}

// Find returns the file that has a path, in a list that is sorted by path, or nil.
func Find(files []*File, path string) *File {
	byPath := func(file *File, path string) int { return strings.Compare(file.Path, path) }
	if i, found := slices.BinarySearchFunc(files, path, byPath); found {
		return files[i]
	}
	return nil
}

// Secret is a credential that was masked.
type Secret struct {
	Span
	// What describes it for a message: "password", "AWS access key".
	What string
	// Host is the host that a password in a URL or connection string is for.
	Host string
	// Name is the name that the secret is given, if it has one.
	Name string
	// Value is the secret itself, for comparisons. It must reach neither the output nor the cache.
	Value string
	// Random is set when the value is too unlike words to recur by chance.
	Random bool
	// Edition is that of the rules that found it. See literal.Secret.
	Edition int
}

// Root returns the file's top node, or the zero Node if it has no tree.
func (f *File) Root() Node {
	if len(f.records) == 0 {
		return Node{}
	}
	return f.Node(0)
}

// setRecords gives the file its tree.
func (f *File) setRecords(records []record) {
	f.records, f.kinds, f.traits = records, make([]byte, len(records)), f.Language.Traits()
	for id := range records {
		r := &records[id]
		r.file, f.kinds[id] = f, byte(r.kind)
		if r.parent >= 0 {
			records[r.parent].roles |= 1 << r.role
		}
		if r.role == Callee && strings.Contains(Node{r}.Name(), ".") {
			r.flags |= dotted
		}
	}
}

// Len returns the number of nodes.
func (f *File) Len() int { return len(f.records) }

// Node returns the node with the given ID.
func (f *File) Node(id int) Node { return Node{&f.records[id]} }

// InComment tells whether an offset lies in a comment or docstring.
func (f *File) InComment(offset int) bool {
	i, _ := slices.BinarySearchFunc(f.Comments, offset, func(s Span, at int) int { return s.End - 1 - at })
	return i < len(f.Comments) && f.Comments[i].Start <= offset
}

// Line returns the line of an offset, from 1.
func (f *File) Line(offset int) int {
	i, found := slices.BinarySearch(f.lineStarts(), int32(offset))
	if found {
		return i + 1
	}
	return max(i, 1)
}

// Position returns the line and column of an offset, from 1. Columns count characters.
func (f *File) Position(offset int) (line, column int) {
	offset = min(max(offset, 0), len(f.Source))
	line = f.Line(offset)
	return line, utf8.RuneCountInString(f.Source[f.lineStarts()[line-1]:offset]) + 1
}

// LineSpan returns where a line stands, without its line end.
func (f *File) LineSpan(line int) Span {
	starts := f.lineStarts()
	if line < 1 || line > len(starts) {
		return Span{}
	}
	start, end := int(starts[line-1]), len(f.Source)
	if line < len(starts) {
		end = int(starts[line]) - 1
	}
	return Span{start, start + len(strings.TrimSuffix(f.Source[start:end], "\r"))}
}

func (f *File) lineStarts() []int32 {
	f.linesOnce.Do(func() {
		f.lines = make([]int32, 1, strings.Count(f.Source, "\n")+1)
		for at := 0; ; {
			next := strings.IndexByte(f.Source[at:], '\n')
			if next < 0 {
				return
			}
			at += next + 1
			f.lines = append(f.lines, int32(at))
		}
	})
	return f.lines
}

// Place is an offset in a file.
type Place struct {
	File   *File
	Offset int
}

// Line returns the line of the place, from 1.
func (p Place) Line() int { return p.File.Line(p.Offset) }

// Compare orders places by path, then offset.
func (p Place) Compare(other Place) int {
	if p.File != other.File {
		return strings.Compare(p.File.Path, other.File.Path)
	}
	return p.Offset - other.Offset
}

// Plus returns the place n bytes further on.
func (p Place) Plus(n int) Place { return Place{p.File, p.Offset + n} }

// Node returns the innermost node whose span holds the place.
func (p Place) Node() Node {
	n := p.File.Root()
	for kid := n; kid.OK(); kid = n.childAt(p.Offset) {
		n = kid
	}
	return n
}

// wide is the number of nodes below one from which its children are searched rather than walked.
const wide = 512

func (n Node) childAt(offset int) Node {
	holds := func(kid Node) bool { return int(kid.record().start) <= offset && offset < int(kid.record().end) }
	if below := n.below(); len(below) >= wide {
		// Nodes stand nearly in source order, so the last that starts before the offset is nearly always in the right
		// child.
		after := sort.Search(len(below), func(i int) bool { return int(below[i].start) > offset })
		kid := Node{&below[max(after-1, 0)]}
		for kid.Parent() != n {
			kid = kid.Parent()
		}
		if holds(kid) {
			return kid
		}
		// Data stands wholly in source order, so the offset lies between two entries.
		if l := n.File().Language; (l == JSON || l == YAML || l == Translations) && int(kid.record().end) <= offset {
			return Node{}
		}
	}
	for kid := range n.Children() {
		if holds(kid) {
			return kid
		}
	}
	return Node{}
}
