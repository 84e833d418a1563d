package command

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// splitter cuts text into commands and words. It drops quotes and does not heed them, so that the commands inside
// sh -c "..." are found, and a name with a space in it is not.
type splitter struct {
	commands []Command
	folders  []string
	words    []Word
	current  []byte
	at       fact.Place
}

// variable matches the ways in which shells, make, workflows and templates put a value into text.
var variable = regexp.MustCompile(`\$?\{\{.*?\}\}|\$+\{[^}]*\}|\$+\([^()]*\)|\$+[\w@<^*]+|%\(\w+\)s`)

// WithHoles returns a text with "{}" for each variable in it.
func WithHoles(text string) string { return variable.ReplaceAllLiteralString(text, resource.Hole) }

// WordsOf returns all the words of a text.
func WordsOf(text fact.Node) []Word {
	var s splitter
	s.text(text)
	s.endWord()
	var words []Word
	for _, c := range s.commands {
		words = append(words, c.Words...)
	}
	return append(words, s.words...)
}

func (s *splitter) line(text fact.Node) {
	s.text(text)
	s.endCommand()
}

// word adds a shell's word, which its reader has cut already.
func (s *splitter) word(n fact.Node) {
	switch n.Kind() {
	case fact.None:
		// A redirection may lack its file.
	case fact.Literal:
		s.write(n.Name(), n.At())
	case fact.Text:
		for item := range n.Kids(fact.Item) {
			s.word(item)
		}
	default:
		s.write(resource.Hole, n.At())
	}
}

func (s *splitter) text(n fact.Node) {
	for piece := range n.All() {
		if piece.Kind() != fact.Literal || n.Kind() != fact.Literal && n.Kind() != fact.Text {
			continue
		}
		text, from := piece.Name(), 0
		for _, hole := range variable.FindAllStringIndex(text, -1) {
			s.plain(text[from:hole[0]], piece.At().Plus(from))
			s.write(resource.Hole, piece.At().Plus(hole[0]))
			from = hole[1]
		}
		s.plain(text[from:], piece.At().Plus(from))
	}
}

func (s *splitter) plain(text string, at fact.Place) {
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch c := text[i]; {
		case c == '#' && len(s.current) == 0:
			i += strings.IndexByte(rest+"\n", '\n') - 1
		case strings.HasPrefix(rest, "\\\n"):
			i++
			s.endWord()
		case strings.HasPrefix(rest, `",`):
			// The list of a Dockerfile's CMD ["a", "b"].
			i++
			s.endWord()
		case c == '"' || c == '\'':
		case strings.IndexByte("\n;&|()`", c) >= 0:
			s.endCommand()
		case strings.IndexByte(" \t\r]<", c) >= 0, c == '[' && opensList(rest):
			s.endWord()
		case c == '>':
			s.endWord()
			s.write(">", at.Plus(i))
			s.endWord()
		default:
			s.write(rest[:1], at.Plus(i))
		}
	}
}

// opensList tells the bracket of a Dockerfile's list from that of a shell's test, which has no comma.
func opensList(text string) bool {
	item, isQuoted := strings.CutPrefix(strings.TrimLeft(text[1:], " "), `"`)
	_, after, _ := strings.Cut(item, `"`)
	return isQuoted && (text[1] == '"' || strings.HasPrefix(after, ","))
}

func (s *splitter) write(text string, at fact.Place) {
	if len(s.current) == 0 {
		s.at = at
	}
	s.current = append(s.current, text...)
}

func (s *splitter) endWord() {
	text := string(s.current)
	s.current = s.current[:0]
	if text != "" && (len(s.words) > 0 || !lex.Among(text, "if then else elif do while until ! { exec sudo time")) {
		s.words = append(s.words, Word{text, s.at})
	}
}

// maxFolders is how many of a script's folders are tried. The earlier ones count, since a subshell's cd does not last.
const maxFolders = 4

func (s *splitter) endCommand() {
	s.endWord()
	if len(s.words) == 0 {
		return
	}
	c := Command{s.words, s.folders}
	s.commands, s.words = append(s.commands, c), nil
	if !lex.Among(c.Program(), "cd pushd") || len(c.Words) < 2 {
		return
	}
	folders := []string{c.Words[1].Text}
	if len(s.folders) > 0 {
		folders = []string{path.Join(s.folders[0], folders[0]), folders[0]}
	}
	folders = slices.Concat(folders, s.folders)
	s.folders = folders[:min(len(folders), maxFolders)]
}
