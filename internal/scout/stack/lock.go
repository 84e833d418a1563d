package stack

import (
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

// pin is one locked version of a package.
type pin struct {
	version string
	line    int
	// scope is the folder, below the lockfile's, of the one project that the pin is for, or the range that it answers.
	scope string
}

// lock holds a lockfile's pins by folded name.
type lock map[string][]pin

func (l lock) add(name, version string, line int, scope string) {
	if name = manifest.Fold(name); name != "" && version != "" {
		l[name] = append(l[name], pin{version, line, scope})
	}
}

var lockfiles = []struct {
	ecosystem manifest.Ecosystem
	name      string
	read      func(lock, string)
}{
	{manifest.NPM, "pnpm-lock.yaml", readPnpmLock},
	{manifest.NPM, "yarn.lock", readYarnLock},
	{manifest.NPM, "package-lock.json", readNPMLock},
	{manifest.NPM, "npm-shrinkwrap.json", readNPMLock},
	{manifest.NPM, "bun.lock", readBunLock},
	{manifest.PyPI, "uv.lock", readPackageList},
	{manifest.PyPI, "poetry.lock", readPackageList},
	{manifest.PyPI, "pdm.lock", readPackageList},
	{manifest.PyPI, "Pipfile.lock", readPipfileLock},
	{manifest.Cargo, "Cargo.lock", readPackageList},
	{manifest.RubyGems, "Gemfile.lock", readGemfileLock},
	{manifest.Composer, "composer.lock", readComposerLock},
	{manifest.Maven, "gradle.lockfile", readGradleLock},
	{manifest.NuGet, "packages.lock.json", readNuGetLock},
}

// pick returns the pin that answers a project's request: the one made for it, else the one nearest to its range.
func (l lock) pick(d manifest.Dependency, dir string) (pin, bool) {
	best, bestScore := pin{}, -1
	wanted := strings.Split(strings.TrimLeft(d.Version, "^~<>= v"), ".")
	for _, p := range l[manifest.Fold(d.Name)] {
		if p.scope != "" && (p.scope == dir || p.scope == d.Version) {
			return p, true
		}
		score := 0
		for i, part := range strings.Split(p.version, ".") {
			if i >= len(wanted) || part != wanted[i] {
				break
			}
			score += 2
		}
		if p.scope == "" {
			score++
		}
		if score > bestScore {
			best, bestScore = p, score
		}
	}
	return best, bestScore >= 0
}

// eachLine visits the lines of a text, numbered from 1.
func eachLine(text string, visit func(number int, line string)) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		visit(number, strings.TrimRight(line, "\r\n"))
	}
}

// readPackageList reads the [[package]] lists of Cargo, Poetry, PDM and uv.
func readPackageList(l lock, text string) {
	name := ""
	eachLine(text, func(number int, line string) {
		if value, ok := strings.CutPrefix(line, "name = "); ok {
			name = strings.Trim(value, `"`)
		} else if value, ok := strings.CutPrefix(line, "version = "); ok {
			l.add(name, strings.Trim(value, `"`), number, "")
			name = ""
		}
	})
}

// readCompiled reads the output of pip-compile.
func readCompiled(l lock, text string) {
	for _, d := range manifest.Parse("requirements.txt", text).Dependencies {
		l.add(d.Name, strings.TrimPrefix(d.Version, "=="), d.Line, "")
	}
}

func readGemfileLock(l lock, text string) {
	eachLine(text, func(number int, line string) {
		// A gem stands four spaces in, and its own requirements six.
		name, version, ok := strings.Cut(strings.TrimPrefix(line, "    "), " (")
		if ok && !strings.HasPrefix(name, " ") {
			version, _, _ = strings.Cut(strings.TrimSuffix(version, ")"), "-")
			l.add(name, version, number, "")
		}
	})
}

func readGradleLock(l lock, text string) {
	eachLine(text, func(number int, line string) {
		coordinate, _, _ := strings.Cut(line, "=")
		if at := strings.LastIndexByte(coordinate, ':'); at > 0 {
			l.add(coordinate[:at], coordinate[at+1:], number, "")
		}
	})
}

// splitAt splits "@scope/name@range".
func splitAt(request string) (name, version string) {
	if at := strings.IndexByte(request[min(1, len(request)):], '@'); at >= 0 {
		return request[:at+1], request[at+2:]
	}
	return "", ""
}

func readYarnLock(l lock, text string) {
	requests := ""
	eachLine(text, func(number int, line string) {
		if version, ok := strings.CutPrefix(line, "  version"); ok {
			for request := range strings.SplitSeq(requests, ",") {
				name, wanted := splitAt(strings.Trim(request, ` ":`))
				l.add(name, strings.Trim(version, ` ":`), number, strings.TrimPrefix(wanted, "npm:"))
			}
			requests = ""
		} else if !strings.HasPrefix(line, " ") {
			requests = line
		}
	})
}

func readBunLock(l lock, text string) {
	eachLine(text, func(number int, line string) {
		if key, rest, ok := strings.Cut(line, `": ["`); ok {
			request, _, _ := strings.Cut(rest, `"`)
			if name, version := splitAt(request); name == strings.Trim(key, ` "`) {
				l.add(name, version, number, "")
			}
		}
	})
}

func readPnpmLock(l lock, text string) {
	// The projects' own dependencies come first, and the long list of packages need not be parsed.
	skipped := 0
	for document := range strings.SplitSeq(text, "\n---") {
		head, _, _ := strings.Cut(document, "\npackages:")
		var file struct {
			Importers    map[string]pnpmImporter
			pnpmImporter `yaml:",inline"`
		}
		_ = yaml.Unmarshal([]byte(head), &file)
		file.addTo(l, ".", skipped)
		for _, dir := range sortedKeys(file.Importers) {
			file.Importers[dir].addTo(l, dir, skipped)
		}
		skipped += strings.Count(document, "\n") + 1
	}
}

type pnpmImporter struct {
	Dependencies    map[string]yaml.Node
	DevDependencies map[string]yaml.Node `yaml:"devDependencies"`
}

func (p pnpmImporter) addTo(l lock, dir string, skipped int) {
	for _, group := range []map[string]yaml.Node{p.Dependencies, p.DevDependencies} {
		for name, node := range group {
			// From version 6 on, an entry is {specifier, version}.
			if last := len(node.Content) - 1; last >= 0 {
				node = *node.Content[last]
			}
			version, _, _ := strings.Cut(strings.ReplaceAll(node.Value, "_", "("), "(")
			l.add(name, version, node.Line+skipped, dir)
		}
	}
}

// eachString visits the strings of a JSON text, each with the keys that lead to it.
func eachString(text string, visit func(keys []string, value string, line int)) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var keys []string
	var inObject []bool
	line, counted, atKey := 1, 0, false
	for {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		switch value, isString := token.(string); {
		case token == json.Delim('{') || token == json.Delim('['):
			keys, inObject = append(keys, ""), append(inObject, token == json.Delim('{'))
		case token == json.Delim('}') || token == json.Delim(']'):
			keys, inObject = keys[:len(keys)-1], inObject[:len(inObject)-1]
		case atKey:
			keys[len(keys)-1], atKey = value, false
			continue
		case isString:
			offset := int(decoder.InputOffset())
			line, counted = line+strings.Count(text[counted:offset], "\n"), offset
			visit(keys, value, line)
		}
		atKey = len(inObject) > 0 && inObject[len(inObject)-1]
	}
}

func readNPMLock(l lock, text string) {
	eachString(text, func(keys []string, value string, line int) {
		if len(keys) != 3 || keys[2] != "version" {
			return
		}
		if keys[0] == "dependencies" {
			l.add(keys[1], value, line, ".")
		} else if dir, name, ok := strings.Cut("/"+keys[1], "/node_modules/"); ok &&
			!strings.Contains(name, "node_modules") {
			// What stands at the top serves the root, and every workspace that has no copy of its own.
			if dir == "" {
				l.add(name, value, line, ".")
			}
			l.add(name, value, line, strings.TrimPrefix(dir, "/"))
		}
	})
}

func readComposerLock(l lock, text string) {
	name := ""
	eachString(text, func(keys []string, value string, line int) {
		if len(keys) == 3 && keys[2] == "name" {
			name = value
		} else if len(keys) == 3 && keys[2] == "version" {
			l.add(name, value, line, "")
		}
	})
}

func readPipfileLock(l lock, text string) {
	eachString(text, func(keys []string, value string, line int) {
		if len(keys) == 3 && keys[2] == "version" {
			l.add(keys[1], strings.TrimPrefix(value, "=="), line, "")
		}
	})
}

func readNuGetLock(l lock, text string) {
	eachString(text, func(keys []string, value string, line int) {
		if len(keys) == 4 && keys[3] == "resolved" {
			l.add(keys[2], value, line, "")
		}
	})
}
