package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// item is a file or a submodule, as a commit or an index lists it.
type item struct {
	name, id    string
	isSubmodule bool
	// isLeftOut is set for what a sparse checkout leaves out of the work tree.
	isLeftOut bool
}

// newItem is false for a link, which no scan follows.
func newItem(name, mode, id string) (item, bool) {
	it := item{name: name, id: id, isSubmodule: mode == "160000"}
	return it, ValidPath(name) && name != "." && (it.isSubmodule || strings.HasPrefix(mode, "100"))
}

// ValidPath is fs.ValidPath for names that, as in git, need not be UTF-8.
func ValidPath(name string) bool { return fs.ValidPath(strings.ToValidUTF8(name, "_")) }

func (r repository) listCommit(ctx context.Context, commit string) ([]item, error) {
	listing, err := r.run(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil && strings.Contains(err.Error(), "promisor") {
		return nil, errPartialClone
	}
	var items []item
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			if it, ok := newItem(name, fields[0], fields[2]); ok {
				items = append(items, it)
			}
		}
	}
	return items, err
}

// listIndex also returns the name of a file that has a conflict, if one has.
func (r repository) listIndex(ctx context.Context) (items []item, conflict string, err error) {
	listing, err := r.run(ctx, "ls-files", "--stage", "-t", "-z")
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		if len(fields) != 4 {
			continue
		}
		tag, mode, id, stage := fields[0], fields[1], fields[2], fields[3]
		if stage != "0" {
			conflict = name
		} else if it, ok := newItem(name, mode, id); ok {
			it.isLeftOut = tag == "S"
			items = append(items, it)
		}
	}
	return items, conflict, err
}

// Commit serves the part of a commit that lies below folder. work is the work tree there.
func Commit(ctx context.Context, folder string, work fs.FS, commit string) (*Tree, error) {
	r, t := repository{folder: folder}, newTree(work)
	id, err := r.commit(ctx, commit)
	if err != nil {
		return nil, orCancelled(ctx, r.unknown(ctx, commit, false))
	}
	items, err := r.listCommit(ctx, id)
	if err != nil {
		return nil, err
	}
	return t.orClosed(t.addStored(ctx, r, ".", items))
}

// Index serves what is staged below folder: in a hook, what git is about to commit.
func Index(ctx context.Context, folder string, work fs.FS) (*Tree, error) {
	r, t := repository{folder: folder}, newTree(work)
	staging, err := r.withHookIndex(ctx)
	if err != nil {
		return nil, err
	}
	items, conflict, err := staging.listIndex(ctx)
	if err != nil {
		return nil, err
	}
	if conflict != "" {
		return nil, fmt.Errorf("%q has a conflict; resolve it and run `git add`, or leave out --staged", conflict)
	}
	return t.orClosed(t.addStored(ctx, r, ".", items))
}

// withHookIndex follows GIT_INDEX_FILE, in which `git commit -a` and `git commit FILE` name a temporary index.
// One that belongs to another repository is not followed.
func (r repository) withHookIndex(ctx context.Context) (repository, error) {
	index := os.Getenv("GIT_INDEX_FILE")
	if index == "" {
		return r, nil
	}
	out, err := r.run(ctx, "rev-parse", "--show-toplevel", "--absolute-git-dir")
	if err != nil {
		return r, err
	}
	top, gitDir, _ := strings.Cut(out, "\n")
	if !filepath.IsAbs(index) {
		index = filepath.Join(top, index)
	}
	home := filepath.Dir(index)
	if exists(index) && (isSameFile(home, gitDir) || !exists(filepath.Join(home, "HEAD"))) {
		r.env = []string{"GIT_INDEX_FILE=" + index}
	}
	return r, nil
}

// WorkTree serves work, the files at folder, together with those that are not checked out: what a sparse checkout
// leaves out, and submodules.
func WorkTree(ctx context.Context, folder string, work fs.FS) (*Tree, error) {
	t := newTree(work)
	t.onDisk = []string{"."}
	return t.orClosed(t.addLeftOut(ctx, repository{folder: folder}, "."))
}

// addLeftOut adds what the repository at a path of the tree tracks, and has not checked out.
func (t *Tree) addLeftOut(ctx context.Context, r repository, at string) error {
	items, _, err := r.listIndex(ctx)
	if err != nil {
		return err
	}
	var leftOut []item
	for _, it := range items {
		name := path.Join(at, it.name)
		if !it.isSubmodule {
			if it.isLeftOut && !exists(r.path(it.name)) {
				leftOut = append(leftOut, it)
			}
			continue
		}
		kids, err := fs.ReadDir(t.work, name)
		if len(kids) == 0 {
			// A submodule's folder stays when it is not checked out, so one that is gone was deleted.
			if err == nil || it.isLeftOut {
				leftOut = append(leftOut, it)
			}
			continue
		}
		t.submodules[name] = it.id
		inner, isCheckedOut := r.checkedOut(it.name)
		if !isCheckedOut || IsLinkedWorkTree(t.work, name) {
			continue
		}
		if head, err := inner.commit(ctx, "HEAD"); err == nil {
			t.submodules[name] = head
			if err := t.addLeftOut(ctx, inner, name); err != nil {
				return err
			}
		}
	}
	return t.addStored(ctx, r, at, leftOut)
}

// addStored adds items whose content comes from the objects of the repository at a path of the tree.
func (t *Tree) addStored(ctx context.Context, r repository, at string, items []item) error {
	var ids []string
	for _, it := range items {
		if !it.isSubmodule {
			ids = append(ids, it.id)
		} else if err := t.addSubmodule(ctx, r, path.Join(at, it.name), it); err != nil {
			return err
		}
	}
	if len(ids) == 0 {
		return nil
	}
	sizes, err := r.sizes(ctx, ids)
	if err != nil {
		return err
	}
	store, err := r.objects(ctx)
	if err != nil {
		return err
	}
	t.stores = append(t.stores, store)
	for _, it := range slices.DeleteFunc(items, func(it item) bool { return it.isSubmodule }) {
		size, isStored := sizes[it.id]
		e := &entry{id: it.id, size: size, store: store}
		if !isStored {
			// An empty file would not be read, and so not be missed.
			e.size, e.lack = 1, lackOfFile(it.id)
		}
		t.add(path.Join(at, it.name), e)
	}
	return nil
}

func (t *Tree) addSubmodule(ctx context.Context, r repository, name string, it item) error {
	// `git add -A` takes a nested work tree for a submodule.
	if IsLinkedWorkTree(t.work, name) {
		return nil
	}
	t.submodules[name] = it.id
	inner, err := r.submodule(ctx, it.name)
	var items []item
	if err == nil {
		items, err = inner.listCommit(ctx, it.id)
	}
	if err != nil {
		t.add(name, &entry{mode: fs.ModeDir, lack: lackOfSubmodule(it.id)})
		return ctx.Err()
	}
	return t.addStored(ctx, inner, name, items)
}

func (r repository) checkedOut(submodule string) (repository, bool) {
	folder := r.path(submodule)
	info, err := os.Lstat(folder)
	return repository{folder: folder}, err == nil && info.IsDir() && exists(filepath.Join(folder, ".git"))
}

// submodule finds the repository of a submodule. Git keeps that of one which is no longer checked out.
func (r repository) submodule(ctx context.Context, folder string) (repository, error) {
	if inner, ok := r.checkedOut(folder); ok {
		return inner, nil
	}
	out, err := r.run(ctx, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix")
	if err != nil {
		return repository{}, err
	}
	top, rest, _ := strings.Cut(out, "\n")
	gitDir, prefix, _ := strings.Cut(rest, "\n")
	name := r.submoduleName(ctx, top, prefix+folder)
	kept := filepath.Join(gitDir, "modules", filepath.FromSlash(name))
	if !filepath.IsLocal(name) || !exists(kept) {
		return repository{}, errors.New("the submodule was never fetched")
	}
	return repository{folder: kept, env: []string{"GIT_DIR=" + kept, "GIT_WORK_TREE=" + kept}}, nil
}

// submoduleName returns the name that .gitmodules gives a path, which by default is the path itself.
func (r repository) submoduleName(ctx context.Context, top, folder string) string {
	// Git fails if the file is missing or names no path.
	paths, _ := r.run(ctx, "config", "-z", "--file", filepath.Join(top, ".gitmodules"), "--get-regexp", `\.path$`)
	for line := range strings.SplitSeq(paths, "\x00") {
		if key, value, _ := strings.Cut(line, "\n"); value == folder {
			return strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		}
	}
	return folder
}

func (r repository) path(name string) string {
	return filepath.Join(r.folder, filepath.FromSlash(name))
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isSameFile(a, b string) bool {
	first, firstError := os.Stat(a)
	second, secondError := os.Stat(b)
	return firstError == nil && secondError == nil && os.SameFile(first, second)
}
