// Package walk finds a repository's root and lists the files in it that are its own.
//
// It follows no link: what a link inside the root leads to is listed under its real path, and the rest is not ours.
package walk

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/repo/git"
)

// Options says what List leaves out. Paths are relative to the root, with "/".
type Options struct {
	// Named holds the folders and files that the user named. They are listed whatever their own path suggests.
	Named []string
	// Exclude holds globs. One without a slash matches at any depth.
	Exclude []string
	// Omit holds files that are never listed, such as the output file and the baseline.
	Omit []string
	// Committed tells whether a file is committed, or a folder holds one that is. It may be nil.
	Committed func(path string) bool
	// Checkout is what git knows of the root from outside it. It may be nil.
	Checkout *Checkout
	// Whole says that the tree also holds what is not checked out.
	Whole bool
	// KeepIgnoring leaves out what is ignored even where it is named.
	KeepIgnoring bool
}

// Entry is one regular file.
type Entry struct {
	Path    string
	Size    int64
	ModTime time.Time
	// Test is set for tests and their fixtures.
	Test bool
}

// Skipped is a file or folder that could not be read.
type Skipped struct{ Path, Reason string }

// folder is a place to list, with all that its ancestors decide about it.
type folder struct {
	path    string
	ignores rules
	exclude rules
	// base is the innermost named folder above, with its slash; only the path below it makes a file a test.
	base string
	// ignored is set below a folder that an ignore file names, where only committed files count.
	ignored bool
	// passage is set in a folder that is entered only on the way to something named.
	passage bool
}

type listing struct {
	entries []Entry
	skipped []Skipped
	folders []folder
}

type walker struct {
	tree fs.FS
	Options
	named, above map[string]bool
}

// List returns the files of a tree and what could not be read, both sorted by path.
func List(tree fs.FS, options Options) ([]Entry, []Skipped, error) {
	exclude, err := parseGlobs(options.Exclude)
	if err != nil {
		return nil, nil, err
	}
	w := walker{tree: tree, Options: options, named: map[string]bool{}, above: map[string]bool{}}
	for _, name := range options.Named {
		w.named[path.Clean(name)] = true
		for dir := path.Dir(name); !w.above[dir]; dir = path.Dir(dir) {
			w.above[dir] = true
		}
	}
	var all listing
	top := options.top()
	top.exclude = exclude
	for level := []folder{top}; len(level) > 0; {
		listings := iter.Map(level, w.read)
		level = nil
		for _, one := range listings {
			all.entries = append(all.entries, one.entries...)
			all.skipped = append(all.skipped, one.skipped...)
			level = append(level, one.folders...)
		}
	}
	if len(all.skipped) > 0 && all.skipped[0].Path == "." {
		return nil, nil, fmt.Errorf("the root %s", all.skipped[0].Reason)
	}
	slices.SortFunc(all.entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(all.skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	return all.entries, all.skipped, nil
}

// Unreadable gives the reason for a failed read, without the path, which would show where the root lies.
func Unreadable(err error) string {
	if lack, ok := errors.AsType[git.Lack](err); ok {
		return lack.Error()
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return "cannot be read: " + err.Error()
}

func (w *walker) read(start *folder) listing {
	here := *start
	kids, err := fs.ReadDir(w.tree, here.path)
	if err != nil {
		return listing{skipped: []Skipped{{here.path, Unreadable(err)}}}
	}
	if here.path != "." && !w.named[here.path] && holdsInstalled(kids) {
		here.passage = true
	}
	var found listing
	if here.path != "." && slices.ContainsFunc(kids, func(kid fs.DirEntry) bool { return kid.Name() == ".git" }) {
		isForeign, reason := w.isForeign(here.path)
		if reason != "" && !here.passage && !w.above[here.path] {
			found.skipped = append(found.skipped, Skipped{here.path, reason})
		}
		here.passage = here.passage || isForeign
		here.ignores = slices.Concat(here.ignores, w.Checkout.excludes(here.path))
	}
	here.ignores = here.ignores.with(w.tree, here.path, kids)
	found.skipped = append(found.skipped, w.absentFrom(here, kids)...)
	for _, kid := range kids {
		name := path.Join(here.path, kid.Name())
		switch {
		case kid.Name() == ".git":
		case w.KeepIgnoring && w.named[name] && w.ignores(here, name, kid.IsDir()):
			found.skipped = append(found.skipped, Skipped{name, "is ignored by git, and may be private"})
		case kid.IsDir():
			if next, ok := w.enter(here, name, kids); ok {
				found.folders = append(found.folders, next)
			}
		case kid.Type().IsRegular() && w.keeps(here, name):
			info, err := kid.Info()
			if err != nil {
				found.skipped = append(found.skipped, Skipped{name, Unreadable(err)})
				continue
			}
			isTest := IsTest(name[len(here.base):])
			found.entries = append(found.entries, Entry{name, info.Size(), info.ModTime(), isTest})
		}
	}
	return found
}

// enter decides about a folder inside parent, whose entries are siblings.
func (w *walker) enter(parent folder, name string, siblings []fs.DirEntry) (folder, bool) {
	next := parent
	next.path = name
	next.ignored = parent.ignored || parent.ignores.match(name, true)
	if w.named[name] {
		next.base, next.exclude, next.passage = name+"/", parent.exclude.sparing(name), false
		if !w.KeepIgnoring {
			next.ignores, next.ignored = parent.ignores.sparing(name), false
		}
		return next, true
	}
	next.passage = parent.passage || parent.exclude.match(name, true) || next.ignored && !w.committed(name) ||
		isVendored(w.tree, name, name[len(parent.base):], siblings)
	return next, !next.passage || w.above[name]
}

func (w *walker) keeps(here folder, name string) bool {
	switch {
	case slices.Contains(w.Omit, name):
		return false
	case w.named[name]:
		return true
	case here.passage || here.exclude.match(name, false):
		return false
	}
	return !w.ignores(here, name, false)
}

// ignores tells whether git leaves out an entry of a folder.
func (o Options) ignores(here folder, name string, isFolder bool) bool {
	return (here.ignored || here.ignores.match(name, isFolder)) && !o.committed(name)
}

func (o Options) committed(name string) bool { return o.Committed != nil && o.Committed(name) }

// Ignored tells whether git leaves out a file of a tree.
func Ignored(tree fs.FS, options Options, file string) bool {
	here := options.top()
	for part := range strings.SplitSeq(file, "/") {
		kids, _ := fs.ReadDir(tree, here.path)
		if here.path != "." {
			here.ignores = slices.Concat(here.ignores, options.Checkout.excludes(here.path))
		}
		here.ignores = here.ignores.with(tree, here.path, kids)
		here.path = path.Join(here.path, part)
		here.ignored = here.ignored || part == ".git" || here.ignores.match(here.path, here.path != file)
	}
	return here.ignored && !options.committed(file)
}
