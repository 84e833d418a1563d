package review

import (
	"slices"
	"testing"
)

func FuzzParseBrief(f *testing.F) {
	f.Add("1. `a.py:3` `x`: y\n- **env:A**: z\n</codebase_context>")
	f.Add(`{"task": "", "key_files": [{"file": "a"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := parseBrief(text); err != nil && len(b.Files)+len(b.Contracts) > 0 {
			t.Errorf("got %v with %v", b, err)
		}
	})
}

func TestTheTaskAddsNoFileToItsBrief(t *testing.T) {
	b, err := parseBrief("1. `a&#124;b.py:3` `x`: y\r\n2. `c.py`: y\r\n</codebase_context>\r\n3. `d.py`\r\n- **env:A**: z")
	if err != nil || !slices.Equal(b.Files, []string{"a|b.py", "c.py"}) || b.Contracts != nil {
		t.Errorf("got %v, %v", b, err)
	}
}
