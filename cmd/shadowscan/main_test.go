package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// checkout is the top of this repository.
const checkout = "../.."

// TestMain lets the test binary stand in for the command: a link to it named shadowscan is first on PATH.
// Each test then sees what a user sees, with its own folder, variables, signals and exit status.
func TestMain(m *testing.M) {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "shadowscan" {
		main()
	}
	home, err := os.MkdirTemp("", "shadowscan-test-")
	if err == nil {
		err = isolate(home)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(home)
	os.Exit(status)
}

// isolate keeps the user's own settings and cache out of the tests.
func isolate(home string) error {
	self, err := os.Executable()
	errs := []error{err, os.Symlink(self, filepath.Join(home, "shadowscan"+filepath.Ext(strings.TrimSuffix(self, ".test"))))}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "SHADOWSCAN_") || strings.HasPrefix(name, "GIT_") {
			errs = append(errs, os.Unsetenv(name))
		}
	}
	for name, value := range map[string]string{
		"PATH":                 home + string(os.PathListSeparator) + os.Getenv("PATH"),
		"SHADOWSCAN_CACHE_DIR": filepath.Join(home, "cache"),
		"GORACE":               "atexit_sleep_ms=0",
		"GIT_CONFIG_GLOBAL":    os.DevNull,
		"GIT_CONFIG_NOSYSTEM":  "1",
		"GIT_AUTHOR_NAME":      "test",
		"GIT_AUTHOR_EMAIL":     "test@example.com",
		"GIT_COMMITTER_NAME":   "test",
		"GIT_COMMITTER_EMAIL":  "test@example.com",
	} {
		errs = append(errs, os.Setenv(name, value))
	}
	return errors.Join(errs...)
}

// folder is a temporary folder in which a test runs commands.
type folder struct {
	t    *testing.T
	path string
	env  []string
}

func newFolder(t *testing.T, files map[string]string) folder {
	f := folder{t: t, path: t.TempDir()}
	for name, text := range files {
		f.write(name, text)
	}
	return f
}

func (f folder) with(env ...string) folder {
	f.env = slices.Concat(f.env, env)
	return f
}

func (f folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.path, name)
	f.must(os.MkdirAll(filepath.Dir(path), 0o777))
	f.must(os.WriteFile(path, []byte(text), 0o666))
}

func (f folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(filepath.Join(f.path, name))
	f.must(err)
	return string(data)
}

func (f folder) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(f.t.Context(), program, args...)
	cmd.Dir = f.path
	cmd.Env = append(cmd.Environ(), f.env...)
	return cmd
}

// outcome is how a command ended.
type outcome struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

func (f folder) exec(program string, args ...string) outcome {
	f.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := f.command(program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		f.t.Fatal(err)
	}
	return outcome{f.t, stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (f folder) run(args ...string) outcome {
	f.t.Helper()
	return f.exec("shadowscan", args...)
}

func (f folder) git(args ...string) {
	f.t.Helper()
	f.exec("git", args...).exits(0)
}

// commit makes the folder a repository, if it is none, and commits all that it holds.
func (f folder) commit() {
	f.t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		f.t.Skip("needs git")
	}
	f.git("init", "-q", "-b", "main")
	f.git("add", "-A")
	f.git("commit", "-q", "--allow-empty", "-m", "change")
}

func (o outcome) exits(status int) outcome {
	o.t.Helper()
	if o.status != status {
		o.t.Fatalf("exit status %d, want %d\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	return o
}

// prints checks that stdout holds each of the parts.
func (o outcome) prints(parts ...string) outcome {
	o.t.Helper()
	wantParts(o.t, o.stdout, parts...)
	return o
}

// warns checks that stderr holds each of the parts.
func (o outcome) warns(parts ...string) outcome {
	o.t.Helper()
	wantParts(o.t, o.stderr, parts...)
	return o
}

// omits checks that neither stdout nor stderr holds any of the parts.
func (o outcome) omits(parts ...string) outcome {
	o.t.Helper()
	for _, part := range parts {
		if strings.Contains(o.stdout+o.stderr, part) {
			o.t.Errorf("%q stands in:\n%s%s", part, o.stdout, o.stderr)
		}
	}
	return o
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// newDemo returns a repository that holds a committed copy of the demo, at a path below its top.
func newDemo(t *testing.T, below string) folder {
	f := newFolder(t, nil)
	f.must(os.CopyFS(filepath.Join(f.path, below), os.DirFS(filepath.Join(checkout, "testdata", "demo"))))
	f.commit()
	return f
}

// dropCountry is a migration that breaks the demo's report.
const dropCountry = "ALTER TABLE users DROP COLUMN country;\n"
