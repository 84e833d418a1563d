package recon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// Scan analyses some of a tree's files.
type Scan func(context.Context, []walk.Entry) (*engine.Result, error)

// Run scans the listed files within the settings' limits, and reports on them. The stack and the tree need no scan,
// so even a partial report has them whole.
func Run(ctx context.Context, tree fs.FS, entries []walk.Entry, settings config.Scout, scan Scan) (*Report, error) {
	entries = survey.Where(entries, func(entry walk.Entry) bool {
		return !slices.ContainsFunc(settings.SkipDirs, func(dir string) bool { return isUnder(entry.Path, strings.Trim(dir, "/")) })
	})
	scanned, partial := sample(entries, settings.MaxFilesAnalyzed)
	limited := ctx
	if settings.TimeoutSeconds > 0 {
		var cancel context.CancelFunc
		// A year is as good as any longer time, and cannot overflow.
		limited, cancel = context.WithTimeout(ctx, time.Duration(min(settings.TimeoutSeconds, 365*24*3600))*time.Second)
		defer cancel()
	}
	result, err := scan(limited, scanned)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		result, partial = nil, fmt.Sprintf("the scan ran past its timeout of %s, so this rests on file names and manifests alone, "+
			"and lacks the schema, routes, config and contracts. Raise timeout_seconds for those.", page.Count(settings.TimeoutSeconds, "second"))
	} else if err != nil {
		return nil, err
	}
	return New(survey.New(tree, entries, result), settings.DepthLimit, partial), nil
}

// sample returns at most limit of the files that a scan reads: from each folder in turn, and tests last.
func sample(entries []walk.Entry, limit int) (kept []walk.Entry, partial string) {
	wanted := survey.Where(entries, source.Wanted)
	if limit <= 0 || len(wanted) <= limit {
		return entries, ""
	}
	turn, taken := map[string]int{}, map[string]int{}
	for _, entry := range wanted {
		taken[manifest.Dir(entry.Path)]++
		if turn[entry.Path] = taken[manifest.Dir(entry.Path)]; entry.Test || isTooling(entry.Path) {
			turn[entry.Path] += len(wanted)
		}
	}
	slices.SortStableFunc(wanted, func(a, b walk.Entry) int { return turn[a.Path] - turn[b.Path] })
	kept = slices.SortedFunc(slices.Values(wanted[:limit]), func(a, b walk.Entry) int { return strings.Compare(a.Path, b.Path) })
	return kept, fmt.Sprintf("only %d of %d files were analysed, as max_files_analyzed asks. The stack and the tree are whole.", limit, len(wanted))
}
