package scanner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/scout/grid"
	"github.com/shadowscan/shadowscan/internal/scout/review"
	"github.com/shadowscan/shadowscan/internal/scout/verify"
)

// VerifyOptions steers Verify.
type VerifyOptions struct {
	// JSON asks for the verdict as JSON, in place of text.
	JSON bool
	// Confined takes the file's path from the root, and refuses a file outside it.
	Confined bool
}

// Verify checks the citations of a RECON report, a brief or a research.json, and the paths, columns and routes of a
// plan. The file passes if it has something to check, nothing fails, and each of its gaps is closed.
func (r *Repository) Verify(
	ctx context.Context, file string, options VerifyOptions,
) (verdict string, passed bool, err error) {
	var result *verify.Result
	err = r.withDocument(file, options.Confined, func(folder fs.FS, name string) (err error) {
		result, err = verify.File(ctx, folder, name, verify.Repository{
			Root: r.Root, Survey: r.survey,
			IsPrivate: func(cited string) bool { return r.isPrivate(filepath.Join(r.Root, filepath.FromSlash(cited))) },
		})
		return err
	})
	if err != nil {
		return "", false, fmt.Errorf("cannot verify %s: %w", file, err)
	}
	if options.JSON {
		verdict, err = asJSON(result)
		return verdict, result.Passed, err
	}
	return result.String(), result.Passed, nil
}

// ReviewOptions steers Review.
type ReviewOptions struct {
	// Base is the revision whose merge base the work tree is compared with, by default HEAD.
	Base string
	// JSON and Confined are as in VerifyOptions.
	JSON, Confined bool
}

// Review holds the work tree's change against a brief that was saved in a file: the files, sites and contracts that
// it leaves untouched, and the tests to run. The change passes if it passes Diff.
func (r *Repository) Review(
	ctx context.Context, file string, options ReviewOptions,
) (verdict string, passed bool, err error) {
	in := review.Input{Root: r.Root, Tree: r.input.Tree, Base: cmp.Or(options.Base, "HEAD"), Analyze: r.analyzeCommit}
	err = r.withDocument(file, options.Confined, func(folder fs.FS, name string) (err error) {
		in.Brief, err = review.ReadBrief(folder, name)
		return err
	})
	if err != nil {
		return "", false, fmt.Errorf("cannot review against %s: %w", file, err)
	}
	in.BriefFile, _ = r.inRoot(file)
	if in.Diff, err = r.Diff(ctx, in.Base); err != nil {
		return "", false, err
	}
	if in.Survey, err = r.survey(ctx); err != nil {
		return "", false, err
	}
	in.FailOn = r.FailOn
	result, err := review.Run(ctx, in)
	if err != nil {
		return "", false, err
	}
	if options.JSON {
		verdict, err = asJSON(result)
		return verdict, result.Passed, err
	}
	return result.String(), result.Passed, nil
}

// analyzeCommit scans a commit, with the facts that the work tree has of the same files.
func (r *Repository) analyzeCommit(ctx context.Context, tree *git.Tree) (*engine.Result, error) {
	files, err := r.read(ctx)
	if err != nil {
		return nil, err
	}
	onDisk := make(map[string]*fact.File, len(files))
	for _, file := range files {
		onDisk[file.Path] = file
	}
	listing, input := r.listing, r.input
	listing.Whole, listing.Committed = true, tree.Holds
	input.Tree, input.Progress = tree, nil
	input.Known = func(entry walk.Entry) *fact.File {
		if tree.MatchesDisk(entry.Path) {
			return onDisk[entry.Path]
		}
		return nil
	}
	if input.Entries, input.Skipped, err = walk.List(tree, listing); err != nil {
		return nil, err
	}
	return engine.Run(ctx, input)
}

// withDocument gives read a file that the user named. A confined path starts at the root, and must stay inside it.
func (r *Repository) withDocument(file string, confined bool, read func(folder fs.FS, name string) error) error {
	folder, name := os.DirFS(filepath.Dir(r.fromDir(file))), filepath.Base(file)
	if confined {
		root, err := os.OpenRoot(r.Root)
		if err != nil {
			return err
		}
		defer func() { _ = root.Close() }()
		inside := strings.TrimPrefix(file, r.Root+string(filepath.Separator))
		if folder, name = root.FS(), filepath.ToSlash(filepath.Clean(inside)); !fs.ValidPath(name) {
			return errors.New("it is outside the root")
		}
	}
	if r.isPrivate(file) {
		return errors.New("it is ignored by git, and may be private; save it under .grid/")
	}
	err := read(folder, name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// isPrivate tells whether KeepIgnoring forbids reading a file, or what it links to. Our own reports are not private.
func (r *Repository) isPrivate(file string) bool {
	if !r.options.KeepIgnoring {
		return false
	}
	inside, ok := r.inRoot(file)
	return ok && !strings.HasPrefix(inside, grid.Name+"/") && walk.Ignored(r.input.Tree, r.listing, inside)
}
