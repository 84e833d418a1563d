package main

import "github.com/spf13/cobra"

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain FILE:LINE",
		Short: "Show what was understood on a line, and why",
		Long: `Show a line's sites and findings, why a site was or was not found there, and the detail behind that:
the line's facts, their values, the libraries that they match, and the limits that were met.`,
		Example:     "  shadowscan explain app/reports.py:42",
		Args:        arguments(1, 1),
		Annotations: formats("text", "json"),
		RunE: func(cmd *cobra.Command, args []string) error {
			repo, err := a.open(nil)
			if err != nil {
				return err
			}
			explanation, err := repo.Explain(cmd.Context(), args[0], a.format == "json")
			if err != nil {
				return err
			}
			return a.emitText(explanation)
		},
	}
}
