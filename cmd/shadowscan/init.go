package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/text/plain"
	"github.com/shadowscan/shadowscan/report"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Write a first " + config.FileName,
		Long: "Write a short, commented " + config.FileName + " at the root, " +
			"with the outside services that a scan finds.\nIt never overwrites one.",
		Example: "  shadowscan init",
		Args:    arguments(0, 0),
		RunE:    a.writeSettings,
	}
}

func (a *app) writeSettings(cmd *cobra.Command, _ []string) error {
	repo, err := a.open(nil)
	if err != nil {
		return err
	}
	name := filepath.Join(repo.Root, config.FileName)
	if _, err := os.Lstat(name); err == nil {
		return fmt.Errorf("%s exists, and is left as it is; edit it, or remove it and run init again", name)
	}
	// The settings are for the whole root, wherever in it this runs.
	a.root = repo.Root
	if repo, err = a.open(nil); err != nil {
		return err
	}
	r, err := repo.Scan(cmd.Context())
	if err != nil {
		return err
	}
	hosts := untrackedHosts(r)
	replacing.Lock()
	err = createFile(name, config.Starter(hosts))
	replacing.Unlock()
	if err != nil {
		return err
	}
	a.progress.clear()
	_, err = fmt.Printf(`Wrote %s. Outside services listed in it: %d.

To start with a green build, accept today's findings, then fail only on new ones:
  shadowscan --format baseline -o .shadowscan-baseline.json
  shadowscan --baseline .shadowscan-baseline.json --fail-on high
`, plain.Line(name), len(hosts))
	return err
}

func untrackedHosts(r *report.Report) (hosts []string) {
	for _, f := range r.Findings {
		for _, resource := range f.Resources {
			if host, ok := strings.CutPrefix(resource, "service:"); ok && f.Rule == "untracked-service" {
				hosts = append(hosts, host)
			}
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}
