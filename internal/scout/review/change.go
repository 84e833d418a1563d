package review

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/git"
)

// change holds the files that differ from the base, each with the lines that are new or altered.
type change map[string]map[int]bool

// maxCompared is the size above which a file counts as changed, and none of its lines.
const maxCompared = 4 << 20

// changeOf compares the listed files, and the brief's own, with their merge base.
func changeOf(ctx context.Context, in Input) (change, error) {
	commit, err := git.MergeBase(ctx, in.Root, "HEAD", in.Base)
	if err != nil {
		return nil, err
	}
	base, err := git.Commit(ctx, in.Root, in.Tree, commit)
	if err != nil {
		return nil, err
	}
	c := change{}
	for _, name := range slices.Concat(in.Survey.Paths, in.Survey.Tests) {
		if name == in.BriefFile || base.MatchesDisk(name) {
			continue
		}
		data, missing := fs.ReadFile(base, name)
		before, _ := source.Decode(data)
		now := in.Survey.Sources.Unmasked(name)
		if lines, differs := changedLines(before, now); differs || missing != nil || now == "" {
			c[name] = lines
		}
	}
	for _, name := range in.Brief.Files {
		if _, err := fs.Stat(in.Tree, name); errors.Is(err, fs.ErrNotExist) && base.Holds(name) {
			c[name] = map[int]bool{}
		}
	}
	return c, errors.Join(ctx.Err(), base.Close())
}

// changedLines returns the numbers of the lines that are new in a text. Line ends do not count.
func changedLines(before, now string) (lines map[int]bool, differs bool) {
	lines = map[int]bool{}
	if max(len(before), len(now)) > maxCompared {
		return lines, before != now
	}
	split := func(text string) []string { return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") }
	hunks := lcs.DiffLines(split(before), split(now))
	for _, hunk := range hunks {
		for line := hunk.ReplStart; line < hunk.ReplEnd; line++ {
			lines[line+1] = true
		}
	}
	return lines, len(hunks) > 0
}
