package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) linkCommand() *cobra.Command {
	var target string
	cmd := &cobra.Command{
		Use:   "link REPORT...",
		Short: "Join the JSON reports of several repositories",
		Long: `Show the contracts between repositories, and one's references to what another has removed
or does not offer.
Each REPORT comes from "shadowscan scan --format json". Its file's name is the repository's name.`,
		Example: `  shadowscan link api.json billing.json --fail-on high
  shadowscan link reports/*.json --target users.email`,
		Args:        arguments(1, -1),
		Annotations: formats(report.Formats()...),
		RunE: func(_ *cobra.Command, files []string) error {
			reports, err := readReports(files)
			if err != nil {
				return err
			}
			r, err := scanner.Link(reports, target)
			if err != nil {
				return err
			}
			a.applyBaseline(r)
			return a.show("link", r)
		},
	}
	cmd.Flags().StringVar(&target, "target", "", "show the impact of one `resource` across all reports")
	return cmd
}

// readReports reads reports and names each by its file, else by its folder, else by its path:
// by the first of those that tells them all apart.
func readReports(files []string) (map[string]*report.Report, error) {
	stem := func(file string) string { return strings.TrimSuffix(filepath.ToSlash(filepath.Clean(file)), ".json") }
	loaded := make([]*report.Report, len(files))
	for i, file := range files {
		var err error
		if loaded[i], err = readReport(file, "json"); err != nil {
			return nil, err
		}
	}
	for _, nameOf := range []func(string) string{
		func(file string) string { return stem(filepath.Base(file)) },
		func(file string) string {
			absolute, _ := filepath.Abs(file)
			return filepath.Base(filepath.Dir(absolute))
		},
		stem,
	} {
		reports := map[string]*report.Report{}
		for i, file := range files {
			reports[nameOf(file)] = loaded[i]
		}
		if len(reports) == len(files) {
			return reports, nil
		}
	}
	return nil, fmt.Errorf("a report is given twice in %s; name each once", strings.Join(files, ", "))
}
