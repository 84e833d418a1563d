// Package grid opens the folders under .grid, the only place in a repository where recon and brief write.
//
// The repository chose what stands there, so no link is followed: one could lead a write to any other file.
package grid

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
)

// Name is the folder's name, at the root.
const Name = ".grid"

// Folder is one folder under .grid. No name leads out of it.
type Folder struct{ root *os.Root }

// Open opens a folder under the .grid of a root, and with create makes it first.
func Open(root, name string, create bool) (*Folder, error) {
	top, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = top.Close() }()
	for _, dir := range []string{Name, path.Join(Name, name)} {
		if create {
			if err := top.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
				return nil, err
			}
		}
		info, err := top.Lstat(dir)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			return nil, fmt.Errorf("%s is a link or a file; remove it, so that a folder can take its place", dir)
		}
	}
	inner, err := top.OpenRoot(path.Join(Name, name))
	if err != nil {
		return nil, err
	}
	return &Folder{inner}, nil
}

// Close releases the folder.
func (f *Folder) Close() { _ = f.root.Close() }

// Has tells whether anything has a name.
func (f *Folder) Has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// Read returns at most limit bytes of a regular file.
func (f *Folder) Read(name string, limit int64) ([]byte, error) {
	info, err := f.root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Write replaces a file at one stroke, so that a reader never sees half of it.
func (f *Folder) Write(name string, data []byte) error {
	draft := "." + rand.Text() + ".tmp"
	err := f.root.WriteFile(draft, data, 0o666)
	if err == nil {
		err = f.root.Rename(draft, name)
	}
	if err != nil {
		_ = f.root.Remove(draft)
	}
	return err
}
