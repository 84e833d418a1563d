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
	"github.com/shadowscan/shadowscan/report"
)

// change holds the edit of each file that differs from the base.
type change map[string]*edit

// edit holds the replaced ranges of a file's lines, in order and counted from 0. A nil edit changes nothing.
type edit struct{ hunks []lcs.Diff }

// touches tells whether a line of the work tree is new or altered.
func (e *edit) touches(line int) bool {
	holds := func(h lcs.Diff) bool { return h.ReplStart < line && line <= h.ReplEnd }
	return e != nil && slices.ContainsFunc(e.hunks, holds)
}

// follow returns where a line of the base is now, and whether it stands as it was.
func (e *edit) follow(line int) (now int, stands bool) {
	now = line
	for i := 0; e != nil && i < len(e.hunks) && line > e.hunks[i].Start; i++ {
		h := e.hunks[i]
		if line <= h.End {
			return min(h.ReplStart+line-h.Start, h.ReplEnd), false
		}
		now = line + h.ReplEnd - h.End
	}
	return now, true
}

// maxCompared is the size above which a changed file counts as replaced whole.
const maxCompared = 4 << 20

// compare returns how the work tree differs from its merge base, and the sites of that base.
func compare(ctx context.Context, in Input) (c change, sites []report.Site, err error) {
	commit, err := git.MergeBase(ctx, in.Root, "HEAD", in.Base)
	if err != nil {
		return nil, nil, err
	}
	base, err := git.Commit(ctx, in.Root, in.Tree, commit)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	scan, err := in.Analyze(ctx, base)
	if err != nil {
		return nil, nil, err
	}
	c = change{}
	for _, name := range slices.Concat(in.Survey.Paths, in.Survey.Tests, scan.Scan.Paths) {
		if c[name] != nil || name == in.BriefFile || base.MatchesDisk(name) {
			continue
		}
		data, isNew := fs.ReadFile(base, name)
		before, _ := source.Decode(data)
		now := in.Survey.Sources.Unmasked(name)
		// Neither side of a binary file has text.
		if e := editOf(before, now); e.hunks != nil || isNew != nil || now == "" {
			c[name] = e
		}
	}
	return c, scan.Report.Sites, ctx.Err()
}

// editOf aligns two texts. Line ends do not count.
func editOf(before, now string) *edit {
	split := func(text string) []string { return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") }
	old, lines := split(before), split(now)
	switch {
	case slices.Equal(old, lines):
		return &edit{}
	case max(len(before), len(now)) > maxCompared:
		return &edit{[]lcs.Diff{{End: len(old), ReplEnd: len(lines)}}}
	}
	return &edit{lcs.DiffLines(old, lines)}
}
