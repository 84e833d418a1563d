// Package scanner finds a repository's shadow dependencies: the tables, columns, keys, variables, routes and paths
// that its code names by string.
//
// Scan answers the plain question. Open gives a Repository to ask more of: what depends on a resource, what a change
// breaks, which code is similar. A scan runs none of the scanned code, uses no network and writes nothing in the tree.
package scanner

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/overlay"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// Options says what to scan. The zero value scans the current folder, as `shadowscan` does.
type Options struct {
	// Dir is the folder that relative paths start from, by default the current one.
	Dir string
	// Root is read whole, for context. By default it is the nearest folder at or above Paths that has
	// .shadowscan.yaml or .git, else their common folder.
	Root string
	// Paths chooses what is reported: folders, files or "./...".
	Paths []string
	// Skip holds files that are not read, such as an earlier report.
	Skip []string
	// KeepIgnoring leaves a file that git ignores unread even where Paths, or a report to verify, names it.
	KeepIgnoring bool
	// Similarity, if set, turns the similarity layer on or off whatever .shadowscan.yaml says.
	Similarity *bool
	// NoCache keeps the scan from reading or writing the cache, which lives in CacheDir, by default in the user's
	// cache folder.
	NoCache  bool
	CacheDir string
	// Background, if set, is handed the writing of a scan to the cache, so that the report need not wait for it.
	// Give it the Go method of a sync.WaitGroup, and wait for that before the program ends.
	Background func(work func())
	// Progress, if set, is called as each file is read, from any goroutine.
	Progress func(done, total int)
}

// Repository is a tree of files as it stood when it was opened. It is read and analysed once, when a question first
// needs that. It is safe for concurrent use; the reports that it returns may share data, and are not to be changed.
type Repository struct {
	// Root is the absolute path of the folder that the paths in reports start from.
	Root string
	// MinRisk and FailOn are what .shadowscan.yaml asks of a command, or empty. Reports hold every finding.
	MinRisk, FailOn report.Risk

	options Options
	listing walk.Options
	input   engine.Input
	// workspace is the one that the Repository is a state of, if any, and version gives the versions of its files.
	workspace *Workspace
	version   overlay.Version

	mutex   sync.Mutex
	files   []*fact.File
	skipped []report.Skipped
	result  *engine.Result
	stored  atomic.Pointer[snapshot.Stored]
	// isCompared is set once a diff wants the parts of the scan, for its base.
	isCompared atomic.Bool
	// index is for use once the files are read.
	index func() *similar.Index
}

// Scan returns the sites, findings and contracts below the paths.
func Scan(ctx context.Context, options Options) (*report.Report, error) {
	repository, err := Open(options)
	if err != nil {
		return nil, err
	}
	return repository.Scan(ctx)
}

// Open finds the root, reads its .shadowscan.yaml and lists its files.
func Open(options Options) (*Repository, error) {
	r := &Repository{options: options}
	if err := r.locate(); err != nil {
		return nil, err
	}
	r.input.Tree = walk.Disk(r.Root)
	if err := r.list(r.input.Tree); err != nil {
		return nil, err
	}
	r.openCache()
	r.prepare()
	return r, nil
}

// list reads the settings and lists the files.
func (r *Repository) list(tree fs.FS) (err error) {
	if r.input.Settings, err = config.Load(tree, rule.IDs()); err != nil {
		return err
	}
	settings := &r.input.Settings
	if r.options.Similarity != nil {
		settings.Similarity = *r.options.Similarity
	}
	r.MinRisk, r.FailOn = settings.MinRisk, settings.FailOn
	r.listing.Exclude, r.listing.Committed = settings.Exclude, walk.Committed(r.Root)
	r.listing.Checkout, r.listing.KeepIgnoring = walk.NewCheckout(r.Root), r.options.KeepIgnoring
	r.input.Entries, r.input.Skipped, err = walk.List(tree, r.listing)
	return err
}

// prepare sets up the progress count and the similarity index.
func (r *Repository) prepare() {
	if progress := r.options.Progress; progress != nil {
		var done atomic.Int64
		r.input.Progress = func() { progress(int(done.Add(1)), len(r.input.Entries)) }
	}
	build := similar.New
	if r.workspace != nil {
		build = r.workspace.indexOf
	}
	r.index = sync.OnceValue(func() *similar.Index { return build(r.files) })
}

// locate finds the root, and where the paths and the skipped files lie in it.
func (r *Repository) locate() (err error) {
	var paths []string
	for _, name := range r.options.Paths {
		paths = append(paths, r.fromDir(name))
	}
	root := r.options.Root
	if root != "" {
		root = r.fromDir(root)
	} else if len(paths) == 0 {
		paths = []string{r.fromDir(".")}
	}
	if r.Root, r.listing.Named, err = walk.Root(root, paths); err != nil {
		return err
	}
	for _, name := range r.options.Skip {
		if inside, ok := r.inRoot(name); ok {
			r.listing.Omit = append(r.listing.Omit, inside)
		}
	}
	return nil
}

func (r *Repository) fromDir(name string) string {
	if r.options.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.options.Dir, name)
}

// inRoot returns the path below the root of something that exists there, and that the user named.
func (r *Repository) inRoot(name string) (string, bool) {
	_, named, err := walk.Root(r.Root, []string{r.fromDir(name)})
	if err != nil {
		return "", false
	}
	return named[0], true
}

// asPath takes FILE or FILE:REST as the user typed it, and returns it with FILE relative to the root if it exists.
func (r *Repository) asPath(typed string) string {
	volume := len(filepath.VolumeName(typed))
	name, _, _ := strings.Cut(typed[volume:], ":")
	name = typed[:volume] + name
	if inside, ok := r.inRoot(name); ok && name != "" && git.ValidPath(inside) {
		return inside + typed[len(name):]
	}
	return strings.TrimPrefix(filepath.ToSlash(typed), "./")
}

// read returns the facts of the files.
func (r *Repository) read(ctx context.Context) ([]*fact.File, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.files == nil {
		files, skipped, err := r.workspace.read(ctx, r)
		if err != nil {
			return nil, err
		}
		r.files, r.skipped = append([]*fact.File{}, files...), skipped
	}
	return r.files, nil
}

// analyze returns the scan of the whole root.
func (r *Repository) analyze(ctx context.Context) (*engine.Result, error) {
	if _, err := r.read(ctx); err != nil {
		return nil, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.result == nil {
		result, err := r.workspace.analyze(ctx, r)
		if err != nil {
			return nil, err
		}
		r.result = result
	}
	return r.result, nil
}

// snapshot returns the scan of the whole root, without reading the files if the cache has it.
func (r *Repository) snapshot(ctx context.Context) (*snapshot.Stored, error) {
	if stored := r.stored.Load(); stored != nil {
		return stored, nil
	}
	settings := r.input.Settings
	settings.Similarity = false
	question := []string{"snapshot", fmt.Sprintf("%#v", settings)}
	stored, err := engine.Remember(ctx, r.input, question, func() (*snapshot.Stored, error) {
		result, err := r.analyze(ctx)
		if err != nil {
			return nil, err
		}
		return new(snapshot.Store(result)), nil
	}, r.options.Background)
	r.stored.Store(stored)
	return stored, err
}

// linked returns the snapshot with its files.
func (r *Repository) linked(ctx context.Context) (*snapshot.Scan, error) {
	files, err := r.read(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := r.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	return stored.Open(files), nil
}

// CacheUse counts the files so far whose facts came from the cache, and those that were parsed.
func (r *Repository) CacheUse() (hits, misses int) {
	if r.input.Memory == nil {
		return 0, 0
	}
	return r.input.Memory.Use()
}

// Rules describes the rules, most serious first.
func Rules() []report.Rule { return rule.All() }
