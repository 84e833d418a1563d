// Package git serves a commit, the index or the whole work tree as a file system.
//
// It runs only the plumbing that reads objects. Whatever compares with the work tree (diff, status) would run the
// filters that the repository configures, and may write its index.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const fetchAll = "run `git fetch --unshallow`, or in GitHub Actions give actions/checkout `fetch-depth: 0`"

// ErrNoCommit says that HEAD has no commit yet.
var ErrNoCommit = errors.New("the branch has no commit to compare with; make the first one, or use `shadowscan scan`")

// locating holds the variables that would lead git to another repository than its folder's, as it sets them for a hook.
var locating = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_CONFIG", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE",
	"GIT_REPLACE_REF_BASE", "GIT_NO_REPLACE_OBJECTS",
}

// Command runs git on the repository that holds folder, whatever the environment names, and lets it fetch nothing.
func Command(ctx context.Context, folder string, args ...string) *exec.Cmd {
	// A repository's settings can name a program as its file system monitor, or as the way to a remote that a
	// partial clone would fetch from.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = folder
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(locating, name)
	})
	command.Env = append(inherited, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	return command
}

// repository runs git in one folder, which may lie below the top of the work tree.
type repository struct {
	folder string
	env    []string
}

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	command := Command(ctx, r.folder, args...)
	command.Env = append(command.Env, r.env...)
	return command
}

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	return output(ctx, r.command(ctx, args...), args[0])
}

// output returns what git prints, or an error with what it says went wrong.
func output(ctx context.Context, command *exec.Cmd, name string) (string, error) {
	out, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git %s: %s", name, bytes.TrimPrefix(bytes.TrimSpace(exit.Stderr), []byte("fatal: ")))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Merging returns the commits that are being merged into HEAD, if any are.
func Merging(ctx context.Context, folder string) ([]string, error) {
	r := repository{folder: folder}
	gitDir, err := r.run(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	recorded, err := os.ReadFile(filepath.Join(gitDir, "MERGE_HEAD"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	heads := strings.Fields(string(recorded))
	// When the hook pre-merge-commit runs, git has not written that file yet, and names each commit in a variable.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if head, ok := strings.CutPrefix(name, "GITHEAD_"); ok {
			heads = append(heads, head)
		}
	}
	slices.Sort(heads)
	return slices.DeleteFunc(slices.Compact(heads), func(head string) bool {
		_, err := r.commit(ctx, head)
		return err != nil
	}), ctx.Err()
}

// MergeBase returns the commit at which tip and rev parted, in the repository that holds folder.
func MergeBase(ctx context.Context, folder, tip, rev string) (string, error) {
	const instead = "or use `shadowscan scan --baseline FILE`"
	r := repository{folder: folder}
	depth, err := r.run(ctx, "rev-parse", "--is-shallow-repository")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("diff needs git, which is not on the PATH; install it, " + instead)
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return "", fmt.Errorf("%s is not in a git repository; run diff in a clone, %s", folder, instead)
	case err != nil:
		return "", err
	}
	shallow := depth == "true"
	head, err := r.commit(ctx, tip)
	if err != nil && tip == "HEAD" {
		return "", orCancelled(ctx, ErrNoCommit)
	} else if err != nil {
		return "", orCancelled(ctx, r.unknown(ctx, tip, shallow))
	}
	other, err := r.commit(ctx, rev)
	if err != nil {
		return "", orCancelled(ctx, r.unknown(ctx, rev, shallow))
	}
	base, err := r.run(ctx, "merge-base", head, other)
	switch {
	case err == nil:
		return base, nil
	case shallow:
		err = fmt.Errorf("this shallow clone lacks the merge base of %s and %s; %s", tip, rev, fetchAll)
	default:
		err = fmt.Errorf("%s and %s have no merge base; name a revision that shares history with %[1]s", tip, rev)
	}
	return "", orCancelled(ctx, err)
}

func orCancelled(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (r repository) commit(ctx context.Context, rev string) (string, error) {
	if strings.HasPrefix(rev, "-") || strings.HasPrefix(rev, "^") {
		return "", errors.New("not a revision")
	}
	return r.run(ctx, "rev-parse", "--verify", "--quiet", rev+"^{commit}")
}

// unknown explains a revision that git does not know.
func (r repository) unknown(ctx context.Context, rev string, shallow bool) error {
	if from, _, isRange := strings.Cut(rev, ".."); isRange && from != "" {
		return fmt.Errorf("%q is a range; diff compares the work tree with one revision: `shadowscan diff %s`",
			rev, from)
	}
	if _, err := r.commit(ctx, "origin/"+rev); err == nil {
		return fmt.Errorf("unknown revision %q; the remote has it: `shadowscan diff origin/%s`", rev, rev)
	}
	if shallow {
		return fmt.Errorf("unknown revision %q in this shallow clone; %s", rev, fetchAll)
	}
	return fmt.Errorf("unknown revision %q; check it with `git branch --all` or `git log`, or fetch it "+
		"(in GitHub Actions, give actions/checkout `fetch-depth: 0`)", rev)
}
