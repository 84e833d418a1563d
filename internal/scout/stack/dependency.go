package stack

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
)

// Dependency is a package that a manifest asks for directly.
type Dependency struct {
	Name      string `json:"name"`
	Ecosystem string `json:"ecosystem"`
	// Version is the locked version, else the range as written.
	Version string `json:"version,omitempty"`
	// Locked is set where a lockfile or the manifest itself allows only that version.
	Locked bool `json:"locked,omitempty"`
	Dev    bool `json:"dev,omitempty"`
	// Project is the folder of the manifest; empty for the root.
	Project string `json:"project,omitempty"`

	// evidence holds the line that gives the version first, and then the manifest's line if that is another.
	evidence []cite.Evidence
	lockfile string
}

func (r *reader) readDependencies() {
	own := map[string]bool{}
	for _, m := range r.manifests {
		for _, d := range m.Dependencies {
			own[d.Name] = own[d.Name] || d.Local
			r.requests[manifest.Fold(d.Name)] = append(r.requests[manifest.Fold(d.Name)], request{m, d})
		}
	}
	for _, m := range r.manifests {
		// A file of shared versions asks for nothing itself, except Gradle's, whose users name only its aliases.
		// Nor does the requirements.txt that pip-compile made of a requirements.in.
		source, isText := strings.CutSuffix(m.Path, ".txt")
		if path.Base(m.Path) == "Directory.Packages.props" || isText && r.sources.Text(source+".in") != "" {
			continue
		}
		for _, d := range m.Dependencies {
			if !d.Indirect && !own[d.Name] {
				r.Dependencies = append(r.Dependencies, r.resolve(m, d))
			}
		}
	}
}

// request is one manifest's mention of a package.
type request struct {
	owner *manifest.Manifest
	manifest.Dependency
}

// resolve finds the version that a request comes to.
func (r *reader) resolve(m *manifest.Manifest, d manifest.Dependency) Dependency {
	out := Dependency{Name: d.Name, Ecosystem: string(m.Ecosystem), Dev: d.Dev, Project: m.Dir}
	out.evidence = r.sources.Words(m.Path, d.Line, shortName(d.Name), d.Version)
	if d.Version == "" {
		if shared := r.inherited(m, d); shared.owner != nil {
			d.Version = shared.Version
			out.evidence = append(r.sources.Words(shared.owner.Path, shared.Line, shortName(d.Name), d.Version),
				out.evidence...)
		}
	}
	out.Version, out.Locked = exact(m.Ecosystem, d.Version)
	file, pins := r.lockOf(m)
	dir := cmp.Or(strings.TrimPrefix(strings.TrimPrefix(m.Dir, manifest.Dir(file)), "/"), ".")
	if p, ok := pins.pick(d, dir); ok && isVersion(p.version) {
		if version := strings.TrimPrefix(p.version, "v"); version != out.Version || !out.Locked {
			out.Version = version
			out.evidence = append(r.sources.Words(file, p.line, d.Name, p.version), out.evidence...)
		}
		out.Locked, out.lockfile = true, file
	}
	return out
}

// shortName returns the part of a name that stands on the dependency's line: a Maven group has its own.
func shortName(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// inherited finds the version that a workspace, a parent or a central file above a manifest gives a package.
func (r *reader) inherited(m *manifest.Manifest, d manifest.Dependency) (nearest request) {
	for _, other := range r.requests[manifest.Fold(d.Name)] {
		isAbove := other.owner.Ecosystem == m.Ecosystem && isWithin(m.Dir, other.owner.Dir)
		if isAbove && other.Version != "" && (nearest.owner == nil || len(other.owner.Dir) > len(nearest.owner.Dir)) {
			nearest = other
		}
	}
	return nearest
}

func isWithin(dir, outer string) bool {
	return outer == "" || dir == outer || strings.HasPrefix(dir, outer+"/")
}

// lockOf returns the nearest lockfile at or above a manifest.
func (r *reader) lockOf(m *manifest.Manifest) (string, lock) {
	if source, compiled := strings.CutSuffix(m.Path, ".in"); compiled && r.sources.Text(source+".txt") != "" {
		return source + ".txt", r.lockAt(source+".txt", readCompiled)
	}
	for dir := m.Dir; ; dir = manifest.Dir(dir) {
		for _, kind := range lockfiles {
			if file := path.Join(dir, kind.name); kind.ecosystem == m.Ecosystem && r.sources.Text(file) != "" {
				return file, r.lockAt(file, kind.read)
			}
		}
		if dir == "" {
			return "", nil
		}
	}
}

func (r *reader) lockAt(file string, read func(lock, string)) lock {
	if r.locks[file] == nil {
		r.locks[file] = lock{}
		read(r.locks[file], r.sources.Text(file))
	}
	return r.locks[file]
}

// exact tidies a version as written, and tells whether it allows only one. A URL or a tag is no version.
func exact(ecosystem manifest.Ecosystem, written string) (version string, only bool) {
	if !isVersion(strings.TrimLeft(written, "^~<>=! [(")) {
		return "", false
	}
	version = strings.TrimPrefix(strings.TrimLeft(written, "= "), "v")
	if !isVersion(version) || strings.ContainsAny(version, " ,|*") || strings.HasSuffix(version, ".x") ||
		strings.HasSuffix(version, "+") {
		return written, false
	}
	switch ecosystem {
	case manifest.Cargo:
		// A bare version means "compatible with" here.
		return version, strings.HasPrefix(written, "=")
	case manifest.NPM:
		return version, strings.Count(version, ".") >= 2
	}
	return version, true
}

func isVersion(text string) bool {
	text = strings.TrimPrefix(text, "v")
	return text != "" && '0' <= text[0] && text[0] <= '9' && len(text) <= 48 && !strings.ContainsAny(text, ":/@$")
}
