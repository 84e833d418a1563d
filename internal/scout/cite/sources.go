package cite

import (
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/quote"
	"github.com/shadowscan/shadowscan/internal/parse/source"
)

// maxText is the size of the largest lockfiles.
const maxText = 32 << 20

// Sources cites the files of a tree. Of a file that no scan has masked, it quotes only words that the caller already
// knows, or one plain word, so that no secret gets into a report. It is not safe for concurrent use.
type Sources struct {
	tree    fs.FS
	scanned map[string]*fact.File
	raw     map[string]*fact.File
}

// NewSources cites the files of tree, of which a scan has read some.
func NewSources(tree fs.FS, scanned []*fact.File) *Sources {
	s := &Sources{tree: tree, scanned: make(map[string]*fact.File, len(scanned)), raw: map[string]*fact.File{}}
	for _, file := range scanned {
		s.scanned[file.Path] = file
	}
	return s
}

func (s *Sources) file(name string) *fact.File {
	if file := s.scanned[name]; file != nil {
		return file
	}
	if s.raw[name] == nil {
		s.raw[name] = &fact.File{Path: name, Source: s.read(name)}
	}
	return s.raw[name]
}

func (s *Sources) read(name string) string {
	// A link may lead out of the root.
	if info, err := fs.Lstat(s.tree, name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := s.tree.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	data, _ := io.ReadAll(io.LimitReader(f, maxText))
	text, _ := source.Decode(data)
	return text
}

// Text returns a file's text, or "" if there is none. It may hold secrets.
func (s *Sources) Text(name string) string { return s.file(name).Source }

// Unmasked is Text for a parser, to which the mask over a secret may be a syntax error.
func (s *Sources) Unmasked(name string) string { return s.read(name) }

func (s *Sources) line(name string, number int) string {
	file := s.file(name)
	span := file.LineSpan(number)
	return file.Source[span.Start:span.End]
}

// At cites a line, quoting the part around focus.
func (s *Sources) At(name string, line int, focus string) []Evidence {
	if s.scanned[name] == nil {
		return s.Words(name, line, focus)
	}
	file := s.scanned[name]
	written := strings.ToLower(s.line(name, line))
	offset := strings.Index(written, strings.ToLower(focus))
	if focus == "" || offset < 0 {
		offset = len(written)
	}
	text, at := quote.Line(fact.Place{File: file, Offset: file.LineSpan(line).Start + offset})
	// The focus may run on into a value that the quote leaves out.
	if shown, _, _ := strings.Cut(text[at:], quote.Mask); strings.HasPrefix(focus, shown) {
		focus = shown
	}
	return Line(name, line, text, focus)
}

// Node cites the line where a node's name is spelled; of a definition, no more than its head.
func (s *Sources) Node(n fact.Node) []Evidence {
	text, at := quote.Line(n.At())
	defines := n.Kind() == fact.Func || n.Kind() == fact.Class || n.Kind() == fact.Var
	if defines && strings.HasPrefix(text[at:], n.Name()) {
		text = text[:at+len(n.Name())]
	}
	return Line(n.File().Path, n.At().Line(), text, n.Name())
}

// maxGap is the length of what stands between a name and its version: `" Version="`.
const maxGap = 16

// Words cites the last of some words that stands on a line, with the others that stand just before it.
func (s *Sources) Words(name string, line int, words ...string) []Evidence {
	text := s.line(name, line)
	start, end, focus := -1, len(text), ""
	for _, word := range slices.Backward(words) {
		if word == "" || strings.Contains(word, "://") {
			continue
		}
		if at := strings.Index(text, word); start < 0 && at >= 0 {
			start, end, focus = at, at+len(word), word
		} else if at = strings.LastIndex(text[:max(start, 0)], word); at >= 0 && start-at-len(word) <= maxGap {
			start = at
		}
	}
	if start < 0 {
		return Line(name, line, plainWord(text), "")
	}
	// Take in a short key before the words, and the quotation marks or brackets around them.
	if key := strings.TrimSpace(text[:start]); len(key) <= maxGap {
		start = 0
	} else if strings.IndexByte(`"'`, text[start-1]) >= 0 {
		start--
	}
	if end < len(text) && strings.IndexByte(`"')`, text[end]) >= 0 {
		end++
	}
	return Line(name, line, quote.Text(text[start:end]), focus)
}

// Head cites a file by its first class or function, else by its first line that says something.
func (s *Sources) Head(name string) []Evidence {
	file := s.file(name)
	holder := file.Root()
	for holder.Kid(fact.Body).Has(fact.Namespace) {
		holder = holder.Kid(fact.Body)
	}
	for n := range holder.Kids(fact.Body) {
		defines := n.Kind() == fact.Class || n.Kind() == fact.Func || n.Kid(fact.Value).Kind() == fact.Func
		if defines && n.Name() != "" {
			if evidence := s.Node(n); evidence != nil {
				return evidence
			}
		}
	}
	for number := 1; number <= 200; number++ {
		text := strings.TrimSpace(s.line(name, number))
		word := plainWord(text)
		isComment := strings.IndexAny(text, "#/*") == 0 || strings.HasPrefix(text, "--")
		if word == "" || isComment || strings.HasPrefix(text, "<?") {
			continue
		}
		if s.scanned[name] == nil {
			return Line(name, number, word, "")
		}
		if !file.InComment(file.LineSpan(number).End - 1) {
			return s.At(name, number, word)
		}
	}
	return nil
}

// plainWord returns the first run of letters on a line, if that is short enough to be a word.
func plainWord(text string) string {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 20 {
			break
		}
		return word
	}
	return ""
}

// Search cites some words on the first line that has them, from a line on.
func (s *Sources) Search(name string, from int, words string) []Evidence {
	file := s.file(name)
	start := min(file.LineSpan(from).Start, len(file.Source))
	at := strings.Index(file.Source[start:], words)
	if at < 0 {
		return nil
	}
	return s.Words(name, file.Line(start+at), words)
}
