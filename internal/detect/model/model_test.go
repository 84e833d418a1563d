package model

import (
	"slices"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func TestPlainName(t *testing.T) {
	for text, want := range map[string]string{
		"-printed_on": "printed_on", "u.name DESC": "u.name", "name as n": "name", "options->size": "options",
		"lower(name)": "", "a = ?": "", "a, b": "", "42": "", "TRUE": "",
	} {
		if got, _, _ := plainName(text); got != want {
			t.Errorf("plainName(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLibrariesAreFoundByTheirMentions(t *testing.T) {
	ruby := &Language{Family: fact.Ruby}
	short := &Library{Language: ruby, Mentions: []string{"DB["}}
	long := &Library{Language: ruby, Mentions: []string{"DB[:a"}}
	always := &Library{Language: ruby}
	readers := byFamily([]*Library{long, always, short})[fact.Ruby]
	for source, want := range map[string][]*Library{
		"":           {always},
		"DB":         {always},
		"DB[":        {always, short},
		"x = DB[:b]": {always, short},
		"DB[DB[:a":   {long, always, short},
	} {
		if got := readers.concernedWith(&fact.File{Source: source}); !slices.Equal(got, want) {
			t.Errorf("%q concerns %d libraries, want %d", source, len(got), len(want))
		}
	}
}
