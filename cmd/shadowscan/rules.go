package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

func ruleIDs() (ids []string) {
	for _, rule := range scanner.Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

func (a *app) rulesCommand() *cobra.Command {
	ids := ruleIDs()
	return &cobra.Command{
		Use:   "rules [RULE]",
		Short: "List the rules, or explain one",
		Long:  "List the rules with their highest risks, or explain one: when it fires, why, and what to do.",
		Example: `  shadowscan rules
  shadowscan rules raw-sql`,
		Args:        arguments(0, 1),
		ValidArgs:   ids,
		Annotations: formats("text", "json", "markdown"),
		RunE: func(_ *cobra.Command, args []string) error {
			options := a.renderOptions()
			if len(args) == 1 {
				if err := near.Check("rule", args[0], ids); err != nil {
					return err
				}
				options.Rules = []report.Rule{options.Rules[slices.Index(ids, args[0])]}
			}
			return a.emit(func(w io.Writer) error { return report.RenderRules(w, options) })
		},
	}
}
