package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/overlay"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/report"
)

// Workspace reads and analyses one tree as it changes, and each time redoes only what differs from the last. Its
// answers are those of Read and Analyze. The zero Workspace is ready, and safe for concurrent use.
type Workspace struct {
	// Strict has each scan check that the passes keep their rules, for Result.Run to tell. Tests set it.
	Strict bool

	mutex sync.Mutex
	files map[string]*keptFile
	last  *keptScan
}

// keptFile is what reading a file gave.
type keptFile struct {
	test    bool
	version int
	sum     [sha256.Size]byte
	// own is what the file alone gives, and masked the same without the secrets of other files. Both may be nil.
	own, masked *fact.File
	err         error
}

// keptScan is the last scan, with all that it depends on besides the facts of the files.
type keptScan struct {
	*Result
	skipped []report.Skipped
}

// IsEmpty tells whether the workspace has read nothing yet.
func (w *Workspace) IsEmpty() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.files == nil
}

// Read parses the files whose bytes are new. The others keep their facts, pointer for pointer.
func (w *Workspace) Read(
	ctx context.Context, in Input, version overlay.Version,
) ([]*fact.File, []report.Skipped, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	kept := make([]*keptFile, len(in.Entries))
	files, skipped := readEach(ctx, in, func(i int) (*fact.File, error) {
		entry := in.Entries[i]
		kept[i] = readAgain(in, entry, version(entry.Path), w.files[entry.Path])
		return kept[i].own, kept[i].err
	})
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	now := make(map[string]*keptFile, len(files))
	for i, file := range kept {
		if file != nil {
			now[in.Entries[i].Path] = file
		}
	}
	maskAgain(files, w.files, now)
	w.files = now
	return files, skipped, nil
}

// readAgain returns a file's state, which is before itself where nothing at all has changed.
func readAgain(in Input, entry walk.Entry, version int, before *keptFile) *keptFile {
	if before != nil && before.test != entry.Test {
		before = nil
	}
	// What the cache keeps must be of the very bytes that it has summed up.
	loaded := in.Memory.content(entry)
	if loaded == nil && before != nil && before.version == version {
		return before
	}
	now := &keptFile{test: entry.Test, version: version}
	parse := func() (*fact.File, error) { return in.read(entry) }
	if loaded != nil {
		now.sum = loaded.sum
	} else if data, err := fs.ReadFile(in.Tree, entry.Path); err != nil {
		now.err = errors.New(walk.Unreadable(err))
		return now
	} else {
		now.sum, parse = sha256.Sum256(data), func() (*fact.File, error) { return source.Read(entry, data) }
	}
	if before != nil && before.sum == now.sum {
		now.own, now.masked, now.err = before.own, before.masked, before.err
	} else {
		now.own, now.err = parse()
	}
	return now
}

// maskAgain is source.MaskRecurring that leaves each file as it was if it can. While the secrets stay the same, it
// looks only at the new files.
func maskAgain(files []*fact.File, before, now map[string]*keptFile) {
	sameSecrets := true
	for _, one := range []map[string]*keptFile{before, now} {
		for path, file := range one {
			if len(file.secrets()) > 0 && !slices.EqualFunc(before[path].secrets(), now[path].secrets(), sameSecret) {
				sameSecrets = false
			}
		}
	}
	masked := slices.DeleteFunc(slices.Clone(files), func(file *fact.File) bool {
		return sameSecrets && now[file.Path].masked != nil && len(file.Secrets) == 0
	})
	source.MaskRecurring(masked)
	for _, file := range masked {
		if kept := now[file.Path]; kept.masked == nil || kept.masked.Source != file.Source {
			kept.masked = file
		}
	}
	for i, file := range files {
		files[i] = now[file.Path].masked
	}
}

func (f *keptFile) secrets() []fact.Secret {
	if f == nil || f.own == nil {
		return nil
	}
	return f.own.Secrets
}

func sameSecret(a, b fact.Secret) bool {
	a.Span = b.Span
	return a == b
}

// Analyze is the second half of a scan, on what Read returned.
func (w *Workspace) Analyze(
	ctx context.Context, in Input, version overlay.Version, files []*fact.File, skipped []report.Skipped,
) (*Result, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	last, tree := w.last, in.Tree
	var projects *project.Index
	if last != nil && reflect.DeepEqual(last.Scan.Settings, in.Settings) && !last.watch.Changed(tree, version) {
		in.Tree = last.watch.Over(tree, version)
		projects = last.Scan.Projects.Update(in.Tree, in.paths(), last.Scan.Files, files)
	}
	now := &keptScan{skipped: skipped}
	var err error
	switch {
	case projects == nil:
		watch := &overlay.Watch{}
		in.Tree = watch.Over(tree, version)
		now.Result, err = w.run(nil, watch, func(run *pass.Run) (*Result, error) {
			return in.analyze(ctx, files, skipped, run)
		})
	case projects == last.Scan.Projects && slices.Equal(last.Scan.Files, files) && slices.Equal(last.skipped, skipped):
		now = last
	default:
		now.Result, err = w.run(last.Run, last.watch, func(run *pass.Run) (*Result, error) {
			return in.analyzeAfter(ctx, last.Result, files, skipped, projects, run)
		})
	}
	if err != nil {
		return nil, err
	}
	w.last = now
	return now.WithTree(tree), nil
}

// run does a scan that keeps its parts, and takes over those of previous, which may be nil.
func (w *Workspace) run(
	previous *pass.Run, watch *overlay.Watch, scan func(*pass.Run) (*Result, error),
) (*Result, error) {
	run := pass.NewRun(previous)
	defer run.Close()
	if w.Strict {
		run.Strict()
	}
	result, err := scan(run)
	if err == nil {
		result.Run, result.watch = run, watch
	}
	return result, err
}

// Inspect returns the scan behind a *scanner.Repository, and StrictWorkspace sets Strict for a *scanner.Workspace.
// That package sets both, since its own API may show no internal type.
var (
	Inspect         func(ctx context.Context, repository any) (*Result, error)
	StrictWorkspace func(workspace any)
)
