package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/report"
)

// readReport reads a stored report. If there is none, its error tells how to write one, in a format.
func readReport(name, format string) (*report.Report, error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		const missing = "%s: no such file; write it with: shadowscan scan --format %s -o %[1]s"
		return nil, fmt.Errorf(missing, name, format)
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	r, err := report.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	return r, nil
}

func (a *app) loadBaseline() (err error) {
	if a.baseline == "" {
		return nil
	}
	if sameFile(a.baseline, a.output) {
		const mend = "to renew it, leave out --baseline"
		return fmt.Errorf("-o would replace the baseline %s with only the new findings; %s", a.baseline, mend)
	}
	if a.earlier, err = readReport(a.baseline, "baseline"); err != nil {
		return fmt.Errorf("baseline %w", err)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstError := os.Stat(a)
	second, secondError := os.Stat(b)
	return firstError == nil && secondError == nil && os.SameFile(first, second)
}

// applyBaseline takes the baseline's findings out of a report, and returns those of them that it did not have.
func (a *app) applyBaseline(r *report.Report) (stale []report.Finding) {
	if a.earlier == nil {
		return nil
	}
	return r.ApplyBaseline(a.earlier)
}

// noteStale tells of baseline entries that no longer occur. Those outside the paths were not looked for.
func (a *app) noteStale(stale []report.Finding, paths []string) {
	folders := a.reportedFolders(paths)
	stale = slices.DeleteFunc(stale, func(f report.Finding) bool {
		file := filepath.Join(a.repo.Root, f.File) + string(filepath.Separator)
		return !slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(file, folder) })
	})
	if len(stale) == 0 {
		return
	}
	subject := fmt.Sprintf("%d baseline entries no longer occur", len(stale))
	if len(stale) == 1 {
		subject = "1 baseline entry no longer occurs"
	}
	a.warn("%s; to renew the baseline, run: shadowscan --format baseline -o %s", subject, a.baseline)
	for i, f := range stale {
		if i == 3 && !a.all {
			a.warn("  --all lists the rest")
			break
		}
		words := append([]string{f.Rule}, f.Resources[:min(len(f.Resources), 1)]...)
		a.warn("  gone: %s in %s", strings.Join(words, " "), f.File)
	}
}

// reportedFolders returns the absolute paths that a scan reports on, each with a separator at its end.
func (a *app) reportedFolders(paths []string) (folders []string) {
	if len(paths) == 0 {
		paths = []string{a.root}
	}
	for _, name := range paths {
		folder, _ := filepath.Abs(strings.TrimSuffix(name, "..."))
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folder = resolved
		}
		folders = append(folders, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator))
	}
	return folders
}
