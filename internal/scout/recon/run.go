package recon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Scan analyses some of a tree's files.
type Scan func(context.Context, []walk.Entry) (*engine.Result, error)

// Input is a listed repository.
type Input struct {
	Tree     fs.FS
	Entries  []walk.Entry
	Settings config.Scout
	// History holds the latest commits, if there is a git repository.
	History []git.Change
	// Scan may use the cache. Spare runs beside it, and must share nothing with it.
	Scan, Spare Scan
}

// Run scans the listed files within the settings' limits, and reports on them. The stack, the commands and the tree
// need no scan, so even a partial report has them whole.
func Run(ctx context.Context, in Input) (*Report, error) {
	entries := survey.Where(in.Entries, func(entry walk.Entry) bool {
		isIn := func(dir string) bool { return isUnder(entry.Path, strings.Trim(dir, "/")) }
		return !slices.ContainsFunc(in.Settings.SkipDirs, isIn)
	})
	const whole = "Lists and counts are of those alone; the stack, the commands and the tree are whole."
	wanted := len(survey.Where(entries, source.Wanted))
	scanned, partial := entries, ""
	if limit := in.Settings.MaxFilesAnalyzed; limit > 0 && limit < wanted {
		scanned = sample(entries, limit)
		partial = fmt.Sprintf("only %d of %d files were analysed, as max_files_analyzed asks. %s", limit, wanted, whole)
	}
	result, reached, err := in.scanInTime(ctx, scanned)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		const text = "the scan ran past its timeout of %s, so this holds what was found in %d of %d files. %s " +
			"Raise timeout_seconds for the rest."
		partial = fmt.Sprintf(text, page.Count(in.Settings.TimeoutSeconds, "second"), reached, wanted, whole)
	} else if err != nil {
		return nil, err
	}
	return New(survey.New(in.Tree, entries, result), in.History, in.Settings.DepthLimit, partial), nil
}

// firstSample is a number of files that takes a fraction of a second.
const firstSample = 64

// scanInTime scans the entries. A scan that is cut off knows nothing for sure, so once a quarter of the time is gone,
// ever larger samples are scanned beside it. On a time-out it returns the largest that was finished, and its size.
func (in Input) scanInTime(ctx context.Context, entries []walk.Entry) (*engine.Result, int, error) {
	if in.Settings.TimeoutSeconds <= 0 {
		result, err := in.Scan(ctx, entries)
		return result, 0, err
	}
	// A year is as good as any longer time, and cannot overflow.
	limit := time.Duration(min(in.Settings.TimeoutSeconds, 365*24*3600)) * time.Second
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	var spare conc.WaitGroup
	var kept *engine.Result
	reached := 0
	spare.Go(func() {
		select {
		case <-ctx.Done():
		case <-time.After(limit / 4):
		}
		for size := firstSample; ctx.Err() == nil && size < len(entries); size *= 3 {
			some := sample(entries, size)
			if result, err := in.Spare(ctx, some); err == nil {
				kept, reached = result, len(some)
			}
		}
	})
	result, err := in.Scan(ctx, entries)
	stop()
	spare.Wait()
	if err != nil {
		return kept, reached, err
	}
	return result, 0, nil
}

// sample returns at most limit of the files that a scan reads: from each folder in turn, and tests last. Half a
// history would leave tables that are gone, so the migrations are taken all together or after everything else.
func sample(entries []walk.Entry, limit int) []walk.Entry {
	wanted := survey.Where(entries, source.Wanted)
	isMigration := func(entry walk.Entry) bool { return !entry.Test && lex.IsMigrationPath(entry.Path) }
	migrationsFit := len(survey.Where(wanted, isMigration))*2 <= limit
	turn, taken := map[string]int{}, map[string]int{}
	for _, entry := range wanted {
		taken[manifest.Dir(entry.Path)]++
		switch turn[entry.Path] = taken[manifest.Dir(entry.Path)]; {
		case isMigration(entry) && migrationsFit:
			turn[entry.Path] = 0
		case isMigration(entry):
			turn[entry.Path] += 2 * len(wanted)
		case entry.Test || survey.IsTooling(entry.Path):
			turn[entry.Path] += len(wanted)
		}
	}
	slices.SortStableFunc(wanted, func(a, b walk.Entry) int { return turn[a.Path] - turn[b.Path] })
	byPath := func(a, b walk.Entry) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(slices.Values(survey.First(wanted, limit)), byPath)
}
