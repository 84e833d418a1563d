package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// show writes the report that a command made, and fails if one of its findings reaches the threshold.
func (a *app) show(command string, r *report.Report) error {
	options := a.renderOptions()
	options.Command = command
	options.MinRisk, options.FailOn = report.Risk(a.minRisk), report.Risk(a.failOn)
	if a.repo != nil {
		options.MinRisk, options.Prefix = cmp.Or(options.MinRisk, a.repo.MinRisk), pathInRepository(a.repo.Root)
		options.Name = filepath.Base(a.repo.Root)
		// The threshold that a team sets for its checks is not meant for the commands that answer a question.
		if command == "scan" || command == "diff" {
			options.FailOn = cmp.Or(options.FailOn, a.repo.FailOn)
		}
	}
	if options.MinRisk == "" && a.format != "json" {
		options.MinRisk = report.Medium
	}
	// A rule that is asked for is shown whatever its risk.
	if options.Only = a.rules; len(a.rules) > 0 || command == "unused" {
		options.MinRisk = report.Risk(a.minRisk)
	}
	if err := a.emit(func(w io.Writer) error { return report.Render(w, r, options) }); err != nil {
		return err
	}
	// Writing a baseline accepts the findings, whatever threshold the settings hold.
	if a.format == "baseline" || !slices.ContainsFunc(r.Findings, options.Fails) {
		return nil
	}
	if !a.toStdout() {
		a.warn("failed: %s holds findings at or above %s risk", a.output, cmp.Or(options.FailOn, report.High))
	}
	return errFailed
}

func (a *app) renderOptions() report.Options {
	return report.Options{
		Format: a.format, All: a.all, Verbose: a.verbose, Color: a.color(),
		Rules: scanner.Rules(), Version: currentVersion(), Warn: func(message string) { a.warn("%s", message) },
	}
}

// pathInRepository returns a folder's path within the git repository that holds it, or "".
func pathInRepository(folder string) string {
	below := ""
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return filepath.ToSlash(below)
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder, below = parent, filepath.Join(filepath.Base(folder), below)
	}
}
