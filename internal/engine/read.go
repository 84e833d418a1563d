package engine

import (
	"context"
	"errors"
	"io/fs"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/report"
)

// ReadOptions steers Read.
type ReadOptions struct {
	// Known returns the facts of an entry that an earlier scan read with the same bytes, or nil. It may be nil.
	Known func(entry walk.Entry) *fact.File
	// Memory is the cache of the work tree. It may be nil, and with Known, which speaks of another tree, it is not used.
	Memory *Memory
	// Progress is called as each file is done, from any goroutine. It may be nil.
	Progress func()
}

// Read turns the listed files into facts, sorted by path, and lists those that could not be read.
func Read(ctx context.Context, in Input) ([]*fact.File, []report.Skipped, error) {
	type outcome struct {
		file *fact.File
		err  error
	}
	if in.Known != nil {
		in.Memory = nil
	}
	if in.Memory != nil {
		in.Memory.load(ctx, in)
	}
	outcomes := iter.Map(in.Entries, func(entry *walk.Entry) (o outcome) {
		if ctx.Err() == nil && source.Wanted(*entry) {
			o.file, o.err = in.read(*entry)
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
		if o.err != nil {
			skipped = append(skipped, report.Skipped{File: in.Entries[i].Path, Reason: o.err.Error()})
		} else if o.file != nil {
			files = append(files, o.file)
		}
	}
	if in.Memory != nil && ctx.Err() == nil {
		in.Memory.save()
	}
	source.MaskRecurring(files)
	return files, skipped, ctx.Err()
}

func (in Input) read(entry walk.Entry) (*fact.File, error) {
	if err := source.TooLarge(entry); err != nil {
		return nil, err
	}
	if in.Known != nil {
		if file := in.Known(entry); file != nil {
			return file, nil
		}
	}
	if in.Memory != nil {
		if file, loaded, err := in.Memory.read(entry); loaded {
			return file, err
		}
	}
	data, err := fs.ReadFile(in.Tree, entry.Path)
	if err != nil {
		return nil, errors.New(walk.Unreadable(err))
	}
	return source.Read(entry, data)
}
