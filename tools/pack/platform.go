package main

import (
	"fmt"
	"strings"
)

// platform is one system, as Go, Node.js and Python name it.
type platform struct {
	goos, goarch    string
	nodeOS, nodeCPU string
	// wheelTags has several for Linux, since a static binary runs with any C library.
	wheelTags []string
}

var platforms = []platform{
	{"linux", "amd64", "linux", "x64", []string{"manylinux_2_17_x86_64", "musllinux_1_1_x86_64"}},
	{"linux", "arm64", "linux", "arm64", []string{"manylinux_2_17_aarch64", "musllinux_1_1_aarch64"}},
	{"darwin", "amd64", "darwin", "x64", []string{"macosx_12_0_x86_64"}},
	{"darwin", "arm64", "darwin", "arm64", []string{"macosx_12_0_arm64"}},
	{"windows", "amd64", "win32", "x64", []string{"win_amd64"}},
}

func platformOf(target string) (platform, error) {
	var known []string
	for _, p := range platforms {
		if known = append(known, p.goos+"/"+p.goarch); known[len(known)-1] == target {
			return p, nil
		}
	}
	return platform{}, fmt.Errorf("no packages are made for %q; set GOOS and GOARCH to one of %s", target,
		strings.Join(known, ", "))
}

func (p platform) program() string {
	if p.goos == "windows" {
		return "shadowscan.exe"
	}
	return "shadowscan"
}
