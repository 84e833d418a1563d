package main

import (
	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/report"
)

func (a *app) diffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "diff [REV [PATH...]]",
		Short: "Show what a change breaks or adds",
		Long: `Show what the work tree breaks or adds since its merge base with REV (default HEAD), in untouched files too.
Uncommitted and untracked files count. It exits 1 on a new high finding, unless --fail-on says otherwise.`,
		Example: `  shadowscan diff
  shadowscan diff origin/main --format github`,
		Annotations: formats(report.Formats()...),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{"HEAD"}
			}
			repo, err := a.open(args[1:])
			if err != nil {
				return err
			}
			r, err := repo.Diff(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			a.applyBaseline(r)
			return a.show("diff", r)
		},
	}
}
