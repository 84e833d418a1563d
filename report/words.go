package report

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// number writes n with commas between thousands.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// count writes n with its noun, in the plural where needed.
func count(n int, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return number(n) + " " + noun
}

// tally lists counts, largest first, as "table 12, env 3".
func tally(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	for i, name := range names {
		names[i] = name + " " + number(counts[name])
	}
	return strings.Join(names, ", ")
}

func kindOf(resource string) string {
	kind, _, _ := strings.Cut(resource, ":")
	return kind
}

func nameOf(resource string) string {
	_, name, _ := strings.Cut(resource, ":")
	return name
}

// fileIn names a file, with its repository where a report joins several.
func fileIn(repo, file string) string {
	if repo == "" {
		return file
	}
	return repo + "/" + file
}

func location(repo, file string, line int) string {
	return fileIn(repo, file) + ":" + strconv.Itoa(line)
}

func (s Site) location() string    { return location(s.Repo, s.File, s.Line) }
func (f Finding) location() string { return location(f.Repo, f.File, f.Line) }
func (p Place) location() string   { return location(p.Repo, p.File, p.Line) }

func (b BlindSpot) location() string { return path.Join(".", b.Repo, b.Project) }

// live tells whether a site is in code that runs in production and that people edit.
func (s Site) live() bool { return !s.Test && !s.Generated && !s.Migration }

func width(text string) int { return utf8.RuneCountInString(text) }

// clip cuts text to at most limit characters.
func clip(text string, limit int) string {
	if width(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// shellWord quotes a word for a command that the reader may paste.
func shellWord(word string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	if strings.Trim(word, bare) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var languageNames = map[string]string{
	"csharp": "C#", "javascript": "JavaScript", "typescript": "TypeScript", "tsx": "TypeScript", "jsx": "JavaScript",
	"php": "PHP", "sql": "SQL", "yaml": "YAML", "json": "JSON", "toml": "TOML", "xml": "XML", "html": "HTML",
	"dotenv": "env file", "template": "template", "shell": "shell", "other": "other code", "": "code",
}

func languageName(language string) string {
	if name, ok := languageNames[language]; ok {
		return name
	}
	first, size := utf8.DecodeRuneInString(language)
	return strings.ToUpper(string(first)) + language[size:]
}

// filter returns the items that keep accepts, leaving the list as it is.
func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// distinct counts the different keys of a list's items.
func distinct[T any](list []T, key func(T) string) int {
	seen := map[string]bool{}
	for _, item := range list {
		seen[key(item)] = true
	}
	return len(seen)
}

// takeTurns orders a list by falling risk. Within a risk, groups take turns, so that the start of the
// list shows each group and not only the largest.
func takeTurns[T any](list []T, riskAndGroup func(T) (Risk, string)) []T {
	type entry struct {
		item       T
		rank, turn int
	}
	turns := map[[2]string]int{}
	entries := make([]entry, len(list))
	for i, item := range list {
		risk, group := riskAndGroup(item)
		key := [2]string{string(risk), group}
		entries[i] = entry{item, risk.rank(), turns[key]}
		turns[key]++
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(b.rank-a.rank, a.turn-b.turn) })
	ordered := make([]T, len(list))
	for i, e := range entries {
		ordered[i] = e.item
	}
	return ordered
}

// varied reorders a list so that its start shows every kind: first one item of each, then a few more of each,
// then the rest.
func varied[T any](list []T, kind func(T) string) []T {
	const few = 5
	var tiers [3][]T
	seen := map[string]int{}
	for _, item := range list {
		n := seen[kind(item)]
		seen[kind(item)]++
		tier := flag(n > 0) + flag(n >= few)
		tiers[tier] = append(tiers[tier], item)
	}
	return slices.Concat(tiers[:]...)
}
