package review

import (
	"encoding/json"
	"errors"
	"html"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/scout/verify"
)

// Brief is what a review takes from a brief.
type Brief struct {
	// Files holds the key files, the most relevant first.
	Files []string
	// Contracts holds the ids of resources.
	Contracts []string
}

var errNoBrief = errors.New("it is no brief; save one with `shadowscan brief -o FILE TASK`")

// ReadBrief reads a brief that was saved as Markdown or as JSON.
func ReadBrief(folder fs.FS, name string) (Brief, error) {
	data, err := verify.ReadRegular(folder, name)
	if err != nil {
		return Brief{}, err
	}
	text, _ := source.Decode(data)
	return parseBrief(text)
}

var (
	keyFileLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^[0-9]+\\. `([^`]+?)(?::[0-9]+)?`")
	})
	contractLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^- \*\*([a-z-]+:.+?)\*\*: `) })
)

func parseBrief(text string) (b Brief, err error) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		var saved struct {
			Task      *string
			KeyFiles  []struct{ File string } `json:"key_files"`
			Contracts []struct{ Name string }
		}
		if json.Unmarshal([]byte(text), &saved) != nil || saved.Task == nil {
			return b, errNoBrief
		}
		for _, key := range saved.KeyFiles {
			b.Files = append(b.Files, key.File)
		}
		for _, contract := range saved.Contracts {
			b.Contracts = append(b.Contracts, contract.Name)
		}
		return b, nil
	}
	// The rest of a brief is what the user and the researcher wrote.
	text, _, isBrief := strings.Cut(text, "</codebase_context>")
	if !isBrief {
		return b, errNoBrief
	}
	for line := range strings.Lines(text) {
		if match := keyFileLine().FindStringSubmatch(line); match != nil {
			b.Files = append(b.Files, html.UnescapeString(match[1]))
		} else if match := contractLine().FindStringSubmatch(line); match != nil {
			b.Contracts = append(b.Contracts, html.UnescapeString(match[1]))
		}
	}
	return b, nil
}
