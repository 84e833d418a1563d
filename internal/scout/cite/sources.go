package cite

import (
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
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
	return Line(name, line, s.line(name, line), focus)
}

// Node cites the line where a node's name is spelled; of a definition, no more than its head.
func (s *Sources) Node(n fact.Node) []Evidence {
	at := n.At()
	line := at.File.LineSpan(at.Line())
	if kind := n.Kind(); (kind == fact.Func || kind == fact.Class || kind == fact.Var) && strings.HasPrefix(at.File.Source[at.Offset:], n.Name()) {
		line.End = min(line.End, at.Offset+len(n.Name()))
	}
	return Line(at.File.Path, at.Line(), at.File.Source[line.Start:line.End], n.Name())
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
	return Line(name, line, text[start:end], focus)
}

// Head cites a file by its first class or function, else by its first line that says something.
func (s *Sources) Head(name string) []Evidence {
	file := s.file(name)
	holder := file.Root()
	for holder.Kid(fact.Body).Has(fact.Namespace) {
		holder = holder.Kid(fact.Body)
	}
	for n := range holder.Kids(fact.Body) {
		if defines := n.Kind() == fact.Class || n.Kind() == fact.Func || n.Kid(fact.Value).Kind() == fact.Func; defines && n.Name() != "" {
			if evidence := s.Node(n); evidence != nil {
				return evidence
			}
		}
	}
	for number := 1; number <= 200; number++ {
		text := strings.TrimSpace(s.line(name, number))
		word := plainWord(text)
		if word == "" || strings.IndexAny(text, "#/*") == 0 || strings.HasPrefix(text, "<?") || strings.HasPrefix(text, "--") {
			continue
		}
		if s.scanned[name] == nil {
			return Line(name, number, word, "")
		}
		if !file.InComment(file.LineSpan(number).End - 1) {
			return Line(name, number, text, word)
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
