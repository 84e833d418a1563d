package scanner

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/ask/diff"
	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/overlay"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/report"
)

// Workspace follows one root as its files change, for a program that asks again and again, such as an editor. Each of
// its Repositories answers as one from Open would, but parses only the files that changed, and analyses only what
// they reach. It is safe for concurrent use.
type Workspace struct {
	// Root is the absolute path of the folder that the paths in reports start from.
	Root string

	options Options
	engine  engine.Workspace
	base    diff.Kept

	mutex sync.Mutex
	// clock counts the changes. refreshed is its value at the last Refresh, and edited at each buffer's last change.
	clock, refreshed int
	edited           map[string]int
	buffers          map[string][]byte
	// current is the last Repository, of the state at currentAt. Its list of files still holds if isListed is set,
	// and none of the files that listing read has changed.
	current   *Repository
	currentAt int
	isListed  bool
	listing   *overlay.Watch
	// index is the similarity index of the files in indexed.
	index   func() *similar.Index
	indexed []*fact.File
}

func init() {
	engine.Inspect = func(ctx context.Context, repository any) (*engine.Result, error) {
		return repository.(*Repository).analyze(ctx)
	}
	engine.StrictWorkspace = func(workspace any) { workspace.(*Workspace).engine.Strict = true }
}

// OpenWorkspace finds the root. The cache serves only to start with, and never holds an unsaved buffer.
func OpenWorkspace(options Options) (*Workspace, error) {
	r := &Repository{options: options}
	if err := r.locate(); err != nil {
		return nil, err
	}
	return &Workspace{Root: r.Root, options: options, edited: map[string]int{}, buffers: map[string][]byte{}}, nil
}

// Refresh says that anything on the disk may have changed. The next Repository lists the files again, and compares
// their bytes. Without it, a file that was read is not read again.
func (w *Workspace) Refresh() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.clock++
	w.refreshed, w.isListed = w.clock, false
}

// SetOverlay has content count as a file's, whatever the disk holds, until ClearOverlay. The path is absolute, or
// relative to the root. The file need not exist; one that a scan would not read, such as an ignored one, stays unread.
func (w *Workspace) SetOverlay(path string, content []byte) error {
	name, err := w.inside(path)
	if err != nil {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.clock++
	w.buffers[name], w.edited[name] = bytes.Clone(content), w.clock
	return nil
}

// ClearOverlay has the disk count again for a file.
func (w *Workspace) ClearOverlay(path string) error {
	name, err := w.inside(path)
	if err != nil {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, isSet := w.buffers[name]; isSet {
		w.clock++
		delete(w.buffers, name)
		w.edited[name], w.isListed = w.clock, false
	}
	return nil
}

// inside returns the name below the root of a file that need not exist.
func (w *Workspace) inside(path string) (string, error) {
	name := path
	if filepath.IsAbs(path) {
		name, _ = filepath.Rel(w.Root, withoutLinks(path))
	}
	if name = filepath.Clean(name); !filepath.IsLocal(name) || name == "." {
		return "", fmt.Errorf("%s is no file below the root; give a path in %s", path, w.Root)
	}
	return filepath.ToSlash(name), nil
}

// withoutLinks resolves the links in as much of a path as exists. The root has none, and an editor's paths may.
func withoutLinks(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(withoutLinks(folder), filepath.Base(path))
	}
	return path
}

// Repository returns the root as it stands now, with the overlays. Paths, if given, take the place of those in the
// options. Later changes leave the Repository as it is.
func (w *Workspace) Repository(paths ...string) (*Repository, error) {
	options := w.options
	if len(paths) > 0 {
		options.Paths, options.Root = paths, w.Root
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	samePaths := w.current != nil && slices.Equal(w.current.options.Paths, options.Paths)
	if samePaths && w.currentAt == w.clock {
		return w.current, nil
	}
	r := &Repository{Root: w.Root, options: options, workspace: w, version: w.version()}
	tree := overlay.New(walk.Disk(w.Root), w.buffers)
	if !samePaths || !w.reuseListing(r, tree) {
		w.isListed, w.listing = false, &overlay.Watch{}
		if err := r.locate(); err != nil {
			return nil, err
		}
		if r.Root != w.Root {
			return nil, fmt.Errorf("the root is now %s and no longer %s; open a new workspace", r.Root, w.Root)
		}
		if err := r.list(w.listing.Over(tree, r.version)); err != nil {
			return nil, err
		}
	}
	r.input.Tree = tree
	if len(w.buffers) == 0 && w.engine.IsEmpty() {
		r.openCache()
	}
	r.prepare()
	w.current, w.currentAt, w.isListed = r, w.clock, true
	return r, nil
}

// version returns the versions of the files as they are now.
func (w *Workspace) version() overlay.Version {
	refreshed, edited := w.refreshed, maps.Clone(w.edited)
	return func(name string) int { return max(refreshed, edited[name]) }
}

// reuseListing gives a Repository the settings and the files of the last one, if only the buffers of listed files
// have changed since.
func (w *Workspace) reuseListing(r *Repository, tree fs.FS) bool {
	if !w.isListed || w.listing.Changed(tree, r.version) {
		return false
	}
	last := w.current
	entries := slices.Clone(last.input.Entries)
	for name, data := range w.buffers {
		i, listed := slices.BinarySearchFunc(entries, name, func(entry walk.Entry, name string) int {
			return strings.Compare(entry.Path, name)
		})
		if listed {
			entries[i].Size = int64(len(data))
		} else if w.edited[name] > w.currentAt {
			return false
		}
	}
	r.MinRisk, r.FailOn, r.listing = last.MinRisk, last.FailOn, last.listing
	r.input = engine.Input{Entries: entries, Skipped: last.input.Skipped, Settings: last.input.Settings}
	return true
}

// indexOf returns the similarity index of some files, which is the last one if they are the same.
func (w *Workspace) indexOf(files []*fact.File) *similar.Index {
	w.mutex.Lock()
	if w.index == nil || !slices.Equal(w.indexed, files) {
		w.indexed, w.index = files, sync.OnceValue(func() *similar.Index { return similar.New(files) })
	}
	index := w.index
	w.mutex.Unlock()
	return index()
}

// read returns the facts of a Repository's files. Without a workspace, it reads them all.
func (w *Workspace) read(ctx context.Context, r *Repository) ([]*fact.File, []report.Skipped, error) {
	if w == nil {
		return engine.Read(ctx, r.input)
	}
	return w.engine.Read(ctx, r.input, r.version)
}

// analyze scans the files that a Repository has read. Without a workspace, it keeps nothing for a later edit.
func (w *Workspace) analyze(ctx context.Context, r *Repository) (*engine.Result, error) {
	if w == nil && r.isCompared.Load() {
		return engine.AnalyzeForRescan(ctx, r.input, r.files, r.skipped)
	}
	if w == nil {
		return engine.Analyze(ctx, r.input, r.files, r.skipped)
	}
	return w.engine.Analyze(ctx, r.input, r.version, r.files, r.skipped)
}
