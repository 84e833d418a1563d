package git

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// Tree is the part of a commit, an index or a work tree that lies below a folder, with the files of its submodules.
// A file that a filter stores, such as LFS, is read from the work tree. It is safe for concurrent use, and its user
// closes it.
type Tree struct {
	work    fs.FS
	entries map[string]*entry
	// submodules gives the commit of each.
	submodules map[string]string
	// onDisk holds the folders in which the work tree's files count too.
	onDisk []string
	stores []*objects
	// head is the changed side, in a base that is aligned with it.
	head *Tree
}

func newTree(work fs.FS) *Tree {
	top := &entry{name: ".", mode: fs.ModeDir}
	return &Tree{work: work, entries: map[string]*entry{".": top}, submodules: map[string]string{}}
}

func (t *Tree) orClosed(err error) (*Tree, error) {
	if err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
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
func (t *Tree) Close() error {
	var first error
	for _, store := range t.stores {
		first = cmp.Or(first, store.close())
	}
	return first
}

// Holds tells whether a file or folder comes from git's objects.
func (t *Tree) Holds(name string) bool { return t.entries[name] != nil }

// IsCheckedOut tells whether the tree is the work tree, with nothing added.
func (t *Tree) IsCheckedOut() bool { return len(t.entries) == 1 && t.OnDisk(".") }

// OnDisk tells whether a path lies where the work tree's files count.
func (t *Tree) OnDisk(name string) bool {
	return slices.ContainsFunc(t.onDisk, func(folder string) bool {
		return folder == "." || strings.HasPrefix(name+"/", folder+"/")
	})
}

// Shares tells whether another tree has the same object for a file.
func (t *Tree) Shares(other *Tree, name string) bool {
	mine, theirs := t.entries[name], other.entries[name]
	return mine != nil && theirs != nil && mine.id == theirs.id
}

// Unchanged tells whether a file of a base has the same bytes on the side that it is aligned with.
func (t *Tree) Unchanged(name string) bool {
	if t.head.Holds(name) || !t.head.OnDisk(name) {
		return t.Shares(t.head, name)
	}
	return t.MatchesDisk(name)
}

// MatchesDisk tells whether a file has the same bytes in the work tree as here.
func (t *Tree) MatchesDisk(name string) bool {
	e := t.entries[name]
	if e == nil {
		return t.OnDisk(name)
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

// Open opens a file or folder.
func (t *Tree) Open(name string) (fs.File, error) {
	e := t.entries[name]
	switch {
	case e == nil && t.OnDisk(name):
		return t.work.Open(name)
	case e == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case e.isNeeded:
		return nil, &fs.PathError{Op: "open", Path: name, Err: e.store.fail(errPartialClone)}
	case e.lack != "":
		return nil, &fs.PathError{Op: "open", Path: name, Err: e.lack}
	case e.IsDir():
		kids, err := t.kids(name, e)
		return &file{bytes.NewReader(nil), e, kids}, err
	}
	data, err := e.store.read(e.id)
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

// kids lists a folder, with what the work tree has in it if that counts.
func (t *Tree) kids(name string, folder *entry) ([]fs.DirEntry, error) {
	kids := slices.Clone(folder.kids)
	if !t.OnDisk(name) {
		return kids, nil
	}
	onDisk, err := fs.ReadDir(t.work, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, kid := range onDisk {
		if !t.Holds(path.Join(name, kid.Name())) {
			kids = append(kids, kid)
		}
	}
	return kids, nil
}

// entry is a file or folder of a commit: both its fs.DirEntry and its fs.FileInfo.
type entry struct {
	name, id string
	size     int64
	mode     fs.FileMode
	kids     []fs.DirEntry
	store    *objects
	lack     Lack
	// isNeeded marks a file that git lacks, and without which a comparison would be wrong.
	isNeeded bool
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
