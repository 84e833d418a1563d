package walk

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/shadowscan/shadowscan/internal/repo/git"
)

// Disk is the files below a folder. Unlike os.DirFS, it also opens those whose names are not UTF-8.
type Disk string

// Open implements fs.FS.
func (d Disk) Open(name string) (fs.File, error) {
	file, err := onDisk(d, name, os.Open)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// ReadFile implements fs.ReadFileFS.
func (d Disk) ReadFile(name string) ([]byte, error) { return onDisk(d, name, os.ReadFile) }

// ReadDir implements fs.ReadDirFS.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) { return onDisk(d, name, os.ReadDir) }

// Stat implements fs.StatFS.
func (d Disk) Stat(name string) (fs.FileInfo, error) { return onDisk(d, name, os.Stat) }

// Lstat implements fs.ReadLinkFS.
func (d Disk) Lstat(name string) (fs.FileInfo, error) { return onDisk(d, name, os.Lstat) }

// ReadLink implements fs.ReadLinkFS.
func (d Disk) ReadLink(name string) (string, error) { return onDisk(d, name, os.Readlink) }

// onDisk runs an operation on a path below the folder. Its errors do not show where the folder lies.
func onDisk[T any](d Disk, name string, operation func(string) (T, error)) (result T, err error) {
	local := filepath.FromSlash(name)
	if !git.ValidPath(name) || !filepath.IsLocal(local) {
		return result, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	result, err = operation(filepath.Join(string(d), local))
	if failure, ok := err.(*fs.PathError); ok {
		failure.Path = name
	}
	return result, err
}
