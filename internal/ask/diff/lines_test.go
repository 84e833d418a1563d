package diff

import (
	"slices"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func TestLinesAreAligned(t *testing.T) {
	c := &change{
		baseFiles: map[string]*fact.File{"old.py": {Source: "a\nb\nc\nd\ne\n"}},
		headFiles: map[string]*fact.File{"new.py": {Source: "top\n  a\r\nB\nc\ne\n"}},
		renamed:   map[string]string{"old.py": "new.py"},
	}
	e := c.edit("new.py")
	var now []int
	var touched []bool
	for line := 1; line <= 5; line++ {
		now, touched = append(now, e.lineNow(line)), append(touched, e.touches(line, line))
	}
	if !slices.Equal(now, []int{2, 0, 4, 0, 5}) || !slices.Equal(touched, []bool{true, false, true, false, false}) {
		t.Errorf("lines stand at %v, and touched are %v", now, touched)
	}
	if !e.touches(4, 5) {
		t.Error("a line was removed between 4 and 5")
	}
	if first, last := e.replacement(2); first != 3 || last != 3 {
		t.Errorf("line 2 was replaced by %d to %d", first, last)
	}
	if added := e.added(2, 5); !slices.Equal(added, []string{"B"}) {
		t.Errorf("added %q", added)
	}
}
