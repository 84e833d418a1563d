package project

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

// scriptConfig is what a tsconfig or jsconfig file says about imports. Folders are relative to the root.
type scriptConfig struct {
	base    string
	hasBase bool
	paths   map[string][]string
	// pathsDir is the folder of the file that set paths.
	pathsDir string
}

func (c *scriptConfig) pathsBase() string {
	if c.hasBase {
		return c.base
	}
	return c.pathsDir
}

// inherit takes from another file what c does not set.
func (c *scriptConfig) inherit(other *scriptConfig) {
	if !c.hasBase {
		c.base, c.hasBase = other.base, other.hasBase
	}
	if c.paths == nil {
		c.paths, c.pathsDir = other.paths, other.pathsDir
	}
}

type configReader struct {
	tree     fs.FS
	paths    []string
	packages map[string]*manifest.Manifest
	read     map[string]*scriptConfig
}

func (r configReader) config(file string) *scriptConfig {
	if c := r.read[file]; c != nil {
		return c
	}
	var parsed struct {
		Extends         json.RawMessage
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string][]string
		}
	}
	_ = json.Unmarshal(strictJSON(manifest.ReadText(r.tree, file)), &parsed)
	dir := manifest.Dir(file)
	c := &scriptConfig{paths: parsed.CompilerOptions.Paths, pathsDir: dir}
	// Stored before its parents are read, so that a cycle ends here.
	r.read[file] = c
	if base := parsed.CompilerOptions.BaseURL; base != nil {
		c.base, c.hasBase = join(dir, *base), true
	}
	parents := []string{""}
	if json.Unmarshal(parsed.Extends, &parents[0]) != nil {
		_ = json.Unmarshal(parsed.Extends, &parents)
	}
	slices.Reverse(parents)
	// Vite keeps the options in a tsconfig.app.json that tsconfig.json only refers to.
	for _, reference := range parsed.References {
		if strings.HasSuffix(reference.Path, ".json") && manifest.Dir(join(dir, reference.Path)) == dir {
			parents = append(parents, "./"+reference.Path)
		}
	}
	for _, parent := range parents {
		if found := r.locate(dir, parent); found != "" {
			c.inherit(r.config(found))
		}
	}
	return c
}

// locate returns the listed file that an "extends" names, or "".
func (r configReader) locate(dir, name string) string {
	if !strings.HasPrefix(name, ".") {
		owner, part := packageName(name)
		if r.packages[owner] == nil {
			return ""
		}
		dir, name = r.packages[owner].Dir, part
	}
	for _, file := range []string{join(dir, name), join(dir, name+".json"), join(dir, name, "tsconfig.json")} {
		if _, listed := slices.BinarySearch(r.paths, file); listed {
			return file
		}
	}
	return ""
}

// strictJSON removes the comments and trailing commas that tsconfig files allow.
func strictJSON(text string) []byte {
	out := make([]byte, 0, len(text))
	for text != "" {
		length := 1
		switch c := text[0]; {
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
			continue
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
			continue
		case c <= ' ':
			text = text[1:]
			continue
		case c == '"':
			for ; length < len(text) && text[length] != '"'; length++ {
				if text[length] == '\\' {
					length++
				}
			}
			length = min(length+1, len(text))
		case (c == '}' || c == ']') && len(out) > 0 && out[len(out)-1] == ',':
			out = out[:len(out)-1]
		}
		out, text = append(out, text[:length]...), text[length:]
	}
	return out
}
