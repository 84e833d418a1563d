package scanner

import (
	"cmp"
	"context"

	"github.com/shadowscan/shadowscan/internal/ask/diff"
	"github.com/shadowscan/shadowscan/report"
)

// DiffOptions names the two sides of a change. The zero value compares the work tree with HEAD.
type DiffOptions struct {
	// Base is the revision whose merge base with the changed side is compared with it, by default HEAD.
	Base string
	// Staged takes git's index for the changed side, and Commit, if set, a revision.
	Staged bool
	Commit string
}

// Diff returns what the work tree breaks or adds since its merge base with a git revision, by default HEAD.
// It counts uncommitted and untracked files, and changes neither the work tree nor the index.
func (r *Repository) Diff(ctx context.Context, rev string) (*report.Report, error) {
	return r.DiffWith(ctx, DiffOptions{Base: rev})
}

// DiffWith is Diff for a change that may be staged or committed. Both sides are judged by the work tree's settings.
func (r *Repository) DiffWith(ctx context.Context, options DiffOptions) (*report.Report, error) {
	r.isCompared.Store(true)
	var kept *diff.Kept
	if r.workspace != nil {
		kept = &r.workspace.base
	}
	change, err := diff.Since(ctx, cmp.Or(options.Base, "HEAD"), diff.WorkTree{
		Root: r.Root, Listing: r.listing, Input: r.input, Read: r.read, Analyze: r.analyze,
		Staged: options.Staged, Commit: options.Commit, Kept: kept,
	})
	if err != nil {
		return nil, err
	}
	return r.chooseIfAsked(change), nil
}
