package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a report's citations against the repository",
		Long: `Check each citation of a RECON report, a brief or an agent's research.json, and print each gap as closed,
candidate or open. It exits 1 if a citation fails, a gap is not closed, or the file cites nothing.
The repository is --root, else the one whose .grid holds FILE, else that of the current folder.`,
		Example: `  shadowscan verify "$(shadowscan recon)"
  shadowscan verify work/research.json --format json`,
		Args:        arguments(1, 1),
		Annotations: formats("text", "json"),
		RunE:        a.verify,
	}
}

func (a *app) verify(cmd *cobra.Command, args []string) error {
	file, err := filepath.Abs(args[0])
	if err != nil {
		return err
	}
	if at := strings.LastIndex(filepath.ToSlash(file), "/.grid/"); at > 0 && a.root == "" {
		a.root = file[:at]
	}
	repo, err := a.open(nil)
	if err != nil {
		return err
	}
	verdict, passed, err := repo.Verify(cmd.Context(), args[0], scanner.VerifyOptions{JSON: a.format == "json"})
	if err != nil {
		return err
	}
	if err := a.emitText(verdict); err != nil || passed {
		return err
	}
	return errFailed
}
