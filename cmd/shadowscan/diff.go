package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) diffCommand() *cobra.Command {
	var options scanner.DiffOptions
	var asHook bool
	cmd := &cobra.Command{
		Use:   "diff [REV [PATH...]]",
		Short: "Show what a change breaks or adds",
		Long: `Show what the work tree breaks or adds since its merge base with REV (default HEAD), in untouched files
too. Uncommitted and untracked files count, unless --staged is given.
It lists what is broken, what is left to check, and what was not read. It exits 1 on a broken reference, on a change
that it could not read, and on a new high finding on a changed line, unless --fail-on says otherwise.`,
		Example: `  shadowscan diff
  shadowscan diff --staged
  shadowscan diff origin/main --format github`,
		Annotations: formats(report.Formats()...),
		RunE: func(cmd *cobra.Command, args []string) error {
			if asHook {
				return a.hook(cmd, args, options)
			}
			return a.diff(cmd, args, options)
		},
	}
	cmd.Flags().BoolVar(&options.Staged, "staged", false, "judge what is staged, and not the work tree")
	cmd.Flags().BoolVar(&asHook, "hook", false, "for a coding agent's hook: say only what is new since the last run")
	return cmd
}

func (a *app) diff(cmd *cobra.Command, args []string, options scanner.DiffOptions) error {
	var paths []string
	if len(args) > 0 {
		options.Base, paths = args[0], args[1:]
	}
	if from, to, ok := preCommitRange(); ok {
		if options.Base == "" {
			options.Base, options.Commit = from, to
		} else if options.Staged {
			options.Commit = to
		}
	}
	repo, err := a.open(paths)
	if err != nil {
		return err
	}
	r, err := repo.DiffWith(cmd.Context(), options)
	if errors.Is(err, git.ErrNoCommit) && options.Staged {
		a.warn("a first commit has nothing to be compared with; `shadowscan scan` judges all of it")
		r, err = &report.Report{Version: report.Version}, nil
	}
	if err != nil {
		return err
	}
	a.applyBaseline(r)
	return a.show("diff", r)
}

// preCommitRange returns the commits that pre-commit names for a push, and for `pre-commit run --from-ref`.
// After a checkout it names the two branches so, which are no change.
func preCommitRange() (from, to string, ok bool) {
	from, to = os.Getenv("PRE_COMMIT_FROM_REF"), os.Getenv("PRE_COMMIT_TO_REF")
	return from, to, from != "" && to != "" && os.Getenv("PRE_COMMIT_CHECKOUT_TYPE") == ""
}
