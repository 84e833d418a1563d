package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// Repository is what a document is checked against.
type Repository struct {
	Root string
	// IsPrivate tells the files that count as missing.
	IsPrivate func(name string) bool
	// Survey is called only for a plan that names something.
	Survey func(context.Context) (*survey.Survey, error)
}

// File verifies the document at a path of folder, with the context.json beside it.
func File(ctx context.Context, folder fs.FS, name string, repository Repository) (*Result, error) {
	document, err := ReadRegular(folder, name)
	if err != nil {
		return nil, err
	}
	beside, err := ReadRegular(folder, name[:strings.LastIndexByte(name, '/')+1]+"context.json")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	tree, err := os.OpenRoot(repository.Root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tree.Close() }()
	return Check(ctx, Input{
		Document: document, Context: beside, Tree: public{tree.FS(), repository.IsPrivate}, Survey: repository.Survey,
		Commit: func(ctx context.Context, hash string) (string, error) {
			return showCommit(ctx, repository.Root, hash)
		},
	})
}

// public is a tree without its private files.
type public struct {
	tree      fs.FS
	isPrivate func(name string) bool
}

func (p public) Open(name string) (fs.File, error) {
	if _, err := p.Stat(name); err != nil {
		return nil, err
	}
	return p.tree.Open(name)
}

// Stat opens nothing, since opening a pipe would wait for ever.
func (p public) Stat(name string) (fs.FileInfo, error) {
	if p.isPrivate(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fs.Stat(p.tree, name)
}

// showCommit returns a commit's message and its diff. The flags keep git from running any program that the
// repository's own settings name.
func showCommit(ctx context.Context, root, hash string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	command := git.Command(ctx, root, "diff-tree", "--always", "--root", "-m", "-p", "--no-color", "--no-ext-diff",
		"--no-textconv", "--format=%B", hash+"^{commit}", "--")
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", fmt.Errorf("a commit cannot be checked without git: %w", err)
	}
	text, _ := io.ReadAll(io.LimitReader(out, maxFileSize))
	if len(text) == maxFileSize {
		cancel()
	}
	if command.Wait() != nil && len(text) < maxFileSize {
		return "", errors.New("the repository has no such commit; a shallow clone needs git fetch --unshallow")
	}
	return string(text), nil
}

// decode reads text as a scan does. A binary file has none.
func decode(data []byte) string {
	text, _ := source.Decode(data)
	return text
}
