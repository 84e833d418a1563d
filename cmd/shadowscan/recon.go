package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) reconCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "recon [PATH]",
		Short: "Describe the repository for a planner, with every claim cited",
		Long: `Write the stack, patterns, constraints and key files of the whole repository that PATH lies in to
.grid/scout/RECON_<UTC time>.md, and print that path. With -o or --format json, nothing is written under .grid.
The flags below but --budget can also be set under research.scout in .shadowscan.yaml.`,
		Example: `  shadowscan recon
  shadowscan recon --budget 2000 -o -
  shadowscan recon --format json`,
		Args:        arguments(0, 1),
		Annotations: formats("markdown", "json"),
	}
	flags := cmd.Flags()
	budget := addBudgetFlag(cmd)
	enabled := flags.Bool("enabled", true, "with false, do nothing")
	timeout := flags.Uint32("timeout-seconds", 120, "past these `seconds`, give a partial report; 0 for no limit")
	maxFiles := flags.Uint32("max-files-analyzed", 0, "analyse at most this `number` of files (default no limit)")
	depth := flags.Uint32("depth-limit", 4, "show the folders to this `depth`")
	skip := flags.StringSlice("skip-dirs", []string{"node_modules", ".git", "dist", "build"},
		"leave out the folders of these `names`")
	given := func(name string, value *uint32) *int {
		if !flags.Changed(name) {
			return nil
		}
		return new(int(*value))
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		options := scanner.ReconOptions{
			JSON: a.format == "json", Budget: *budget,
			TimeoutSeconds: given("timeout-seconds", timeout), MaxFiles: given("max-files-analyzed", maxFiles),
			Depth: given("depth-limit", depth),
		}
		if flags.Changed("enabled") {
			options.Enabled = enabled
		}
		if flags.Changed("skip-dirs") {
			options.SkipDirs = append([]string{}, *skip...)
		}
		return a.recon(cmd, paths, options)
	}
	return cmd
}

func addBudgetFlag(cmd *cobra.Command) *int {
	budget := cmd.Flags().Int("budget", page.DefaultBudget, "keep the Markdown to this many `tokens`")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *budget < 1 {
			return fmt.Errorf("--budget %d: give a number of tokens, such as %d", *budget, page.DefaultBudget)
		}
		return nil
	}
	return budget
}

// writesGrid tells whether recon and brief may write under .grid.
func (a *app) writesGrid() bool { return a.output == "" && a.format != "json" }

func (a *app) recon(cmd *cobra.Command, paths []string, options scanner.ReconOptions) error {
	repo, err := a.open(paths)
	if err != nil {
		return err
	}
	text, err := repo.Recon(cmd.Context(), options)
	if errors.Is(err, scanner.ErrReconDisabled) {
		a.warn("%v", err)
		return nil
	}
	if err == nil && a.writesGrid() {
		text, err = repo.SaveRecon(text)
		text += "\n"
	}
	if err != nil {
		return err
	}
	return a.emitText(text)
}
