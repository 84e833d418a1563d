package git

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Tree is the part of a commit that lies below a folder of the work tree. It is safe for concurrent use.
//
// Where the work tree differs from a commit without anyone having changed it, Tree follows the work tree: submodules
// and files that a filter stores are read from there, and what a sparse checkout leaves out is absent.
type Tree struct {
	work       fs.FS
	entries    map[string]*entry
	submodules []string
	objects    *objects
}

// Open serves a commit. work is the work tree at folder. The caller closes the Tree.
func Open(ctx context.Context, folder string, work fs.FS, commit string) (*Tree, error) {
	r := repository{folder}
	listing, err := r.run(ctx, "ls-tree", "-r", "-l", "-z", commit)
	if err != nil {
		if strings.Contains(err.Error(), "promisor") {
			return nil, errPartialClone
		}
		return nil, err
	}
	absent, err := r.leftOut(ctx)
	if err != nil {
		return nil, err
	}
	t := &Tree{work: work, entries: map[string]*entry{".": {name: ".", mode: fs.ModeDir}}}
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if absent[name] {
			if _, err := fs.Stat(work, name); err != nil {
				continue
			}
		}
		t.list(name, strings.Fields(about))
	}
	t.objects, err = r.objects(ctx)
	return t, err
}

// leftOut returns the files that git does not look for in the work tree.
func (r repository) leftOut(ctx context.Context) (map[string]bool, error) {
	listing, err := r.run(ctx, "ls-files", "-t", "-z")
	names := map[string]bool{}
	for line := range strings.SplitSeq(listing, "\x00") {
		if name, skipped := strings.CutPrefix(line, "S "); skipped {
			names[name] = true
		}
	}
	return names, err
}

// list takes in one line of ls-tree, whose fields are mode, type, id and size.
func (t *Tree) list(name string, fields []string) {
	switch {
	case len(fields) != 4 || !fs.ValidPath(name):
	case fields[1] == "commit":
		if info, err := fs.Lstat(t.work, name); err == nil && info.IsDir() {
			t.submodules = append(t.submodules, name)
			t.add(name, &entry{mode: fs.ModeDir})
		}
	case strings.HasPrefix(fields[0], "100"):
		size, err := strconv.ParseInt(fields[3], 10, 64)
		if err != nil {
			// The clone lacks this object, which matters only if the scan goes on to read it.
			size = 1
		}
		t.add(name, &entry{id: fields[2], size: size})
	}
}

func (t *Tree) add(name string, e *entry) {
	folder := path.Dir(name)
	if t.entries[folder] == nil {
		t.add(folder, &entry{mode: fs.ModeDir})
	}
	e.name, t.entries[name] = path.Base(name), e
	t.entries[folder].kids = append(t.entries[folder].kids, e)
}

// Close ends git. Its error is that of the first file that could not be read: a base with holes is no base.
func (t *Tree) Close() error { return t.objects.close() }

// Holds tells whether the commit has a file or folder.
func (t *Tree) Holds(name string) bool { return t.entries[name] != nil }

// Unchanged tells whether a file has the same bytes in the work tree as in the commit.
func (t *Tree) Unchanged(name string) bool {
	e := t.entries[name]
	if e == nil {
		return t.InSubmodule(name)
	}
	data, err := fs.ReadFile(t.work, name)
	if err != nil || int64(len(data)) != e.size {
		return false
	}
	digest := sha1.New()
	if len(e.id) == hex.EncodedLen(sha256.Size) {
		digest = sha256.New()
	}
	digest.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	digest.Write(data)
	return hex.EncodeToString(digest.Sum(nil)) == e.id
}

// InSubmodule tells whether a path is a submodule, or lies in one.
func (t *Tree) InSubmodule(name string) bool {
	return slices.ContainsFunc(t.submodules, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// Open opens a file or folder.
func (t *Tree) Open(name string) (fs.File, error) {
	e := t.entries[name]
	switch {
	case t.InSubmodule(name):
		return t.work.Open(name)
	case e == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case e.IsDir():
		return &file{bytes.NewReader(nil), e, slices.Clone(e.kids)}, nil
	}
	data, err := t.objects.read(e.id)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs.")) || bytes.HasPrefix(data, []byte("\x00GITCRYPT")) {
		if info, err := fs.Lstat(t.work, name); err == nil && info.Mode().IsRegular() {
			return t.work.Open(name)
		}
	}
	return &file{bytes.NewReader(data), e, nil}, nil
}

// entry is a file or folder of a commit: both its fs.DirEntry and its fs.FileInfo.
type entry struct {
	name, id string
	size     int64
	mode     fs.FileMode
	kids     []fs.DirEntry
}

func (e *entry) Name() string               { return e.name }
func (e *entry) Size() int64                { return e.size }
func (e *entry) Mode() fs.FileMode          { return e.mode }
func (e *entry) Type() fs.FileMode          { return e.mode }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return nil }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }

// file is an open entry.
type file struct {
	*bytes.Reader
	entry  *entry
	unread []fs.DirEntry
}

func (f *file) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *file) Close() error               { return nil }

func (f *file) ReadDir(limit int) ([]fs.DirEntry, error) {
	size := len(f.unread)
	if limit > 0 {
		if size == 0 {
			return nil, io.EOF
		}
		size = min(size, limit)
	}
	read := f.unread[:size:size]
	f.unread = f.unread[size:]
	return read, nil
}
