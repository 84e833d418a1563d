package main

import (
	"archive/zip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// packed packs a stand-in for the binary, which prints its arguments and fails as a check does.
func packed(t *testing.T, target string) (out string) {
	out = t.TempDir()
	binary := filepath.Join(t.TempDir(), "binary")
	err := os.WriteFile(binary, []byte("#!/bin/sh\necho \"ran $1\"\nexit 1\n"), 0o600)
	if err := errors.Join(err, pack("../..", "1.2.3-rc.4", target, binary, out)); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestEachPackageInstallsTheProgram(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	out := packed(t, runtime.GOOS+"/"+runtime.GOARCH)
	for name, way := range map[string]struct{ needs, install, program string }{
		"archive": {"tar --version", `tar xzf "$OUT"/shadowscan_1.2.3-rc.4_*.tar.gz`, "shadowscan"},
		"npm": {
			"npm --version", `npm install --offline --no-audit --cache cache --prefix . "$OUT"/*.tgz`,
			"node_modules/.bin/shadowscan",
		},
		"wheel": {
			"python3 -m pip --version", `python3 -m pip install --no-index --target . "$OUT"/shadowscan-1.2.3rc4-*.whl`,
			"bin/shadowscan",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if exec.CommandContext(t.Context(), "sh", "-c", way.needs).Run() != nil {
				t.Skip("needs " + way.needs)
			}
			install := exec.CommandContext(t.Context(), "sh", "-c", way.install)
			install.Dir, install.Env = t.TempDir(), append(os.Environ(), "OUT="+out)
			if said, err := install.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, said)
			}
			run := exec.CommandContext(t.Context(), filepath.Join(install.Dir, way.program), "a b")
			if said, _ := run.CombinedOutput(); string(said) != "ran a b\n" || run.ProcessState.ExitCode() != 1 {
				t.Errorf("exit status %d, and it said %q", run.ProcessState.ExitCode(), said)
			}
		})
	}
}

func TestWindowsGetsAZipAndAnExe(t *testing.T) {
	out := packed(t, "windows/amd64")
	for name, program := range map[string]string{
		"shadowscan_1.2.3-rc.4_windows_amd64.zip":    "shadowscan.exe",
		"shadowscan-1.2.3rc4-py3-none-win_amd64.whl": "shadowscan-1.2.3rc4.data/scripts/shadowscan.exe",
	} {
		archive, err := zip.OpenReader(filepath.Join(out, name))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := archive.Open(program); errors.Join(err, archive.Close()) != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadArgumentsSayWhatToGive(t *testing.T) {
	for want, args := range map[string][2]string{"1.4.0": {"v1", "linux/amd64"}, "linux/arm64": {"1.0.0", "plan9/386"}} {
		if err := pack("../..", args[0], args[1], "", t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", args, err)
		}
	}
}
