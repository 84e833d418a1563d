package scanner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/scout/brief"
	"github.com/shadowscan/shadowscan/internal/scout/issue"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/recon"
	"github.com/shadowscan/shadowscan/internal/scout/research"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// ReconOptions steers Recon. A nil field takes its value from research.scout in .shadowscan.yaml.
type ReconOptions struct {
	// JSON asks for all of the report as JSON, in place of Markdown within Budget tokens, by default 4,000.
	JSON   bool
	Budget int

	Enabled *bool
	// TimeoutSeconds and MaxFiles are 0 for no limit. Past either, the report is partial and says so.
	TimeoutSeconds, MaxFiles *int
	// Depth is how deep the tree of folders goes.
	Depth *int
	// SkipDirs holds the names, or the paths, of the folders to leave out.
	SkipDirs []string
}

// ErrReconDisabled is Recon's answer where the settings turn it off.
var ErrReconDisabled = errors.New(
	"recon is disabled by research.scout.enabled in .shadowscan.yaml, or by --enabled=false")

func (o ReconOptions) over(settings config.Scout) config.Scout {
	settings.Enabled = *cmp.Or(o.Enabled, &settings.Enabled)
	settings.TimeoutSeconds = *cmp.Or(o.TimeoutSeconds, &settings.TimeoutSeconds)
	settings.MaxFilesAnalyzed = *cmp.Or(o.MaxFiles, &settings.MaxFilesAnalyzed)
	settings.DepthLimit = *cmp.Or(o.Depth, &settings.DepthLimit)
	if o.SkipDirs != nil {
		settings.SkipDirs = o.SkipDirs
	}
	return settings
}

// Recon describes the whole repository for a planner: its stack, patterns, constraints and key files, each with a
// citation that Verify can check.
func (r *Repository) Recon(ctx context.Context, options ReconOptions) (string, error) {
	settings := options.over(r.input.Settings.Research.Scout)
	if !settings.Enabled {
		return "", ErrReconDisabled
	}
	report, err := recon.Run(ctx, recon.Input{
		Tree: r.input.Tree, Entries: r.input.Entries, Settings: settings, History: r.history(ctx, recon.RecentCommits),
		Scan: r.analyzeOnly, Spare: r.analyzeApart,
	})
	if err != nil {
		return "", err
	}
	if options.JSON {
		return asJSON(report)
	}
	return report.Markdown(cmp.Or(options.Budget, page.DefaultBudget))
}

// analyzeOnly scans some of the listed files.
func (r *Repository) analyzeOnly(ctx context.Context, entries []walk.Entry) (*engine.Result, error) {
	if len(entries) == len(r.input.Entries) {
		return r.analyze(ctx)
	}
	input := r.input
	input.Entries = entries
	return engine.Run(ctx, input)
}

// analyzeApart is analyzeOnly without the cache and the count of progress, so that it can run beside another scan.
func (r *Repository) analyzeApart(ctx context.Context, entries []walk.Entry) (*engine.Result, error) {
	input := r.input
	input.Entries, input.ReadOptions = entries, engine.ReadOptions{}
	return engine.Run(ctx, input)
}

// history returns the latest commits. A folder without git, or without the objects, simply has none.
func (r *Repository) history(ctx context.Context, limit int) []git.Change {
	changes, _ := git.History(ctx, r.Root, limit)
	return changes
}

// SaveRecon writes a report that Recon gave to .grid/scout/RECON_<UTC time>.md, and returns that file's absolute path.
func (r *Repository) SaveRecon(markdown string) (string, error) {
	name, err := recon.Save(r.Root, markdown, time.Now())
	if err != nil {
		return "", fmt.Errorf("cannot write under .grid/scout (-o names another place): %w", err)
	}
	return filepath.Join(r.Root, filepath.FromSlash(name)), nil
}

// BriefOptions steers Brief.
type BriefOptions struct {
	// JSON asks for all of the brief as JSON, in place of Markdown within Budget tokens, by default 4,000.
	JSON   bool
	Budget int
	// Issue is a tracker item, as `gh issue view --json` prints it. With one, the task may be empty.
	Issue []byte
	// Researcher is a shell command to run for each research need that is not cached.
	// Take it from the user, and never from the scanned repository.
	Researcher string
	// UpdateCache lets Brief count hits and keep the researcher's answers in .grid/research_cache.
	UpdateCache bool
	// Warnings, if set, takes a line for each fault of the cache or the researcher.
	Warnings io.Writer
}

// Brief gives a planner's context for one task: the files to read and what they are tied to, what needs research,
// and how the work splits.
func (r *Repository) Brief(ctx context.Context, task string, options BriefOptions) (string, error) {
	var item *issue.Issue
	var err error
	if options.Issue != nil {
		item, err = issue.Parse(options.Issue)
	} else if strings.TrimSpace(task) == "" {
		err = errors.New(`the task is empty; describe it in a few words, such as "add a due date to invoices"`)
	}
	if err != nil {
		return "", err
	}
	whole, err := r.survey(ctx)
	if err != nil {
		return "", err
	}
	index := brief.NewIndex(whole, r.index(), r.history(ctx, brief.Commits))
	b, err := index.Brief(ctx, task, item, research.Options{
		Settings: r.input.Settings.Research, Root: r.Root, ReadOnly: !options.UpdateCache,
		Researcher: options.Researcher, Warnings: options.Warnings,
	})
	if err != nil {
		return "", err
	}
	if options.JSON {
		return asJSON(b)
	}
	return b.Markdown(cmp.Or(options.Budget, page.DefaultBudget))
}

func (r *Repository) survey(ctx context.Context) (*survey.Survey, error) {
	result, err := r.analyze(ctx)
	if err != nil {
		return nil, err
	}
	return survey.New(r.input.Tree, r.input.Entries, result), nil
}

// asJSON leaves "<" escaped, so that no text of the repository closes a tag that a caller puts around the result.
func asJSON[T any](value T) (string, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	return string(data) + "\n", err
}
