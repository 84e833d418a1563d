package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

type bench struct {
	scratch, binary string
	runs, edits     int
}

var columns = []string{"ast-grep", "ripgrep", "cold", "one changed", "unchanged", "impact", "search", "diff", "editor"}

// row holds one folder's median seconds, by column.
type row struct {
	name    string
	seconds []float64
}

func (b *bench) measure(folder string) (row, error) {
	root, cache := filepath.Join(b.scratch, "tree"), filepath.Join(b.scratch, "cache")
	if err := checkOut(folder, root); err != nil {
		return row{}, err
	}
	site, code, err := b.survey(root)
	if err != nil {
		return row{}, err
	}
	own := func(args ...string) []string {
		return append([]string{b.binary}, append(args, "--cache-dir", cache)...)
	}
	keep := func() error { return nil }
	empty := func() error { return os.RemoveAll(cache) }
	edit := func() error { return appendLine(filepath.Join(root, site.File)) }
	steps := []struct {
		before  func() error
		command []string
	}{
		{keep, []string{"ast-grep", "scan", "-r", filepath.Join(b.scratch, "ast-grep.yml"), "--json=stream", "."}},
		{keep, []string{"rg", "-n", "-f", filepath.Join(b.scratch, "patterns.txt"), "."}},
		{empty, own("scan")},
		{edit, own("scan")},
		{keep, own("scan")},
		{keep, own("impact", site.Resource)},
		{keep, own("search", "user settings")},
		{empty, own("diff")},
	}
	// The commands take turns, so that a busy spell of the machine falls on all of them.
	times := make([][]float64, len(steps))
	for range b.runs {
		for i, step := range steps {
			if err := step.before(); err != nil {
				return row{}, err
			}
			seconds, err := timed(root, step.command)
			if err != nil {
				return row{}, err
			}
			times[i] = append(times[i], seconds)
		}
	}
	r := row{name: filepath.Base(folder)}
	for _, all := range times {
		r.seconds = append(r.seconds, median(all))
	}
	seconds, err := b.timeEdits(context.Background(), root, code)
	r.seconds = append(r.seconds, seconds)
	return r, err
}

func median(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }

// checkOut copies a folder's regular files into a new repository of one commit, which diff needs.
func checkOut(folder, root string) error {
	if err := errors.Join(os.RemoveAll(root), os.MkdirAll(root, 0o700)); err != nil {
		return err
	}
	source, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", "-q"},
		{"--work-tree", source, "add", "-A"},
		{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "base"},
		{"checkout", "-q", "--", "."},
	} {
		if out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, out)
		}
	}
	return nil
}

// survey returns a ghost in the middle of a scan, whose file is the one to change and whose resource the one to ask
// about, and the files of code that have a site.
func (b *bench) survey(root string) (ghost report.Site, code []string, err error) {
	out, err := exec.Command(b.binary, "--format", "json", "--no-cache", "--no-similarity", "--root", root).Output()
	if err != nil {
		return ghost, nil, err
	}
	scan, err := report.Decode(bytes.NewReader(out))
	if err != nil {
		return ghost, nil, err
	}
	for _, site := range scan.Sites {
		if fact.Language(site.Language).IsCode() {
			code = append(code, site.File)
		}
	}
	ghosts := slices.DeleteFunc(scan.Sites, func(s report.Site) bool { return !s.Ghost || s.Test || s.Migration })
	if len(ghosts) == 0 || len(code) == 0 {
		return ghost, nil, errors.New("it has no ghost to ask about")
	}
	return ghosts[len(ghosts)/2], slices.Compact(code), nil
}

func appendLine(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o600)
}

func timed(folder string, words []string) (float64, error) {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	start := time.Now()
	// Each of these tools exits with 1 for an ordinary answer.
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
		return 0, fmt.Errorf("%s: %w", strings.Join(words, " "), err)
	}
	return time.Since(start).Seconds(), nil
}

func table(rows []row) string {
	sum := row{"all", make([]float64, len(columns))}
	ratio := row{"× ast-grep", make([]float64, len(columns))}
	for i := range columns {
		for _, r := range rows {
			sum.seconds[i] += r.seconds[i]
		}
		ratio.seconds[i] = sum.seconds[i] / sum.seconds[0]
	}
	var out strings.Builder
	out.WriteString("| seconds | " + strings.Join(columns, " | ") + " |\n")
	out.WriteString("| ---" + strings.Repeat(" | ---:", len(columns)) + " |\n")
	for _, r := range append(rows, sum, ratio) {
		out.WriteString("| " + r.name)
		for _, value := range r.seconds {
			fmt.Fprintf(&out, " | %.2f", value)
		}
		out.WriteString(" |\n")
	}
	return out.String()
}
