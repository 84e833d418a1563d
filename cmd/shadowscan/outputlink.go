package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// checkLinks refuses an -o that a link in the repository would send elsewhere: any committer can make one.
func (a *app) checkLinks() error {
	root := cmp.Or(a.root, ".")
	if a.repo != nil {
		root = a.repo.Root
	}
	// With --root, the repository around the root is no more to be trusted.
	root, _, err := walk.Root("", []string{root})
	if err != nil {
		return err
	}
	name, err := filepath.Abs(a.output)
	for ; err == nil && name != filepath.Dir(name); name = filepath.Dir(name) {
		folder, folderError := filepath.EvalSymlinks(filepath.Dir(name))
		target, targetError := filepath.EvalSymlinks(name)
		isLink := folderError == nil && targetError == nil && target != filepath.Join(folder, filepath.Base(name))
		if isLink && isInWorkTree(root, folder) && !isInWorkTree(root, target) {
			return fmt.Errorf("the link %s leads out of the repository's files, to %s; remove it, or give -o that path",
				filepath.Base(name), target)
		}
	}
	return err
}

func isInWorkTree(root, name string) bool {
	inside, err := filepath.Rel(root, name)
	return err == nil && filepath.IsLocal(inside) &&
		!slices.Contains(strings.Split(strings.ToLower(inside), string(filepath.Separator)), ".git")
}
