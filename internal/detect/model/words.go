package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/jinzhu/inflection"
)

// snake writes a name in snake case, with a run of capitals as one word: "UserID" is "user_id".
func snake(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, c := range letters {
		if i > 0 && unicode.IsUpper(c) && letters[i-1] != '_' {
			// The "s" of "IDs" starts no word.
			endsRun := i+1 < len(letters) && unicode.IsLower(letters[i+1]) && string(letters[i+1:]) != "s"
			if !unicode.IsUpper(letters[i-1]) || endsRun {
				out.WriteByte('_')
			}
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// snakeEach starts a word at every capital: "APIKey" is "a_p_i_key".
func snakeEach(name string) string {
	var out strings.Builder
	for i, c := range name {
		if i > 0 && unicode.IsUpper(c) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// camel writes "food_parcel" as "FoodParcel".
func camel(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			out.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return out.String()
}

func withoutGaps(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "") }

func lowerFirst(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToLower(name[:1]) + name[1:]
}

func plural(word string) string   { return inflection.Plural(word) }
func singular(word string) string { return inflection.Singular(word) }

// plurals lists the plurals that libraries give a word. They differ on the irregular ones.
func plurals(word string) []string { return []string{plural(word), word + "s", word + "es", word} }

// cases lists a name as written and in snake case, with the one that is in force first.
func cases(name string, snakeFirst bool) []string {
	if snakeFirst {
		return []string{snake(name), name}
	}
	return []string{name, snake(name)}
}

// lastWord returns the end of a qualified name, in any language's spelling.
func lastWord(name string) string { return name[strings.LastIndexAny(name, `.:\`)+1:] }

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// pathSize counts the bytes of the dotted name that starts text.
func pathSize(text string) int {
	size := 0
	for size < len(text) && (isWordByte(text[size]) || text[size] == '.') {
		size++
	}
	return size
}

// among tells whether a name is one of the words of a list.
func among(name, list string) bool {
	if !strings.Contains(list, name) {
		return false
	}
	for word := range strings.FieldsSeq(list) {
		if word == name {
			return true
		}
	}
	return false
}

func holdsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isCapitalised(name string) bool { return name != lowerFirst(name) }

// set makes a set of the words of a list.
func set(list string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		words[word] = true
	}
	return words
}
