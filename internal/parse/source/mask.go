package source

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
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
		iter.ForEach(files, func(file **fact.File) {
			// Two scans may share a file, so one that stays as it is must not be written to.
			if masked := known.mask((*file).Source); masked != (*file).Source {
				(*file).Source = masked
			}
		})
	}
}

// opening is how many of a secret's first bytes choose its bucket.
const opening = 8

// bucket sorts words by their start, so that few need a digest. It tells 12 bits of a secret.
func bucket(text string) string {
	const digits = "0123456789abcdef"
	n := binary.LittleEndian.Uint64([]byte(text[:opening])) * 0x9E3779B97F4A7C15 >> 52
	return string([]byte{digits[n>>8], digits[n>>4&15], digits[n&15]})
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return bucket(secret) + hex.EncodeToString(sum[:16])
}

// known holds secrets by their digests alone.
type known struct {
	digests map[string]bool
	// lengths holds those of the secrets in each bucket.
	lengths  map[string][]int
	shortest int
}

func knownSecrets(files []*fact.File) known {
	k := known{map[string]bool{}, map[string][]int{}, math.MaxInt}
	for _, file := range files {
		for _, secret := range file.Secrets {
			if length := secret.End - secret.Start; secret.Digest != "" && !k.digests[secret.Digest] {
				k.digests[secret.Digest], k.shortest = true, min(k.shortest, length)
				k.lengths[secret.Digest[:3]] = append(k.lengths[secret.Digest[:3]], length)
			}
		}
	}
	return k
}

// mask looks at each stretch without spaces or quotes that is long enough to hold a secret.
func (k known) mask(text string) string {
	if len(k.lengths) == 0 {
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
		for _, length := range k.lengths[bucket(text[start:])] {
			end := start + length
			if end <= len(text) && (end == len(text) || !isAlphanumeric(text[end])) && k.digests[digest(text[start:end])] {
				found = append(found, literal.Secret{Start: start, End: end})
			}
		}
	}
	return found
}

func parts(c byte) bool { return c <= ' ' || c == '"' || c == '\'' || c == '`' }

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }
