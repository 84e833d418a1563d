package source

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/literal"
)

// mask gives a file its Source, without the secrets of text.
func mask(file *fact.File, text string) {
	bare := false
	switch file.Language {
	case fact.Dotenv, fact.YAML, fact.Properties, fact.Dockerfile, fact.Shell, fact.JSON, fact.TOML:
		bare = true
	}
	secrets := literal.Secrets(text, bare)
	if IsTranslation(file.Path) {
		secrets = slices.DeleteFunc(secrets, func(s literal.Secret) bool { return !s.Random })
	}
	for _, found := range secrets {
		secret := fact.Secret{Span: fact.Span{Start: found.Start, End: found.End}, What: found.What, Host: found.Host}
		if found.Random {
			secret.Digest = digest(text[found.Start:found.End])
		}
		file.Secrets = append(file.Secrets, secret)
	}
	file.Source = knownSecrets([]*fact.File{file}).mask(literal.Mask(text, secrets))
}

// MaskRecurring masks the random-looking secrets of each file in all the others. Offsets stay as they are.
func MaskRecurring(files []*fact.File) {
	if known := knownSecrets(files); len(known.lengths) > 0 {
		iter.ForEach(files, func(file **fact.File) { (*file).Source = known.mask((*file).Source) })
	}
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}

// known holds secrets by their digests alone.
type known struct {
	digests map[string]bool
	lengths []int
}

func knownSecrets(files []*fact.File) known {
	digests, lengths := map[string]bool{}, map[int]bool{}
	for _, file := range files {
		for _, secret := range file.Secrets {
			if secret.Digest != "" {
				digests[secret.Digest], lengths[secret.End-secret.Start] = true, true
			}
		}
	}
	return known{digests, slices.Sorted(maps.Keys(lengths))}
}

// mask looks at each stretch without spaces or quotes that is long enough to hold a secret.
func (k known) mask(text string) string {
	if len(k.lengths) == 0 {
		return text
	}
	var found []literal.Secret
	shortest := k.lengths[0]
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
	for ; start+k.lengths[0] <= len(text); start++ {
		if start > 0 && isAlphanumeric(text[start-1]) {
			continue
		}
		if !isRestless(text[start:min(start+32, len(text))]) {
			continue
		}
		for _, length := range k.lengths {
			end := start + length
			if end <= len(text) && (end == len(text) || !isAlphanumeric(text[end])) && k.digests[digest(text[start:end])] {
				found = append(found, literal.Secret{Start: start, End: end})
			}
		}
	}
	return found
}

// isRestless rules out most names before they are hashed: a random value has a digit or many capitals early on.
func isRestless(text string) bool {
	capitals := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			return true
		case c >= 'A' && c <= 'Z':
			capitals++
		}
	}
	return capitals >= 4
}

func parts(c byte) bool { return c <= ' ' || c == '"' || c == '\'' || c == '`' }

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }
