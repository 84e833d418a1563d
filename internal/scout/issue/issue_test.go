package issue

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestCriteria(t *testing.T) {
	body := "Steps:\n- open it\n- [ ] a box\n\n## Acceptance criteria\n1. totals match\n* [x] done before\n\n## Notes\n- later\n"
	if got := criteriaOf(body); !slices.Equal(got, []string{"a box", "totals match"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"number": 1, "title": "a", "body": "- [ ] b", "comments": [{"body": "c"}]}`, `{"evidence": [{"ref": "issue-1"}, 2]}`)
	f.Add(`{"body": "a", "comments": 3}`, `null`)
	f.Fuzz(func(t *testing.T, item, earlier string) {
		i, err := Parse([]byte(item))
		if err != nil {
			return
		}
		if content, err := i.Context([]byte(earlier)); err == nil && !json.Valid(content) {
			t.Errorf("the context is no JSON: %s", content)
		}
	})
}
