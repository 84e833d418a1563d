package walk

import (
	"bufio"
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/shadowscan/shadowscan/internal/repo/git"
)

// Committed returns a function that tells whether a path below root is in git's index, or is a folder that holds such
// a file. It asks the nearest repository above the path, and reads each index once, when first needed.
func Committed(root string) func(string) bool {
	root, _ = filepath.Abs(root)
	var lock sync.Mutex
	indexes := map[string]map[string]bool{}
	return func(name string) bool {
		lock.Lock()
		defer lock.Unlock()
		full := filepath.Join(root, filepath.FromSlash(name))
		for folder := filepath.Dir(full); ; folder = filepath.Dir(folder) {
			files, seen := indexes[folder]
			if !seen {
				files = tracked(folder)
				indexes[folder] = files
			}
			if files != nil {
				inside, _ := filepath.Rel(folder, full)
				return files[filepath.ToSlash(inside)]
			}
			if folder == filepath.Dir(folder) {
				return false
			}
		}
	}
}

// tracked returns the files of the repository whose top is folder, with their folders, or nil if it is none.
func tracked(folder string) map[string]bool {
	if _, err := os.Lstat(filepath.Join(folder, ".git")); err != nil {
		return nil
	}
	names, ok := readIndex(filepath.Join(folder, ".git", "index"))
	if !ok {
		names = askGit(folder)
	}
	files := make(map[string]bool, len(names))
	for _, name := range names {
		for ; !files[name]; name = path.Dir(name) {
			files[name] = true
		}
	}
	return files
}

// readIndex works without git, and in a checkout that git refuses because another user owns it.
func readIndex(name string) ([]string, bool) {
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	var decoded index.Index
	if index.NewDecoder(bufio.NewReader(file)).Decode(&decoded) != nil {
		return nil, false
	}
	names := make([]string, len(decoded.Entries))
	for i, entry := range decoded.Entries {
		names[i] = entry.Name
	}
	return names, true
}

// askGit serves linked work trees, and split, sparse and SHA-256 indexes.
func askGit(folder string) []string {
	out, err := git.Command(context.Background(), folder, "ls-files", "-z").Output()
	if err != nil {
		return nil
	}
	return strings.Split(string(out), "\x00")
}
