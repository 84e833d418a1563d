package engine

import (
	"context"
	"io/fs"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/internal/source"
	"github.com/shadowscan/shadowscan/internal/walk"
	"github.com/shadowscan/shadowscan/report"
)

// ReadOptions steers Read.
type ReadOptions struct {
	// Known returns the facts of an entry that an earlier scan read with the same bytes, or nil. It may be nil.
	Known func(entry walk.Entry) *fact.File
	// Progress is called as each file is done, from any goroutine. It may be nil.
	Progress func()
}

// Read turns the listed files into facts, sorted by path, and lists those that could not be read.
func Read(ctx context.Context, in Input) ([]*fact.File, []report.Skipped, error) {
	type outcome struct {
		file   *fact.File
		reason string
	}
	outcomes := iter.Map(in.Entries, func(entry *walk.Entry) (o outcome) {
		if ctx.Err() == nil && source.Wanted(*entry) {
			o.file, o.reason = in.read(*entry)
		}
		if in.Progress != nil {
			in.Progress()
		}
		return o
	})
	var files []*fact.File
	var skipped []report.Skipped
	for _, s := range in.Skipped {
		skipped = append(skipped, report.Skipped{File: s.Path, Reason: s.Reason})
	}
	for i, o := range outcomes {
		if o.reason != "" {
			skipped = append(skipped, report.Skipped{File: in.Entries[i].Path, Reason: o.reason})
		} else if o.file != nil {
			files = append(files, o.file)
		}
	}
	source.MaskRecurring(files)
	return files, skipped, ctx.Err()
}

func (in Input) read(entry walk.Entry) (file *fact.File, reason string) {
	if in.Known != nil {
		if file := in.Known(entry); file != nil {
			return file, ""
		}
	}
	data, err := fs.ReadFile(in.Tree, entry.Path)
	if err != nil {
		return nil, walk.Unreadable(err)
	}
	if file, err = source.Read(entry, data); err != nil {
		return nil, err.Error()
	}
	return file, ""
}
