package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/repo/cache"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/internal/text/plain"
	"github.com/shadowscan/shadowscan/report"
)

func (a *app) cacheCommand() *cobra.Command {
	actions := []string{"info", "clear"}
	return &cobra.Command{
		Use:   "cache info|clear",
		Short: "Show the scan cache, or empty it",
		Long: `Show where the cache is and how much it holds, or remove its entries.
Other files in its folder are left alone.`,
		Example: `  shadowscan cache info
  shadowscan cache clear --cache-dir /tmp/scan-cache`,
		Args:        arguments(1, 1),
		ValidArgs:   actions,
		Annotations: formats("text", "json"),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := near.Check("action", args[0], actions); err != nil {
				return err
			}
			store, err := cache.Open(a.cacheDir)
			if err != nil {
				return err
			}
			act, verb := store.Usage, "holds"
			if args[0] == "clear" {
				act, verb = store.Clear, "is now empty; it held"
			}
			usage, err := act()
			if err != nil {
				return err
			}
			return a.showCache(verb, usage, store.Limit)
		},
	}
}

func (a *app) showCache(verb string, usage cache.Usage, limit int64) error {
	if a.format == "text" {
		return a.emitText(fmt.Sprintf("The cache in %s %s %d entries, %.1f MB of at most %d MB.\n",
			plain.Line(usage.Folder), verb, usage.Entries, float64(usage.Bytes)/(1<<20), limit>>20))
	}
	return a.emit(func(w io.Writer) error {
		return json.NewEncoder(w).Encode(struct {
			Version int    `json:"version"`
			Folder  string `json:"folder"`
			Entries int    `json:"entries"`
			Bytes   int64  `json:"bytes"`
			Limit   int64  `json:"limit"`
		}{report.Version, usage.Folder, usage.Entries, usage.Bytes, limit})
	})
}
