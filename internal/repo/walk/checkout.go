package walk

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/git"
)

// Checkout is what git knows of a root that the files in it do not show.
type Checkout struct {
	root                     string
	inRepository, isBelowTop bool
	// outer holds the ignore rules from outside the root, and isIgnored whether they leave out the root itself.
	outer     rules
	isIgnored bool
	// absent holds, for each folder, the outermost paths in it that git tracks and has not checked out.
	absent map[string][]absence
}

type absence struct {
	Skipped
	isFolder bool
}

// NewCheckout reads the ignore files that hold for an absolute root from outside it, in git's order: the user's,
// .git/info/exclude, and those of the folders from the repository's top down.
func NewCheckout(root string) *Checkout {
	c := &Checkout{root: root}
	top := root
	for gitDir(top) == "" {
		if top == filepath.Dir(top) {
			return c
		}
		top = filepath.Dir(top)
	}
	c.inRepository = true
	if exists(filepath.Join(gitDir(top), "info", "sparse-checkout")) || exists(filepath.Join(top, ".gitmodules")) {
		c.findAbsent()
	}
	found := append(readIgnore("", userIgnoreFile(top)), readIgnore("", excludeFile(top))...)
	down, _ := below(top, root)
	if down == "." {
		c.outer = found
		return c
	}
	c.isBelowTop = true
	here := "."
	for part := range strings.SplitSeq(down, "/") {
		kids, _ := fs.ReadDir(Disk(top), here)
		found = found.with(Disk(top), here, kids)
		here = path.Join(here, part)
		c.isIgnored = c.isIgnored || found.match(here, true)
	}
	for _, r := range found {
		r.folder, r.above = "", (down + "/")[len(r.folder):]
		c.outer = append(c.outer, r)
	}
	return c
}

func (c *Checkout) findAbsent() {
	// A scan works without git.
	files, submodules, _ := git.NotCheckedOut(context.Background(), c.root)
	c.absent = map[string][]absence{}
	add := func(name, reason string, isFolder bool) {
		c.absent[path.Dir(name)] = append(c.absent[path.Dir(name)], absence{Skipped{name, reason}, isFolder})
	}
	for _, name := range submodules {
		add(name, "is a submodule that is not checked out; run `git submodule update --init`", true)
	}
	seen := map[string]bool{".": true}
	for _, file := range files {
		for name := file; !seen[name]; name = path.Dir(name) {
			seen[name] = true
			if exists(filepath.Join(c.root, filepath.FromSlash(path.Dir(name)))) {
				add(name, "lies outside the sparse checkout", name != file)
				break
			}
		}
	}
}

// absentFrom returns what would be listed in a folder if it were checked out.
func (w *walker) absentFrom(here folder, kids []fs.DirEntry) (skipped []Skipped) {
	if w.Checkout == nil || w.Whole {
		return nil
	}
	for _, a := range w.Checkout.absent[here.path] {
		isWanted := w.keeps(here, a.Path)
		if a.isFolder {
			_, isWanted = w.enter(here, a.Path, kids)
		}
		if isWanted {
			skipped = append(skipped, a.Skipped)
		}
	}
	return skipped
}

// top returns the root, with the rules that reach it from outside. The user has named it, so it is listed even where
// git ignores the whole of it.
func (o Options) top() folder {
	switch c := o.Checkout; {
	case c == nil:
		return folder{path: "."}
	case c.isBelowTop && (c.isIgnored || c.outer.match("\x00", false)) && !o.committed("."):
		return folder{path: ".", ignores: c.outer.sparing(".")}
	default:
		return folder{path: ".", ignores: c.outer, ignored: c.isIgnored}
	}
}

// excludes returns the rules in .git/info/exclude of a repository inside the root.
func (c *Checkout) excludes(folder string) rules {
	if c == nil {
		return nil
	}
	return readIgnore(folder+"/", excludeFile(filepath.Join(c.root, filepath.FromSlash(folder))))
}

// isForeign tells whether a folder with a .git of its own is no part of the root, and why, if that needs saying.
// A submodule is part of it, and so is each clone in a root that is no repository itself.
func (w *walker) isForeign(folder string) (foreign bool, reason string) {
	isLinked := git.IsLinkedWorkTree(w.tree, folder)
	inRepository := w.Checkout != nil && w.Checkout.inRepository
	switch {
	case w.named[folder]:
		return false, ""
	case isLinked && inRepository:
		return true, ""
	case isLinked:
		return true, "is a linked work tree; scan it on its own"
	case inRepository && !w.committed(folder):
		return true, "is another repository, and no submodule; scan it on its own, or ignore it"
	}
	return false, ""
}

// gitDir returns the git directory of the work tree whose top is folder, or "" if it is none.
func gitDir(folder string) string {
	name := filepath.Join(folder, ".git")
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return name
	}
	if target, ok := strings.CutPrefix(readSmall(name), "gitdir:"); ok {
		return from(folder, target)
	}
	return ""
}

// excludeFile returns the path of info/exclude, which linked work trees share.
func excludeFile(top string) string {
	own := gitDir(top)
	if own == "" {
		return ""
	}
	return filepath.Join(from(own, readSmall(filepath.Join(own, "commondir"))), "info", "exclude")
}

// userIgnoreFile returns the path that core.excludesFile names, or its default.
func userIgnoreFile(top string) string {
	out, err := git.Command(context.Background(), top, "config", "--path", "core.excludesFile").Output()
	if err == nil {
		return from(top, string(out))
	}
	home, _ := os.UserHomeDir()
	settings := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	if !filepath.IsAbs(settings) {
		return ""
	}
	return filepath.Join(settings, "git", "ignore")
}

// from resolves a path that git wrote on a line of its own.
func from(folder, line string) string {
	if line = strings.TrimSpace(line); filepath.IsAbs(line) {
		return line
	}
	return filepath.Join(folder, line)
}

func readIgnore(folder, name string) rules { return parseIgnore(folder, readSmall(name)) }

// readSmall returns the text of one of git's small files. Git too goes on without one that it cannot read.
func readSmall(name string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxIgnoreSize {
		return ""
	}
	data, _ := os.ReadFile(name)
	return string(data)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
