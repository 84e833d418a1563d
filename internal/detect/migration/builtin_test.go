package migration

import "testing"

func TestPairsOfADictAreMadeOnce(t *testing.T) {
	w, d := &walker{}, &value{kind: dict}
	w.use(nil)
	d.put(truth(true), none)
	before := w.pairsOf(d)
	d.put(truth(false), none)
	after := w.pairsOf(d)
	if len(before) != 1 || len(after) != 2 || after[1].item(0) != d.keys[1] {
		t.Fatalf("got %d pairs and then %d, want the entry that was added as the second", len(before), len(after))
	}
	if after[0] != before[0] {
		t.Error("the first pair was made again")
	}
}
