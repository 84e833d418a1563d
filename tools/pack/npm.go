package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
)

//go:embed launcher.js
var launcher []byte

// manifest is a package.json.
type manifest struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	License              string            `json:"license"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	Bin                  map[string]string `json:"bin,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
}

func (p platform) npmName() string { return "@shadowscan/" + p.nodeOS + "-" + p.nodeCPU }

// npmLauncher depends on the binary of every system, of which npm installs only the one that fits. So no install
// script runs, and nothing is downloaded from elsewhere.
func (r release) npmLauncher() (string, []entry, error) {
	m := manifest{Name: "shadowscan", Bin: map[string]string{"shadowscan": "launcher.js"}}
	m.OptionalDependencies = map[string]string{}
	for _, p := range platforms {
		m.OptionalDependencies[p.npmName()] = r.version
	}
	entries, err := r.npmPackage(m, entry{name: "package/launcher.js", data: launcher, isProgram: true})
	return fmt.Sprintf("shadowscan-%s.tgz", r.version), entries, err
}

func (r release) npmBinary() (string, []entry, error) {
	p := r.platform
	m := manifest{Name: p.npmName(), OS: []string{p.nodeOS}, CPU: []string{p.nodeCPU}}
	entries, err := r.npmPackage(m, r.program("package/"))
	return fmt.Sprintf("shadowscan-%s-%s-%s.tgz", p.nodeOS, p.nodeCPU, r.version), entries, err
}

func (r release) npmPackage(m manifest, content entry) ([]entry, error) {
	m.Version, m.Description, m.License = r.version, summary, "MIT"
	data, jsonErr := json.MarshalIndent(m, "", "  ")
	entries, err := r.copies("package/", "LICENSE", "README.md")
	return append(entries, entry{name: "package/package.json", data: data}, content), errors.Join(jsonErr, err)
}
