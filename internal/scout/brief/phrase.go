package brief

import (
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

const (
	// Each phrase costs a pass over all the text.
	maxPhrases = 24
	// Fewer letters than minPhrase meet by chance.
	minPhrase = 6
)

// letters returns the letters and line ends of a text in lower case, so that a phrase is the same in an identifier, a
// label and a comment: due_date, dueDate, "Due date".
func letters(text string) string {
	kept := make([]byte, 0, len(text))
	for _, b := range []byte(text) {
		if lower := b | 0x20; 'a' <= lower && lower <= 'z' {
			kept = append(kept, lower)
		} else if b == '\n' || b > 127 {
			kept = append(kept, b)
		}
	}
	return string(kept)
}

// byPhrases adds the files in which two neighbouring words of the task stand together.
func (s *search) byPhrases() {
	words := survey.First(casing.LowerWords(s.heading), maxPhrases+1)
	for i := 1; i < len(words); i++ {
		first, second := letters(words[i-1]), letters(strings.TrimSuffix(words[i], "s"))
		if first == "" || second == "" || len(first+second) < minPhrase {
			continue
		}
		files := survey.Where(s.files, func(file *fact.File) bool {
			return strings.Contains(s.letters[file], first+second)
		})
		strength := share(len(files))
		if isSmallWord(words[i-1]) || isSmallWord(words[i]) {
			strength /= 2
		}
		for _, file := range files {
			s.candidate(file).signals[holdsPhrase] += strength
		}
	}
}

func isSmallWord(word string) bool {
	return lex.Among(word, filler) || lex.Among(word, "a an and as by for from in is of on or the to when with")
}

// quotation matches what a task copies from the code or the screen: a text in quotes, or a dotted name.
var quotation = regexp.MustCompile("\"([^\"\n]{4,})\"|`([^`\n]{3,})`|(\\w+\\.\\w{3,})")

// byQuotations adds the files that hold, letter for letter, what the task quotes.
func (s *search) byQuotations() {
	for _, match := range quotation.FindAllStringSubmatch(s.task, maxPhrases) {
		text := strings.Join(match[1:], "")
		files := survey.Where(s.files, func(file *fact.File) bool { return strings.Contains(file.Source, text) })
		for _, file := range files {
			c := s.candidate(file)
			c.signals[holdsQuote] = max(c.signals[holdsQuote], s.rarity(len(files)))
		}
	}
}
