// Package overlay is the file system of a workspace: unsaved buffers over the disk, and a watch on what is read.
package overlay

import (
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"
)

// tree serves some files from memory, and all else from the disk.
type tree struct {
	disk    fs.FS
	buffers fstest.MapFS
}

// New returns a file system in which each buffer takes the place of the file at its path, or adds one there.
func New(disk fs.FS, buffers map[string][]byte) fs.FS {
	if len(buffers) == 0 {
		return disk
	}
	t := tree{disk, fstest.MapFS{}}
	for name, data := range buffers {
		t.buffers[name] = &fstest.MapFile{Data: data}
	}
	return t
}

// holder returns the side that has a file. A folder is the disk's, unless only buffers lie in it.
func (t tree) holder(name string) fs.FS {
	if t.buffers[name] != nil {
		return t.buffers
	}
	if _, err := t.buffers.Stat(name); err == nil {
		if _, err := fs.Lstat(t.disk, name); err != nil {
			return t.buffers
		}
	}
	return t.disk
}

func (t tree) Open(name string) (fs.File, error)      { return t.holder(name).Open(name) }
func (t tree) ReadFile(name string) ([]byte, error)   { return fs.ReadFile(t.holder(name), name) }
func (t tree) Stat(name string) (fs.FileInfo, error)  { return fs.Stat(t.holder(name), name) }
func (t tree) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(t.holder(name), name) }
func (t tree) ReadLink(name string) (string, error)   { return fs.ReadLink(t.holder(name), name) }

func (t tree) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(t.holder(name), name)
	if err != nil {
		return nil, err
	}
	// A folder without buffers gives an error and nothing to add.
	unsaved, _ := t.buffers.ReadDir(name)
	for _, entry := range unsaved {
		i, onDisk := slices.BinarySearchFunc(entries, entry.Name(), func(e fs.DirEntry, name string) int {
			return strings.Compare(e.Name(), name)
		})
		if !onDisk {
			entries = slices.Insert(entries, i, entry)
		} else if entries[i].Type().IsRegular() && !entry.IsDir() {
			entries[i] = entry
		}
	}
	return entries, nil
}
