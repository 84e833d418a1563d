// Bench times shadowscan against ast-grep and ripgrep on any folders, side by side, and prints a Markdown table.
//
//	go run ./tools/bench [-runs N] [-edits N] [-binary FILE] FOLDER...
//
// ast-grep parses the same files and does far less, so the ratio to it travels between machines; ripgrep is the floor.
// Each folder is copied first, since one run changes a file.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

var (
	//go:embed ast-grep.yml
	astGrepRules []byte
	//go:embed patterns.txt
	ripgrepPatterns []byte
)

func main() {
	runs := flag.Int("runs", 3, "runs of each command, of which the median counts")
	edits := flag.Int("edits", 25, "edits of random files in the language server, of which the median counts")
	binary := flag.String("binary", "", "the shadowscan to time; built from this checkout if absent")
	flag.Parse()
	if err := run(*binary, *runs, *edits, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(binary string, runs, edits int, folders []string) (err error) {
	if len(folders) == 0 || runs < 1 || edits < 1 {
		return errors.New("name the folders to time, and at least one run and one edit")
	}
	for _, peer := range []string{"ast-grep", "rg", "git"} {
		if _, err := exec.LookPath(peer); err != nil {
			return fmt.Errorf("put %s on the PATH", peer)
		}
	}
	scratch, err := os.MkdirTemp("", "shadowscan-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	b := bench{scratch: scratch, runs: runs, edits: edits}
	if err := b.prepare(binary); err != nil {
		return err
	}
	var rows []row
	for _, folder := range folders {
		r, err := b.measure(folder)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		rows = append(rows, r)
	}
	fmt.Print(table(rows))
	return nil
}

func (b *bench) prepare(binary string) (err error) {
	if binary == "" {
		binary = filepath.Join(b.scratch, "shadowscan")
		if out, err := exec.Command("go", "build", "-o", binary, "./cmd/shadowscan").CombinedOutput(); err != nil {
			return fmt.Errorf("run this from the top of the checkout: %w: %s", err, out)
		}
	}
	b.binary, err = filepath.Abs(binary)
	return errors.Join(err,
		os.WriteFile(filepath.Join(b.scratch, "ast-grep.yml"), astGrepRules, 0o600),
		os.WriteFile(filepath.Join(b.scratch, "patterns.txt"), ripgrepPatterns, 0o600))
}
