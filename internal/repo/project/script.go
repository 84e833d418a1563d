package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// scriptPackages holds what JavaScript and TypeScript imports depend on.
type scriptPackages struct {
	named map[string]*manifest.Manifest
	// linked is set when a workspace makes the repository's packages stand in for those of the registry.
	linked  bool
	configs map[string]*scriptConfig
}

func newScriptPackages(tree fs.FS, paths []string, manifests []*manifest.Manifest) scriptPackages {
	s := scriptPackages{named: map[string]*manifest.Manifest{}, configs: map[string]*scriptConfig{}}
	for _, m := range manifests {
		if m.Ecosystem == manifest.NPM {
			s.linked = s.linked || m.Workspace
			if m.Name != "" && s.named[m.Name] == nil {
				s.named[m.Name] = m
			}
		}
	}
	reader := configReader{tree: tree, paths: paths, packages: s.named, read: map[string]*scriptConfig{}}
	for _, file := range paths {
		switch path.Base(file) {
		case "tsconfig.json", "jsconfig.json":
			s.configs[manifest.Dir(file)] = reader.config(file)
		case "pnpm-workspace.yaml", "lerna.json":
			s.linked = true
		}
	}
	return s
}

func (x *Index) importScript(from, source string) *Module {
	source, _, _ = strings.Cut(source, "?")
	if source == "." || source == ".." || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
		return x.scriptAt(join(from, "..", source))
	}
	if source == "" || strings.Contains(source, ":") {
		return nil
	}
	for _, search := range []func(from, source string) *Module{x.byConfig, x.byPackage, x.byConvention} {
		if m := search(from, source); m != nil {
			return m
		}
	}
	return nil
}

var scriptExtensions = strings.Fields(".ts .tsx .js .jsx .mjs .cjs .mts .cts .vue .svelte .json .d.ts")

// scriptAt finds the file that a path stands for: itself, itself with an extension, or a folder's entry.
func (x *Index) scriptAt(target string) *Module {
	if m := x.scriptFile(target); m != nil {
		return m
	}
	if p := x.projects[target]; p != nil && p.manifest(manifest.NPM) != nil {
		return x.packageEntry(p.manifest(manifest.NPM), ".")
	}
	return nil
}

func (x *Index) scriptFile(target string) *Module {
	if m := x.moduleAt(target); m != nil && path.Ext(target) != "" {
		return m
	}
	// TypeScript has imports name the file that the compiler will write.
	if extension := path.Ext(target); lex.Among(extension, ".js .jsx .mjs .cjs") {
		if m := x.withExtension(strings.TrimSuffix(target, extension)); m != nil {
			return m
		}
	}
	if m := x.withExtension(target); m != nil {
		return m
	}
	return x.withExtension(join(target, "index"))
}

func (x *Index) withExtension(stem string) *Module {
	for _, extension := range scriptExtensions {
		if m := x.moduleAt(stem + extension); m != nil {
			return m
		}
	}
	return nil
}

// packageName splits "@scope/name/part" into the package and "./part".
func packageName(source string) (name, part string) {
	pieces, length := strings.Split(source, "/"), 1
	if strings.HasPrefix(source, "@") {
		length = min(2, len(pieces))
	}
	return strings.Join(pieces[:length], "/"), strings.Join(append([]string{"."}, pieces[length:]...), "/")
}

var nodeModules = strings.Fields("assert buffer crypto events fs http https net os path process stream url util")

// byConfig follows the paths and baseUrl of the tsconfig or jsconfig files above a file.
func (x *Index) byConfig(from, source string) *Module {
	name, _ := packageName(source)
	// A bundler takes the installed package even where baseUrl has a file of its name.
	installed := x.Of(from).requires(name) || slices.Contains(nodeModules, name)
	for dir := range folders(from) {
		config := x.script.configs[dir]
		if config == nil {
			continue
		}
		for _, target := range expand(config.paths, source) {
			if m := x.scriptAt(join(config.pathsBase(), target)); m != nil {
				return m
			}
		}
		if config.hasBase && !installed {
			if m := x.scriptAt(join(config.base, source)); m != nil {
				return m
			}
		}
	}
	return nil
}

// byPackage follows package.json: the file's own "imports", and the names of the repository's packages.
func (x *Index) byPackage(from, source string) *Module {
	own := x.nearest(from, manifest.NPM)
	if own != nil && strings.HasPrefix(source, "#") {
		return x.packageEntry(own, source)
	}
	name, part := packageName(source)
	other := x.script.named[name]
	if other == nil {
		return nil
	}
	mayDepend := own != nil && (own == other || !x.script.linked)
	if mayDepend && slices.ContainsFunc(own.Dependencies, func(d manifest.Dependency) bool {
		return d.Name == name && !d.Local && d.Version != "*"
	}) {
		return nil
	}
	return x.packageEntry(other, part)
}

func (x *Index) packageEntry(m *manifest.Manifest, part string) *Module {
	for _, target := range append(expand(m.Entries, part), part) {
		target = join(target)
		// Entries name what the build writes, which is seldom committed: look for its source first.
		inner := strings.TrimSuffix(target, ".d.ts")
		for {
			first, rest, _ := strings.Cut(inner, "/")
			if !slices.Contains([]string{"dist", "build", "lib", "out", "esm", "cjs", "es"}, first) {
				break
			}
			inner = rest
		}
		candidates := []string{target, join("src", inner), inner}
		if inner != target {
			candidates[0], candidates[1] = candidates[1], candidates[0]
		}
		for _, candidate := range candidates {
			if found := x.scriptFile(join(m.Dir, candidate)); found != nil {
				return found
			}
		}
	}
	return nil
}

// byConvention follows the aliases that frameworks and bundlers set up in code that is not read here.
func (x *Index) byConvention(from, source string) *Module {
	alias, rest, _ := strings.Cut(source, "/")
	switch alias {
	case "$lib":
		rest = join("lib", rest)
	case "@", "~", "@@", "~~", "":
	case "src":
		rest = source
	default:
		return nil
	}
	top := x.Of(from).Dir
	bases := []string{join(top, "src"), top}
	for dir := range folders(from) {
		if dir == top {
			break
		}
		bases = slices.Insert(bases, 2, dir)
	}
	for _, base := range bases {
		if m := x.scriptFile(join(base, rest)); m != nil {
			return m
		}
	}
	return nil
}

// expand returns the targets of the pattern that fits a name best, with "*" filled in.
func expand(patterns map[string][]string, name string) []string {
	if targets, ok := patterns[name]; ok {
		return slices.Clone(targets)
	}
	best, bestPrefix, filler := "", -1, ""
	for pattern := range patterns {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		rest, begins := strings.CutPrefix(name, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if wild && begins && ends && (len(prefix) > bestPrefix || len(prefix) == bestPrefix && pattern > best) {
			best, bestPrefix, filler = pattern, len(prefix), middle
		}
	}
	var targets []string
	for _, target := range patterns[best] {
		targets = append(targets, strings.ReplaceAll(target, "*", filler))
	}
	return targets
}
