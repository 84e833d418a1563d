package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/source"
)

// File verifies the document at a path of folder, with the context.json beside it, against the repository at root.
func File(ctx context.Context, root string, folder fs.FS, name string) (*Result, error) {
	document, err := readRegular(folder, name)
	if err != nil {
		return nil, err
	}
	beside, err := readRegular(folder, name[:strings.LastIndexByte(name, '/')+1]+"context.json")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	tree, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tree.Close() }()
	commit := func(ctx context.Context, hash string) (string, error) { return showCommit(ctx, root, hash) }
	return Check(ctx, Input{Document: document, Context: beside, Tree: tree.FS(), Commit: commit})
}

// showCommit returns a commit's message and its diff. The flags keep git from running any program that the
// repository's own settings name, and from fetching.
func showCommit(ctx context.Context, root, hash string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "diff-tree", "--always", "--root",
		"-m", "-p", "--no-color", "--no-ext-diff", "--no-textconv", "--format=%B", hash+"^{commit}", "--")
	git.Dir, git.Env = root, append(os.Environ(), "GIT_NO_LAZY_FETCH=1")
	out, err := git.StdoutPipe()
	if err == nil {
		err = git.Start()
	}
	if err != nil {
		return "", fmt.Errorf("a commit cannot be checked without git: %w", err)
	}
	text, _ := io.ReadAll(io.LimitReader(out, maxFileSize))
	if len(text) == maxFileSize {
		cancel()
	}
	if git.Wait() != nil && len(text) < maxFileSize {
		return "", errors.New("the repository has no such commit; a shallow clone needs git fetch --unshallow")
	}
	return string(text), nil
}

// decode reads text as a scan does. A binary file has none.
func decode(data []byte) string {
	text, _ := source.Decode(data)
	return text
}
