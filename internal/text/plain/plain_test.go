package plain_test

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"größe 名前":         "größe 名前",
		"a\tb":             "a b",
		"\x1b[2Jgone\r\n":  `\x1b[2Jgone\x0d\x0a`,
		"\u009b1m \u202ex": `\u009b1m \u202ex`,
		"caf\xe9 \ufffd":   "caf\\xe9 \ufffd",
	} {
		if got := plain.Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLinesKeepsLineEnds(t *testing.T) {
	if got, want := plain.Lines("a\x07\nb"), "a\\x07\nb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
