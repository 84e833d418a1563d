package git

import (
	"context"
	"io/fs"
	"os"
	"path"
	"strings"
)

// IsLinkedWorkTree tells whether a folder is one that `git worktree add` made: a second copy of a repository's files.
func IsLinkedWorkTree(tree fs.FS, folder string) bool {
	name := path.Join(folder, ".git")
	if info, err := fs.Lstat(tree, name); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<16 {
		return false
	}
	link, _ := fs.ReadFile(tree, name)
	return path.Base(path.Dir(strings.TrimSpace(string(link)))) == "worktrees"
}

// NotCheckedOut returns the files below folder that a sparse checkout omits, and the submodules that are empty.
func NotCheckedOut(ctx context.Context, folder string) (files, submodules []string, err error) {
	r := repository{folder: folder}
	items, _, err := r.listIndex(ctx)
	for _, it := range items {
		if it.isLeftOut && !exists(r.path(it.name)) {
			files = append(files, it.name)
		} else if it.isSubmodule {
			if kids, err := os.ReadDir(r.path(it.name)); err == nil && len(kids) == 0 {
				submodules = append(submodules, it.name)
			}
		}
	}
	return files, submodules, err
}
