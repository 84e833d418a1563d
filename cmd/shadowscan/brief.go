package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) briefCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brief TASK",
		Short: "Gather a planner's context for one task",
		Long: `Print the files that a task is likely to change, with their symbols, callers, tests and hidden contracts; what needs
research; and how the work splits. Answers to research are kept in .grid/research_cache, except with -o or --format json.`,
		Example: `  shadowscan brief "add a due date to invoices"
  shadowscan brief --format json "rename users.email"
  shadowscan brief --researcher ./look-up.sh "add Stripe webhooks"`,
		Args:        arguments(1, -1),
		Annotations: formats("markdown", "json"),
	}
	budget := addBudgetFlag(cmd)
	// This flag alone names the command: neither .shadowscan.yaml nor the environment can.
	researcher := cmd.Flags().String("researcher", "", "shell `command` that answers a research need: JSON on stdin, Markdown on stdout")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		repo, err := a.open(nil)
		if err != nil {
			return err
		}
		var warnings strings.Builder
		text, err := repo.Brief(cmd.Context(), strings.Join(words, " "), scanner.BriefOptions{
			JSON: a.format == "json", Budget: *budget, Researcher: *researcher, UpdateCache: a.writesGrid(), Warnings: &warnings,
		})
		for line := range strings.Lines(warnings.String()) {
			a.warn("%s", strings.TrimSpace(line))
		}
		if err != nil {
			return err
		}
		return a.emitText(text)
	}
	return cmd
}
