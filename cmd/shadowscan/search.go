package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/report"
)

func (a *app) searchCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Find similar code, for words or for FILE:LINE",
		Long:  "List the functions and classes that read most like some words, or like the code at FILE:LINE.",
		Example: `  shadowscan search reset password email
  shadowscan search app/billing.py:42`,
		Args:        arguments(1, -1),
		Annotations: formats("text", "json"),
		RunE: func(cmd *cobra.Command, words []string) error {
			if limit < 1 {
				return fmt.Errorf("--limit is %d; it must be 1 or more", limit)
			}
			repo, err := a.open(nil)
			if err != nil {
				return err
			}
			results, err := repo.Search(cmd.Context(), strings.Join(words, " "), limit)
			if err != nil {
				return err
			}
			return a.emit(func(w io.Writer) error { return report.RenderSearch(w, results, a.renderOptions()) })
		},
	}
	cmd.Flags().IntVar(&limit, "limit", 20, "the most results to list")
	return cmd
}
