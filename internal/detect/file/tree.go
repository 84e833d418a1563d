package file

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// Outside is the Scope of a path that is none of the repository's, as far as is known.
const Outside = "outside"

// tree is the search for the repository's files.
type tree struct {
	scan *detect.Scan
	// contexts holds the build contexts of each Dockerfile.
	contexts map[string][]string
	// excusedIn holds the base names that a file writes or tests for, and made the paths that any file writes.
	excusedIn map[nameIn]bool
	made      map[string]bool
	// copied holds the base names of the files that are copied into an image.
	copied map[string]bool
}

type nameIn struct{ file, name string }

func newTree(scan *detect.Scan) *tree {
	return &tree{
		scan: scan, contexts: map[string][]string{}, excusedIn: map[nameIn]bool{}, made: map[string]bool{},
		copied: map[string]bool{},
	}
}

// A site's Scope holds its folders, a line each, so that another revision can repeat the search. A path that was found
// is from the root. A mark before them says that the file is required, or that a copy would do.
const (
	requiredMark = "!"
	copyMark     = "?"
)

func scopeOf(r role, folders []string) string {
	scope := "."
	if len(folders) > 0 {
		scope = strings.Join(folders, "\n")
	}
	if r == required {
		return requiredMark + scope
	}
	return scope
}

func (t *tree) excuse(in *fact.File, name string, folders []string) {
	t.excusedIn[nameIn{in.Path, path.Base(name)}] = true
	if strings.Contains(strings.TrimPrefix(path.Clean(name), resource.Hole+"/"), "/") && !in.Test && !path.IsAbs(name) {
		for _, candidate := range candidates(name, folders) {
			t.made[candidate] = true
		}
	}
}

// noteCopy records the source of a COPY, or the files right in it.
func (t *tree) noteCopy(m mention) {
	source, _ := t.resolve(m.Text, slices.Concat(t.contexts[m.At.File.Path], m.folders))
	t.copied[path.Base(source)] = true
	for _, file := range t.below(source) {
		if path.Dir(file) == source {
			t.copied[path.Base(file)] = true
		}
	}
}

// candidates returns the paths from the root that a name may mean. An unknown start is taken for one of the folders,
// and an absolute path for that of a copy of them, as in an image.
func candidates(name string, folders []string) (paths []string) {
	rest, hasUnknownStart := strings.CutPrefix(name, resource.Hole+"/")
	tails := []string{rest}
	if !hasUnknownStart && path.IsAbs(name) {
		parts := strings.Split(path.Clean(name), "/")
		for tails = nil; len(parts) > 2; parts = parts[1:] {
			tails = append(tails, path.Join(parts[1:]...))
		}
	}
	for _, tail := range tails {
		for _, folder := range folders {
			if joined := path.Join(folder, tail); fs.ValidPath(joined) && !strings.Contains(joined, resource.Hole) {
				paths = append(paths, joined)
			}
		}
	}
	return paths
}

// resolve returns the listed file or folder that a name leads to, or "".
func (t *tree) resolve(name string, folders []string) (target string, isFolder bool) {
	for _, candidate := range candidates(name, folders) {
		if _, isFile := slices.BinarySearch(t.scan.Paths, candidate); isFile {
			return candidate, false
		}
		// The end of an absolute path, such as /usr/local/bin/x, says too little to be a folder of ours.
		if len(t.below(candidate)) > 0 && !path.IsAbs(name) {
			return candidate, true
		}
	}
	return "", false
}

// below returns the files in a folder, at any depth.
func (t *tree) below(folder string) []string {
	first, _ := slices.BinarySearch(t.scan.Paths, folder+"/")
	end, _ := slices.BinarySearch(t.scan.Paths, folder+"0")
	return t.scan.Paths[first:end]
}

func (t *tree) declaration(target string, isFolder bool) []resource.Site {
	if isFolder {
		return nil
	}
	at := fact.Place{File: t.scan.FileAt(target)}
	return []resource.Site{{Kind: resource.File, Name: target, Access: report.Declare, At: at, Scope: "."}}
}

// DeclaredIn returns the file itself.
func (t *tree) DeclaredIn(file string, _ resource.Site) []resource.Site {
	_, isFile := slices.BinarySearch(t.scan.Paths, file)
	return t.declaration(file, !isFile)
}

// Find says whether a path leads to a file, or else to something that a build or a person makes.
func (t *tree) Find(site resource.Site) resource.Verdict {
	scope, mayBeCopy := strings.CutPrefix(site.Scope, copyMark)
	scope, isRequired := strings.CutPrefix(scope, requiredMark)
	if scope == Outside || scope == "" {
		return resource.Verdict{}
	}
	folders := strings.Split(scope, "\n")
	if target, _ := t.resolve(site.Name, folders); target != "" {
		cause := fact.Place{File: t.scan.FileAt(target)}
		return resource.Verdict{State: resource.Live, Cause: cause, Resources: []string{resource.File.ID(target)}}
	}
	paths := candidates(site.Name, folders)
	isSource := isRequired && isCopied(site.At)
	isExcused := t.excusedIn[nameIn{site.At.File.Path, path.Base(site.Name)}] && !isSource
	hasCopy := mayBeCopy && t.copied[path.Base(site.Name)]
	if site.Fallback || isExcused || hasCopy || slices.ContainsFunc(paths, t.isMade) {
		return resource.Verdict{State: resource.Provided}
	}
	// A folder that is missing altogether is more likely made or fetched than misspelt.
	i := slices.IndexFunc(paths, func(p string) bool { return len(t.below(path.Dir(p))) > 0 })
	if !isRequired || i < 0 || !strings.Contains(site.Name, "/") || path.Ext(site.Name) == "" {
		return resource.Verdict{}
	}
	nearest := func() string { return near.Name(paths[i], t.below(path.Dir(paths[i]))) }
	return resource.Verdict{State: resource.Unknown, Nearest: nearest}
}

// isMade tells a path that need not be listed: git ignores it, the scan leaves it out, or something writes it.
func (t *tree) isMade(file string) bool {
	if file == "." {
		return true
	}
	// The folder of a file that was moved may be left behind, empty.
	if info, err := fs.Lstat(t.scan.Tree, file); err == nil && (!info.IsDir() || !t.isEmpty(file)) {
		return true
	}
	return t.made[file] || walk.Ignored(t.scan.Tree, walk.Options{}, file) ||
		walk.Ignored(t.scan.Tree, walk.Options{}, path.Join(file, "\x00"))
}

func (t *tree) isEmpty(folder string) bool {
	entries, _ := fs.ReadDir(t.scan.Tree, folder)
	return len(entries) == 0
}
