package stack

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// nearerFirst puts a repository's main files before those of its parts, its tooling and its examples.
func nearerFirst(a, b string) int {
	depth := func(file string) int {
		n := strings.Count(file, "/")
		if strings.Contains(file, "example") || strings.Contains(file, "contrib/") {
			n += 10
		}
		if strings.HasPrefix(file, ".") && (n > 0 || strings.HasSuffix(file, "ml")) {
			n += 20
		}
		return n
	}
	return cmp.Or(depth(a)-depth(b), len(path.Base(a))-len(path.Base(b)))
}

// testProjects returns the manifests of test suites, such as tests/Shop.Tests/Shop.Tests.csproj, and not of fixtures.
func testProjects(tests []string) []string {
	return slices.DeleteFunc(slices.Clone(tests), func(file string) bool {
		return strings.Count(file, "/") > 2 || strings.Contains(file, "fixture") || strings.Contains(file, "testdata")
	})
}

var runtimes = map[string]string{
	"go": "Go", "python": "Python", "node": "Node.js", "java": "Java", "ruby": "Ruby", "php": "PHP", "rust": "Rust",
	"dotnet": ".NET",
}

var versionFiles = map[string]string{".nvmrc": "Node.js", ".node-version": "Node.js", ".python-version": "Python",
	".ruby-version": "Ruby"}

func (r *reader) addRuntimes() {
	for _, file := range r.paths {
		version := strings.TrimPrefix(strings.TrimSpace(r.textOf(file, versionFiles[path.Base(file)] != "")), "ruby-")
		if isVersion(version) {
			e := Entry{Version: strings.TrimPrefix(version, "v"), Locked: true,
				Evidence: r.sources.Words(file, 1, version)}
			r.add(named(versionFiles[path.Base(file)]), e)
		}
	}
	for _, m := range r.manifests {
		written, _, _ := strings.Cut(m.Runtime.Version, ";")
		number, _, _ := strings.Cut(strings.TrimPrefix(written, "net"), "-")
		if version, only := exact(manifest.Go, number); version != "" {
			e := Entry{Version: version, Locked: only,
				Evidence: r.sources.Words(m.Path, m.Runtime.Line, m.Runtime.Name, written)}
			r.add(named(runtimes[m.Runtime.Name]), e)
		}
	}
}

func (r *reader) textOf(file string, wanted bool) string {
	if !wanted {
		return ""
	}
	return r.sources.Text(file)
}

// addImages reads the images that Dockerfiles build on, and that compose files and Kubernetes manifests run.
func (r *reader) addImages() {
	// A project's own Dockerfile says which version it runs on, and that of a helper beside it does not.
	var main, aside []string
	for _, file := range r.paths {
		if project.IsDockerfile(file) && !slices.Contains(r.Projects, manifest.Dir(file)) {
			aside = append(aside, file)
		} else {
			main = append(main, file)
		}
	}
	for _, file := range append(main, aside...) {
		isDockerfile, extension := project.IsDockerfile(file), path.Ext(file)
		mayDeploy := (extension == ".yml" || extension == ".yaml") && !strings.Contains(file, "lock")
		text := r.textOf(file, isDockerfile || mayDeploy)
		if !isDockerfile && !strings.Contains(text, "image:") {
			continue
		}
		eachLine(text, func(number int, line string) {
			words := slices.DeleteFunc(strings.Fields(line), func(word string) bool {
				return strings.HasPrefix(word, "-")
			})
			switch {
			case len(words) < 2:
			case isDockerfile && strings.EqualFold(words[0], "FROM"):
				r.add(named("Docker"), Entry{Evidence: r.sources.Words(file, number, words[0], words[1])})
				r.addImage(file, number, words[1])
			case words[0] == "image:":
				r.addImage(file, number, strings.Trim(words[1], `"'`))
			case words[0] == "kind:" && (words[1] == "Deployment" || words[1] == "StatefulSet"):
				r.add(named("Kubernetes"), Entry{Evidence: r.sources.Words(file, number, words[0], words[1])})
			}
		})
	}
}

func (r *reader) addImage(file string, line int, image string) {
	image, _, _ = strings.Cut(image, "@")
	name, tag := image, ""
	if at := strings.LastIndexByte(image, ':'); at > strings.LastIndexByte(image, '/') {
		name, tag = image[:at], image[at+1:]
	}
	e := Entry{weight: byImage, Evidence: r.sources.Words(file, line, image)}
	if version, _, _ := strings.Cut(strings.TrimPrefix(tag, "pg"), "-"); isVersion(version) {
		e.Version, e.Locked = strings.TrimPrefix(version, "v"), true
	}
	for _, t := range catalog() {
		if !matchesEnd(t.Images, name) {
			continue
		}
		// What a manifest asks of a language counts for more than an image, and the main deployment's "latest" for
		// more than the oldest version that CI tests against.
		if old := r.Find(t.Name); old == nil || old.Version == "" && old.weight != byImage {
			r.add(t, e)
		}
	}
}

// addFiles adds the tools that a file gives away, and the package manager of a manifest that has no lockfile.
func (r *reader) addFiles() {
	for _, t := range catalog() {
		if t.Files == nil {
			continue
		}
		var files []string
		for _, file := range r.paths {
			if matchesEnd(t.Files, file) {
				files = append(files, file)
			}
		}
		if len(files) > 0 {
			// Of many workflows, the one that tests says most.
			r.add(t, Entry{Evidence: r.sources.Head(files[max(slices.IndexFunc(files, isCheck), 0)])})
		}
	}
	usual := map[manifest.Ecosystem]string{manifest.NPM: "npm", manifest.PyPI: "pip", manifest.NuGet: "NuGet"}
	for _, m := range r.manifests {
		name := usual[m.Ecosystem]
		lockfile, _ := r.lockOf(m)
		lockSaysWhich := lockfile != "" && m.Ecosystem != manifest.NuGet && path.Ext(lockfile) != ".txt"
		if name == "" || lockSaysWhich || path.Base(m.Path) == "Pipfile" {
			continue
		}
		if m.Ecosystem == manifest.PyPI && strings.Contains(r.sources.Text(m.Path), "[tool.poetry") {
			name = "Poetry"
		}
		r.add(named(name), Entry{Evidence: r.sources.Head(m.Path)})
	}
}

func isCheck(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, "ci.") || strings.HasPrefix(name, "test") || strings.HasPrefix(name, "build.y")
}
