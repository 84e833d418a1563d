package scanner

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/repo/cache"
	"github.com/shadowscan/shadowscan/internal/repo/config"
)

// openCache gives the repository its cache. Without a folder for one, the scan is only slower.
func (r *Repository) openCache() {
	folder := r.options.CacheDir
	if folder != "" {
		folder = r.fromDir(folder)
	}
	if c, err := cache.Open(folder); err == nil && !r.options.NoCache {
		r.input.Memory = engine.NewMemory(c, r.Root)
	}
}

// remember answers a question from the cache, if it was last asked of the same files with the same settings.
func remember[T any](ctx context.Context, r *Repository, work func() (T, error), question ...string) (T, error) {
	// The settings file counts even where an ignore file keeps it from being listed. A missing one reads as empty.
	settings, _ := fs.ReadFile(r.input.Tree, config.FileName)
	choices := fmt.Sprintf("%q %d %t", r.listing.Named, len(r.options.Paths), r.input.Settings.Similarity)
	return engine.Remember(ctx, r.input, append(question, string(settings), choices), work, nil)
}
