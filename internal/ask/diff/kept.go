package diff

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/shadowscan/shadowscan/internal/engine"
)

// Kept holds the scan of the last base, since a server compares with one commit again and again. The zero Kept is
// empty, and a nil one keeps nothing.
type Kept struct{ last atomic.Pointer[keptBase] }

type keptBase struct {
	side
	commit string
	result *engine.Result
}

// get returns the kept scan if it is of a commit that is listed and judged in the same way.
func (k *Kept) get(commit string, input engine.Input) *keptBase {
	if k == nil {
		return nil
	}
	last := k.last.Load()
	if last == nil || last.commit != commit || !slices.Equal(last.input.Entries, input.Entries) ||
		!reflect.DeepEqual(last.input.Settings, input.Settings) {
		return nil
	}
	return last
}

func (k *Kept) set(base *keptBase) {
	if k != nil {
		k.last.Store(base)
	}
}
