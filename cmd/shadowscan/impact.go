package main

import (
	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/report"
)

func (a *app) impactCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "impact TARGET [PATH...]",
		Short: "Show all that depends on a resource, a file or a symbol",
		Long: `Show where something is declared, its ghosts, its tracked uses, its dependents and the tests to run.
TARGET is a resource id, a bare name, a file, FILE:LINE or a symbol. The paths narrow the answer.`,
		Example: `  shadowscan impact users.email
  shadowscan impact 'route:/api/users/{}'
  shadowscan impact app/models.py`,
		Args:        arguments(1, -1),
		Annotations: formats(report.Formats()...),
		RunE: func(cmd *cobra.Command, args []string) error {
			repo, err := a.open(args[1:])
			if err != nil {
				return err
			}
			r, err := repo.Impact(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			a.applyBaseline(r)
			return a.show("impact", r)
		},
	}
}
