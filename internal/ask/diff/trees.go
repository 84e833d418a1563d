package diff

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/report"
)

// WorkTree is the changed side. The base is listed and judged by the same options and settings, so that a change of
// those makes no old finding new.
type WorkTree struct {
	Root    string
	Listing walk.Options
	Input   engine.Input
	// Read and Analyze are the two halves of the work tree's scan. They are called only once git has found the base.
	Read    func(context.Context) ([]*fact.File, error)
	Analyze func(context.Context) (*engine.Result, error)
	// Staged puts the index in the place of the work tree's files, and Commit, if set, a revision.
	Staged bool
	Commit string
	// Kept, if set, keeps the scan of the base for the next comparison.
	Kept *Kept
}

// Since returns what the changed side breaks or adds since its merge base with a revision. While a merge is under
// way, that since HEAD is what neither of the merged sides had.
func Since(ctx context.Context, rev string, work WorkTree) (*report.Report, error) {
	bases, err := work.bases(ctx, rev)
	if err != nil {
		return nil, err
	}
	tree, err := work.open(ctx)
	if err != nil {
		return nil, err
	}
	change, err := work.compareWith(ctx, tree, bases)
	if err := errors.Join(err, tree.Close()); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return change, nil
}

func (w WorkTree) bases(ctx context.Context, rev string) ([]string, error) {
	base, err := git.MergeBase(ctx, w.Root, cmp.Or(w.Commit, "HEAD"), rev)
	if err != nil || rev != "HEAD" || w.Commit != "" {
		return []string{base}, err
	}
	merged, err := git.Merging(ctx, w.Root)
	return append([]string{base}, merged...), err
}

func (w WorkTree) open(ctx context.Context) (*git.Tree, error) {
	switch {
	case w.Commit != "":
		return git.Commit(ctx, w.Root, w.Input.Tree, w.Commit)
	case w.Staged:
		return git.Index(ctx, w.Root, w.Input.Tree)
	}
	return git.WorkTree(ctx, w.Root, w.Input.Tree)
}

// side is a tree whose files are read.
type side struct {
	tree    *git.Tree
	input   engine.Input
	files   []*fact.File
	skipped []report.Skipped
}

func (s side) analyze(ctx context.Context) (*engine.Result, error) {
	return engine.AnalyzeForRescan(ctx, s.input, s.files, s.skipped)
}

// compareWith compares a tree with each of some commits.
func (w WorkTree) compareWith(ctx context.Context, tree *git.Tree, bases []string) (_ *report.Report, err error) {
	c := &comparer{work: w, head: side{tree: tree, input: w.Input}}
	if !tree.IsCheckedOut() {
		if c.head, err = c.list(tree); err != nil {
			return nil, err
		}
	}
	changes := make([]*report.Report, len(bases))
	for i, commit := range bases {
		base, err := git.Commit(ctx, w.Root, w.Input.Tree, commit)
		if err != nil {
			return nil, err
		}
		changes[i], err = c.compareWith(ctx, base, commit)
		if err := errors.Join(err, base.Close()); err != nil {
			return nil, err
		}
	}
	return newToAll(changes), nil
}

// comparer compares the changed side with each of its bases.
type comparer struct {
	work WorkTree
	// onDisk holds the work tree's files, once the changed side is read.
	onDisk map[string]*fact.File
	head   side
}

// compareWith analyses the changed side, and then of the base only what the change reaches.
func (c *comparer) compareWith(ctx context.Context, tree *git.Tree, commit string) (*report.Report, error) {
	lacking := tree.Align(c.head.tree)
	base, err := c.list(tree)
	if err != nil {
		return nil, err
	}
	if tree.IsWhole() && c.head.tree.IsWhole() && isUnchanged(base, c.head) {
		return &report.Report{Version: report.Version, Possible: []report.Place{}}, nil
	}
	if err := c.readHead(ctx); err != nil {
		return nil, err
	}
	kept := c.work.Kept.get(commit, base.input)
	var baseErr error
	var group conc.WaitGroup
	if kept != nil {
		base.files, base.skipped = kept.files, kept.skipped
	} else {
		group.Go(func() { baseErr = c.read(ctx, &base) })
	}
	analyze := c.work.Analyze
	if !c.head.tree.IsCheckedOut() {
		analyze = c.head.analyze
	}
	after, err := analyze(ctx)
	group.Wait()
	if err := cmp.Or(err, baseErr); err != nil {
		return nil, err
	}
	if kept == nil {
		kept = &keptBase{side: base, commit: commit}
		if kept.result, err = after.Rescan(ctx, base.input, base.files, base.skipped, tree.Unchanged); err != nil {
			return nil, err
		}
		c.work.Kept.set(kept)
	}
	// The result may be the repository's own, which other questions share.
	head := *after
	head.Report.Skipped = slices.Concat(head.Report.Skipped, uncompared(base, lacking), outgrown(base, c.head, after))
	return compare(kept.result.WithTree(tree), &head), nil
}

// isUnchanged tells whether two listed sides have the same files, with the same bytes.
func isUnchanged(base, head side) bool {
	sameEntry := func(a, b walk.Entry) bool { return a.Path == b.Path && a.Size == b.Size }
	if !slices.EqualFunc(base.input.Entries, head.input.Entries, sameEntry) ||
		!slices.Equal(base.input.Skipped, head.input.Skipped) {
		return false
	}
	var differs atomic.Bool
	iter.ForEach(base.input.Entries, func(entry *walk.Entry) {
		if !differs.Load() && !base.tree.Unchanged(entry.Path) {
			differs.Store(true)
		}
	})
	isChanged := func(s walk.Skipped) bool { return !base.tree.Unchanged(s.Path) }
	return !differs.Load() && !slices.ContainsFunc(base.input.Skipped, isChanged)
}

// readHead parses only those files that differ from the work tree's, which the cache serves.
func (c *comparer) readHead(ctx context.Context) error {
	if c.onDisk != nil {
		return nil
	}
	files, err := c.work.Read(ctx)
	if c.onDisk = byPath(files); err != nil || c.head.tree.IsCheckedOut() {
		c.head.files = files
		return err
	}
	return c.read(ctx, &c.head)
}

// uncompared returns the changed submodules whose base git lacks, less those that are excluded or vendored.
func uncompared(base side, lacking map[string]git.Lack) (skipped []report.Skipped) {
	for _, s := range base.skipped {
		if lack, ok := lacking[s.File]; ok {
			skipped = append(skipped, report.Skipped{File: s.File, Reason: lack.Error()})
		}
	}
	return skipped
}

// outgrown returns the files that were read in the base, and that a scan now passes over for their size.
func outgrown(base, head side, scan *engine.Result) (skipped []report.Skipped) {
	before, now := byPath(base.files), byPath(head.files)
	for _, entry := range head.input.Entries {
		old := before[entry.Path]
		if old == nil || now[entry.Path] != nil || entry.Size <= int64(len(old.Source)) {
			continue
		}
		if !slices.ContainsFunc(scan.Report.Skipped, func(s report.Skipped) bool { return s.File == entry.Path }) {
			const reason = "has grown, and is now taken for data or a bundle"
			skipped = append(skipped, report.Skipped{File: entry.Path, Reason: reason})
		}
	}
	return skipped
}

// list lists a tree as the work tree was listed.
func (c *comparer) list(tree *git.Tree) (s side, err error) {
	listing := c.work.Listing
	listing.Whole = true
	listing.Committed = func(name string) bool {
		return tree.Holds(name) || tree.OnDisk(name) && c.work.Listing.Committed(name)
	}
	s = side{tree: tree, input: c.work.Input}
	s.input.Tree, s.input.Progress = tree, nil
	s.input.Entries, s.input.Skipped, err = walk.List(tree, listing)
	return s, err
}

// read reads a listed side, with the facts that the work tree and the changed side have of the same bytes.
func (c *comparer) read(ctx context.Context, s *side) (err error) {
	tree, headFiles := s.tree, byPath(c.head.files)
	s.input.Known = func(entry walk.Entry) *fact.File {
		if tree != c.head.tree && tree.Shares(c.head.tree, entry.Path) {
			return headFiles[entry.Path]
		}
		if file := c.onDisk[entry.Path]; file != nil && tree.MatchesDisk(entry.Path) {
			return file
		}
		return nil
	}
	s.files, s.skipped, err = engine.Read(ctx, s.input)
	return err
}
