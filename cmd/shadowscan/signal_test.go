//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestClosedPipeIsQuietAndKeepsTheStatus(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	reader, writer, err := os.Pipe()
	f.must(err)
	f.must(reader.Close())
	var stderr strings.Builder
	cmd := f.command("shadowscan", "--fail-on", "high")
	cmd.Stdout, cmd.Stderr = writer, &stderr
	err = cmd.Run()
	f.must(writer.Close())
	if cmd.ProcessState.ExitCode() != exitFailed || stderr.Len() > 0 {
		t.Errorf("ended with %v: %s", err, &stderr)
	}
}

func TestInterruptLeavesNoFile(t *testing.T) {
	t.Parallel()
	f := newFolder(t, nil)
	pipe := filepath.Join(f.path, "baseline")
	f.must(syscall.Mkfifo(pipe, 0o600))
	cmd := f.command("shadowscan", "--baseline", pipe, "-o", "out.json")
	f.must(cmd.Start())
	// This returns once the command has opened the pipe, and the command then waits for text that never comes.
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	f.must(err)
	f.must(cmd.Process.Signal(os.Interrupt))
	err = cmd.Wait()
	f.must(writer.Close())
	if entries, _ := os.ReadDir(f.path); cmd.ProcessState.ExitCode() != exitInterrupted || len(entries) != 1 {
		t.Errorf("ended with %v, leaving %v", err, entries)
	}
}

func TestOutputThroughALinkKeepsTheLink(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"real.txt": "earlier"})
	f.must(os.Symlink("real.txt", filepath.Join(f.path, "link.txt")))
	f.run("rules", "-o", "link.txt").exits(exitDone)
	wantParts(t, f.read("real.txt"), "raw-sql")
}
