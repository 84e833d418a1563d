// Command pack puts a built binary into an archive, two npm packages and a Python wheel. scripts/package runs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// release is one binary, with what its packages say of it.
type release struct {
	version  string
	platform platform
	binary   []byte
	// top is the checkout, which has the licence and the manual.
	top string
}

const summary = "Finds the columns, keys, routes and variables that code names by string, and what a change breaks."

// versionForm is what both npm and Python can spell.
var versionForm = regexp.MustCompile(`^\d+\.\d+\.\d+(-(a|b|rc|dev)\.\d+)?$`)

func main() {
	version := flag.String("version", "", "the version, such as 1.4.0 or 1.4.0-rc.1")
	target := flag.String("target", "", "the binary's system, such as linux/amd64")
	flag.Parse()
	if err := pack(".", *version, *target, flag.Arg(0), flag.Arg(1)); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(2)
	}
}

func pack(top, version, target, binary, out string) (err error) {
	r := release{version: version, top: top}
	if !versionForm.MatchString(version) {
		return fmt.Errorf(
			"%q is no version that npm and Python both take; give one such as 1.4.0 or 1.4.0-rc.1",
			version,
		)
	}
	if r.platform, err = platformOf(target); err != nil {
		return err
	}
	if r.binary, err = os.ReadFile(binary); err != nil {
		return err
	}
	for _, build := range []func() (string, []entry, error){r.archive, r.npmLauncher, r.npmBinary, r.wheel} {
		name, entries, buildErr := build()
		err = errors.Join(err, buildErr, writeArchive(filepath.Join(out, name), entries))
	}
	return err
}

// copies returns the checkout's files that fit some patterns, below a prefix.
func (r release) copies(prefix string, patterns ...string) (entries []entry, err error) {
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(r.top), pattern)
		if err != nil || len(names) == 0 {
			return nil, fmt.Errorf("no %s in %s; run scripts/package from a checkout", pattern, r.top)
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(r.top, name))
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry{name: prefix + name, data: data})
		}
	}
	return entries, nil
}

func (r release) program(folder string) entry {
	return entry{name: folder + r.platform.program(), data: r.binary, isProgram: true}
}

func (r release) archive() (string, []entry, error) {
	extension := ".tar.gz"
	if r.platform.goos == "windows" {
		extension = ".zip"
	}
	entries, err := r.copies("", "LICENSE", "README.md", "shadowscan.schema.json", "docs/*")
	name := fmt.Sprintf("shadowscan_%s_%s_%s%s", r.version, r.platform.goos, r.platform.goarch, extension)
	return name, append(entries, r.program("")), err
}
