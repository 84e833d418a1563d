package walk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Root finds the root for the paths of a command line ("./..." too), and returns it with the paths relative to it.
// It is given, unless that is empty; else the nearest folder at or above the paths that has .shadowscan.yaml or .git;
// else their common folder. No path stands for the given root, or the current folder.
func Root(given string, paths []string) (root string, named []string, err error) {
	if len(paths) == 0 {
		paths = []string{filepath.Clean(given)}
	}
	targets, common := make([]string, len(paths)), ""
	for i, name := range paths {
		var folder string
		if targets[i], folder, err = locate(name); err != nil {
			return "", nil, err
		}
		common = commonFolder(common, folder)
	}
	if root, err = chooseRoot(given, common); err != nil {
		return "", nil, err
	}
	for i, target := range targets {
		inside, ok := below(root, target)
		if !ok {
			const advice = "name a path inside it, or change --root"
			return "", nil, fmt.Errorf("%s is outside the root %s; %s", paths[i], root, advice)
		}
		named = append(named, inside)
	}
	return root, named, nil
}

func chooseRoot(given, common string) (string, error) {
	if given != "" {
		root, folder, err := locate(given)
		if err == nil && root != folder {
			err = fmt.Errorf("the root %s is not a folder", given)
		}
		return root, err
	}
	for folder := common; ; folder = filepath.Dir(folder) {
		for _, mark := range []string{".shadowscan.yaml", ".git"} {
			if _, err := os.Lstat(filepath.Join(folder, mark)); err == nil {
				return folder, nil
			}
		}
		if folder == filepath.Dir(folder) {
			return common, nil
		}
	}
}

// locate returns the real, absolute path of a name, and the folder that it is or lies in.
func locate(name string) (target, folder string, err error) {
	if filepath.Base(name) == "..." {
		name = filepath.Dir(name)
	}
	var info fs.FileInfo
	if info, err = os.Stat(name); err == nil {
		target, err = filepath.Abs(name)
	}
	if err == nil {
		target, err = filepath.EvalSymlinks(target)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", "", fmt.Errorf("%s: no such file or folder", name)
	case err != nil:
		return "", "", fmt.Errorf("%s %s", name, Unreadable(err))
	case info.IsDir():
		return target, target, nil
	}
	return target, filepath.Dir(target), nil
}

func commonFolder(a, b string) string {
	if a == "" {
		return b
	}
	for ; a != filepath.Dir(a); a = filepath.Dir(a) {
		if _, ok := below(a, b); ok {
			break
		}
	}
	return a
}

func below(folder, target string) (string, bool) {
	inside, err := filepath.Rel(folder, target)
	inside = filepath.ToSlash(inside)
	return inside, err == nil && inside != ".." && !strings.HasPrefix(inside, "../")
}
