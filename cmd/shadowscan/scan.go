package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

func (a *app) scanCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "List ghost dependencies and their risks (the default)",
		Long: `List the resources that code names by string, the contracts between files, and the findings.
PATH is ./... (the default), a folder or a file.
The whole root is read for context; the paths choose what is reported.`,
		Example: `  shadowscan scan services/billing --min-risk high
  shadowscan scan --format baseline -o baseline.json
  shadowscan scan --baseline baseline.json --fail-on high
  shadowscan scan --format sarif -o shadowscan.sarif`,
		Args:        cobra.ArbitraryArgs,
		Annotations: formats(report.Formats()...),
		RunE:        a.scan,
	}
}

func (a *app) scan(cmd *cobra.Command, paths []string) error {
	if err := misspeltCommand(cmd, paths); err != nil {
		return err
	}
	// Of a scan's outputs, only these show what the similarity layer finds.
	a.hidesSimilarity = a.format != "json" && !a.verbose
	repo, err := a.open(paths)
	if err != nil {
		return err
	}
	r, err := repo.Scan(cmd.Context())
	if err != nil {
		return err
	}
	defer a.noteStale(a.applyBaseline(r), paths)
	return a.show("scan", r)
}

// misspeltCommand catches "shadowscan imapct", which would be taken for a missing folder.
func misspeltCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || !cmd.HasSubCommands() || strings.ContainsAny(args[0], `./\`) {
		return nil
	}
	if _, err := os.Lstat(args[0]); err == nil {
		return nil
	}
	var names []string
	for _, command := range cmd.Commands() {
		names = append(names, command.Name())
	}
	nearest := cmp.Or(near.Name(args[0], names), slices.MinFunc(names, func(a, b string) int {
		return near.Distance(args[0], a) - near.Distance(args[0], b)
	}))
	return fmt.Errorf("%q is no command, file or folder; the nearest command is %q, and --help lists them all",
		args[0], nearest)
}
