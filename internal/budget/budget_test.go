package budget

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func TestOnlyAPassedLimitIsRecordedAndOnlyOnce(t *testing.T) {
	var b Budget
	limit, at := Limit{Max: 2, What: "callers"}, fact.Place{File: &fact.File{Path: "a.py"}}
	if !b.Allows(limit, 2, at.Plus(1)) || b.Allows(limit, 3, at) || b.Allows(limit, 4, at) {
		t.Fatal("a limit of 2 allows 2, and no more")
	}
	if got := b.Overruns(); len(got) != 1 || got[0].At != at || got[0].Limit.String() != "more than 2 callers" {
		t.Errorf("got %v", got)
	}
}
