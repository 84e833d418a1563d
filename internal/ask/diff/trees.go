package diff

import (
	"cmp"
	"context"
	"errors"

	"github.com/sourcegraph/conc"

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
}

// Since returns what the work tree breaks or adds since its merge base with a revision.
func Since(ctx context.Context, rev string, work WorkTree) (*report.Report, error) {
	commit, err := git.MergeBase(ctx, work.Root, rev)
	if err != nil {
		return nil, err
	}
	tree, err := git.Open(ctx, work.Root, work.Input.Tree, commit)
	if err != nil {
		return nil, err
	}
	base, head, err := scanBoth(ctx, tree, work)
	if err := errors.Join(err, tree.Close()); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return compare(base, head), nil
}

// scanBoth parses only those files of the base that differ from the work tree's, and then analyses the two side by
// side, so that each has work for the cores while the other is in a serial step.
func scanBoth(ctx context.Context, tree *git.Tree, work WorkTree) (base, head *engine.Result, err error) {
	headFiles, err := work.Read(ctx)
	if err != nil {
		return nil, nil, err
	}
	in, err := baseInput(tree, work, byPath(headFiles))
	if err != nil {
		return nil, nil, err
	}
	files, skipped, err := engine.Read(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	var baseErr error
	var group conc.WaitGroup
	group.Go(func() { base, baseErr = engine.Analyze(ctx, in, files, skipped) })
	head, err = work.Analyze(ctx)
	group.Wait()
	return base, head, cmp.Or(err, baseErr)
}

func baseInput(tree *git.Tree, work WorkTree, headFiles map[string]*fact.File) (in engine.Input, err error) {
	listing := work.Listing
	listing.Committed = func(name string) bool {
		return tree.Holds(name) || tree.InSubmodule(name) && work.Listing.Committed(name)
	}
	in = work.Input
	in.Tree, in.Progress = tree, nil
	in.Known = func(entry walk.Entry) *fact.File {
		if file := headFiles[entry.Path]; file != nil && tree.Unchanged(entry.Path) {
			return file
		}
		return nil
	}
	in.Entries, in.Skipped, err = walk.List(tree, listing)
	return in, err
}
