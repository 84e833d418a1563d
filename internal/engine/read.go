package engine

import (
	"context"
	"errors"
	"io/fs"
	"runtime"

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
	// Memory is the cache of the work tree. It may be nil. It is not used with Known, which is of another tree.
	Memory *Memory
	// Progress is called as each file is done, from any goroutine. It may be nil.
	Progress func()
}

// Read turns the listed files into facts, sorted by path, and lists those that could not be read.
func Read(ctx context.Context, in Input) ([]*fact.File, []report.Skipped, error) {
	if in.Known != nil {
		in.Memory = nil
	}
	files, skipped := readEach(ctx, in, func(i int) (*fact.File, error) { return in.read(in.Entries[i]) })
	source.MaskRecurring(files)
	return files, skipped, ctx.Err()
}

// readEach calls read, in parallel, with the number of each entry that may give facts.
func readEach(ctx context.Context, in Input, read func(i int) (*fact.File, error)) ([]*fact.File, []report.Skipped) {
	type outcome struct {
		file *fact.File
		err  error
	}
	if in.Memory != nil {
		in.Memory.load(ctx, in)
	}
	otherLocales := source.OtherLocales(in.Entries)
	outcomes := make([]outcome, len(in.Entries))
	// The command gives the scheduler a processor more than there are cores, which is to stay idle here.
	parsers := iter.Iterator[outcome]{MaxGoroutines: min(runtime.GOMAXPROCS(0), runtime.NumCPU())}
	parsers.ForEachIdx(outcomes, func(i int, o *outcome) {
		if ctx.Err() == nil && source.Wanted(in.Entries[i]) && !otherLocales[in.Entries[i].Path] {
			if o.err = source.TooLarge(in.Entries[i]); o.err == nil {
				o.file, o.err = read(i)
			}
		}
		if in.Progress != nil {
			in.Progress()
		}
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
	return files, skipped
}

func (in Input) read(entry walk.Entry) (*fact.File, error) {
	if in.Known != nil {
		if file := in.Known(entry); file != nil {
			return file, nil
		}
	}
	if loaded := in.Memory.content(entry); loaded != nil {
		return in.Memory.read(entry, loaded)
	}
	data, err := fs.ReadFile(in.Tree, entry.Path)
	if err != nil {
		return nil, errors.New(walk.Unreadable(err))
	}
	return source.Read(entry, data)
}
