// Package git serves a commit as a file system.
//
// It runs only the plumbing that reads objects. Whatever compares with the work tree (diff, status) would run the
// filters that the repository configures, and may write its index.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

const fetchAll = "run `git fetch --unshallow`, or in GitHub Actions give actions/checkout `fetch-depth: 0`"

// repository runs git in one folder, which may lie below the top of the work tree.
type repository struct{ folder string }

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	// A repository's settings can name a program as its file system monitor, or as the way to a remote that a
	// partial clone would fetch from.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = r.folder
	command.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	return command
}

// run returns what git prints, or an error with what it says went wrong.
func (r repository) run(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimPrefix(bytes.TrimSpace(exit.Stderr), []byte("fatal: ")))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// MergeBase returns the commit at which HEAD and rev parted, in the repository that holds folder.
func MergeBase(ctx context.Context, folder, rev string) (string, error) {
	r := repository{folder}
	depth, err := r.run(ctx, "rev-parse", "--is-shallow-repository")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("diff needs git, which is not on the PATH; install it, or use `shadowscan scan --baseline FILE`")
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return "", fmt.Errorf("%s is not in a git repository; run diff in a clone, or use `shadowscan scan --baseline FILE`", folder)
	case err != nil:
		return "", err
	}
	head, err := r.commit(ctx, "HEAD")
	if err != nil {
		return "", orCancelled(ctx, errors.New("the branch has no commit to compare with; make the first one, or use `shadowscan scan`"))
	}
	shallow := depth == "true"
	other, err := r.commit(ctx, rev)
	if err != nil {
		return "", orCancelled(ctx, r.unknown(ctx, rev, shallow))
	}
	base, err := r.run(ctx, "merge-base", head, other)
	switch {
	case err == nil:
		return base, nil
	case shallow:
		err = fmt.Errorf("this shallow clone lacks the merge base of HEAD and %s; %s", rev, fetchAll)
	default:
		err = fmt.Errorf("HEAD and %s have no merge base; name a revision that shares history with HEAD", rev)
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
		return fmt.Errorf("%q is a range; diff compares the work tree with one revision: `shadowscan diff %s`", rev, from)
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
