package overlay

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"sync"
)

// Version returns a number for a file that is the same only if its bytes are. A new number says nothing.
type Version func(name string) int

// Watch remembers the files that are read through it, also those that are missing, to tell later whether any has
// changed. The zero Watch is ready, and safe for concurrent use.
type Watch struct {
	mutex sync.Mutex
	read  map[string]state
}

type state struct {
	version int
	sum     [sha256.Size]byte
}

// Over returns a tree whose reads are watched.
func (w *Watch) Over(tree fs.FS, version Version) fs.FS { return watched{w, tree, version} }

// Changed tells whether a file that was read has other bytes in a later state of the tree.
func (w *Watch) Changed(tree fs.FS, version Version) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for name, before := range w.read {
		if now := version(name); now != before.version {
			if sumOf(tree, name) != before.sum {
				return true
			}
			w.read[name] = state{now, before.sum}
		}
	}
	return false
}

// Differs is Changed for a tree that has no versions. isSame may vouch for a file.
func (w *Watch) Differs(tree fs.FS, isSame func(name string) bool) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for name, before := range w.read {
		if !isSame(name) && sumOf(tree, name) != before.sum {
			return true
		}
	}
	return false
}

// Len counts the files that were read.
func (w *Watch) Len() int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return len(w.read)
}

// sumOf gives the same sum to all that is no readable file.
func sumOf(tree fs.FS, name string) (sum [sha256.Size]byte) {
	if info, err := fs.Stat(tree, name); err != nil || !info.Mode().IsRegular() {
		return sum
	}
	file, err := tree.Open(name)
	if err != nil {
		return sum
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err == nil {
		hash.Sum(sum[:0])
	}
	return sum
}

type watched struct {
	*Watch
	tree    fs.FS
	version Version
}

// note sums up a file before the caller reads it, so that a change in between shows as a change.
func (w watched) note(name string) fs.FS {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, known := w.read[name]; !known {
		if w.read == nil {
			w.read = map[string]state{}
		}
		w.read[name] = state{w.version(name), sumOf(w.tree, name)}
	}
	return w.tree
}

func (w watched) Open(name string) (fs.File, error)          { return w.note(name).Open(name) }
func (w watched) ReadFile(name string) ([]byte, error)       { return fs.ReadFile(w.note(name), name) }
func (w watched) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(w.note(name), name) }
func (w watched) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(w.tree, name) }
func (w watched) ReadLink(name string) (string, error)       { return fs.ReadLink(w.tree, name) }
func (w watched) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(w.tree, name) }
