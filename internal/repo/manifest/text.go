package manifest

import (
	"slices"
	"strings"
)

// text finds the lines of names, which the decoders of JSON and TOML do not report.
type text struct {
	content string
	starts  []int
	// words holds, for each word that opens a line or a string, the offsets where it does.
	words map[string][]int
}

func newText(content string) text {
	t := text{content: content, starts: []int{0}, words: map[string][]int{}}
	opens := true
	for i := 0; i < len(content); i++ {
		switch c := content[i]; {
		case c == '\n':
			t.starts, opens = append(t.starts, i+1), true
		case c == '"' || c == '\'' || c == '{' || c == '[':
			opens = true
		case c == ' ' || c == '\t':
		case opens && isNameByte(c):
			word := leadingName(content[i:])
			t.words[word] = append(t.words[word], i)
			// Cargo writes both `serde.workspace = true` and `[dependencies.serde]`.
			if first, _, dotted := strings.Cut(word, "."); dotted {
				last := word[strings.LastIndexByte(word, '.')+1:]
				t.words[first], t.words[last] = append(t.words[first], i), append(t.words[last], i)
			}
			i, opens = i+len(word)-1, false
		default:
			opens = false
		}
	}
	return t
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("@/._-", c) >= 0
}

func leadingName(s string) string {
	end := 0
	for end < len(s) && isNameByte(s[end]) {
		end++
	}
	return s[:end]
}

// line returns the line of an offset, from 1.
func (t text) line(offset int) int {
	i, _ := slices.BinarySearch(t.starts, offset+1)
	return i
}

// after returns the offset of a section's heading, or 0.
func (t text) after(heading string) int { return max(strings.Index(t.content, heading), 0) }

// find returns the first line from an offset on where a name opens the line or a string, else the first such line.
func (t text) find(from int, name string) int {
	offsets := t.words[name]
	if len(offsets) == 0 {
		return t.line(from)
	}
	i, _ := slices.BinarySearch(offsets, from)
	return t.line(offsets[i%len(offsets)])
}
