package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/serve/lsp"
	"github.com/shadowscan/shadowscan/report"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor over the Language Server Protocol, on stdio",
		Long: `Give an editor diagnostics, definitions, references, hover, rename and quick fixes for the names that
code spells in strings, across languages and in unsaved buffers. The root is found from the editor's folder.`,
		Example: `  shadowscan lsp
  shadowscan lsp --baseline baseline.json --min-risk high`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(a.checkChoice("min-risk", "risk", a.minRisk, risks), a.loadBaseline()); err != nil {
				return err
			}
			stdio := struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, os.Stdout}
			err := lsp.Serve(cmd.Context(), stdio, lsp.Options{
				Scan: a.options(nil), Version: currentVersion(), MinRisk: report.Risk(a.minRisk), Baseline: a.earlier,
				Log: a.warn,
			})
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errFailed
			}
			return err
		},
	}
	// Some editors' clients add this flag unasked.
	command.Flags().Bool("stdio", true, "talk on stdin and stdout, which is the only way")
	return command
}
