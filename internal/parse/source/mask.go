package source

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/notebook"
	"github.com/shadowscan/shadowscan/literal"
)

// Format returns the language that a file is written in, by its name, whether or not a scan reads it.
func Format(file string) fact.Language {
	return cmp.Or(languageOf(file), fact.ByEnding(strings.ToLower(path.Ext(file))))
}

// mask gives a file its Secrets, and its Source without them.
func mask(file *fact.File, text string) {
	bare := false
	switch file.Language {
	case fact.Dotenv, fact.YAML, fact.Properties, fact.Dockerfile, fact.Shell, fact.Procfile, fact.JSON, fact.TOML:
		bare = true
	}
	var secrets []literal.Secret
	if notebook.Is(file.Path) {
		secrets = secretsOfNotebook(text)
	} else {
		secrets = literal.Secrets(text, bare)
	}
	if IsTranslation(file.Path) {
		secrets = slices.DeleteFunc(secrets, func(s literal.Secret) bool { return !s.Random })
	}
	for _, s := range secrets {
		file.Secrets = append(file.Secrets, fact.Secret{
			Span: fact.Span{Start: s.Start, End: s.End},
			What: s.What, Host: s.Host, Name: strings.Clone(s.Name), Random: s.Random, Edition: s.Edition,
		})
	}
	setSource(file, text)
}

// secretsOfNotebook searches the code as Python sees it, since JSON's escapes would hide its strings.
func secretsOfNotebook(text string) []literal.Secret {
	script, _ := notebook.ScriptOf(text)
	secrets := literal.Secrets(script.String(), false)
	for i, s := range secrets {
		secrets[i].Start, secrets[i].End = script.Origin(s.Start), script.Origin(s.End-1)+1
	}
	// Masking one that goes on in another of JSON's strings would join the two.
	return slices.DeleteFunc(secrets, func(s literal.Secret) bool {
		return s.End <= s.Start || strings.Contains(text[s.Start:s.End], `"`)
	})
}

// setSource moves the values of a file's Secrets out of its text, which becomes its Source.
func setSource(file *fact.File, text string) {
	spans := make([]literal.Secret, len(file.Secrets))
	for i, s := range file.Secrets {
		file.Secrets[i].Value = strings.Clone(text[s.Start:s.End])
		spans[i] = literal.Secret{Start: s.Start, End: s.End, What: s.What}
	}
	file.Source = knownSecrets([]*fact.File{file}).mask(literal.Mask(text, spans))
}

// MaskRecurring keeps the random-looking secrets of each file out of the names that the others spell, and so out of
// resource ids and messages. Scans share facts, so a file that holds one is replaced in the list by a masked copy.
func MaskRecurring(files []*fact.File) {
	if known := knownSecrets(files); len(known.byOpening) > 0 {
		iter.ForEach(files, func(file **fact.File) {
			if masked := known.mask((*file).Source); masked != (*file).Source {
				*file = (*file).WithSource(masked)
			}
		})
	}
}

// opening is how many of a secret's first bytes it is looked up by. A random-looking secret is longer.
const opening = 8

// known holds the values of random-looking secrets.
type known struct {
	byOpening map[string][]string
	shortest  int
}

func knownSecrets(files []*fact.File) known {
	k := known{map[string][]string{}, math.MaxInt}
	for _, file := range files {
		for _, s := range file.Secrets {
			if s.Random && !slices.Contains(k.byOpening[s.Value[:opening]], s.Value) {
				k.byOpening[s.Value[:opening]] = append(k.byOpening[s.Value[:opening]], s.Value)
				k.shortest = min(k.shortest, len(s.Value))
			}
		}
	}
	return k
}

// mask looks at each stretch without spaces or quotes that is long enough to hold a secret.
func (k known) mask(text string) string {
	if len(k.byOpening) == 0 {
		return text
	}
	var found []literal.Secret
	shortest := k.shortest
	for start := 0; start+shortest <= len(text); {
		gap := start + shortest - 1
		for gap >= start && !parts(text[gap]) {
			gap--
		}
		if gap >= start {
			start = gap + 1
			continue
		}
		end := start + shortest
		for end < len(text) && !parts(text[end]) {
			end++
		}
		found = k.search(found, text[:end], start)
		start = end + 1
	}
	return literal.Mask(text, found)
}

// search tries each word from an offset on as the start of a secret.
func (k known) search(found []literal.Secret, text string, start int) []literal.Secret {
	for ; start+k.shortest <= len(text); start++ {
		if start > 0 && isAlphanumeric(text[start-1]) {
			continue
		}
		for _, value := range k.byOpening[text[start:start+opening]] {
			end := start + len(value)
			if strings.HasPrefix(text[start:], value) && (end == len(text) || !isAlphanumeric(text[end])) {
				found = append(found, literal.Secret{Start: start, End: end})
			}
		}
	}
	return found
}

func parts(c byte) bool { return c <= ' ' || c == '"' || c == '\'' || c == '`' }

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }
