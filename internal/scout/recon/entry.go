package recon

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

const entryPoint = "entry point"

// starters are the files that a framework or a runtime starts by their name, if they hold a sign of that.
var starters = []struct{ name, sign string }{
	{"manage.py", "execute_from_command_line("}, {"manage.py", "__main__"}, {"wsgi.py", "app"}, {"asgi.py", "app"},
	{"__main__.py", ""}, {"Program.cs", ""}, {"config.ru", "run "}, {"public/index.php", ""}, {"web/index.php", ""},
	{"src/main.ts", "mount"}, {"src/main.js", "mount"}, {"src/main.ts", "bootstrap"},
}

// entryPoints returns where programs start: those that a manifest or a deployment names, then those that lead to
// most code.
func (v surveyor) entryPoints() []survey.KeyFile {
	entries := v.declaredEntries()
	declared := len(entries)
	for _, file := range slices.Concat(v.code, survey.Where(v.Paths, func(p string) bool { return p == "config.ru" })) {
		isKnown := slices.ContainsFunc(entries[:declared], func(e survey.KeyFile) bool { return e.File == file })
		if isKnown || survey.IsTooling(file) || path.Base(file) == "build.rs" {
			continue
		}
		if evidence := v.startIn(file); evidence != nil {
			entries = append(entries, survey.KeyFile{File: file, Why: entryPoint, Evidence: evidence})
		}
	}
	reach := map[string]int{}
	for _, entry := range entries[declared:] {
		reach[entry.File] = v.reach(v.FileAt(entry.File))
	}
	slices.SortStableFunc(entries[declared:], func(a, b survey.KeyFile) int {
		return cmp.Or(reach[b.File]-reach[a.File], strings.Count(a.File, "/")-strings.Count(b.File, "/"))
	})
	// Every project's first comes before any project's second.
	turn, seen := map[string]int{}, map[string]int{}
	for _, entry := range entries {
		seen[v.projectOf(entry.File)]++
		turn[entry.File] = seen[v.projectOf(entry.File)]
	}
	slices.SortStableFunc(entries, func(a, b survey.KeyFile) int { return turn[a.File] - turn[b.File] })
	return entries
}

// startIn cites the place where a file starts a program, if it does.
func (v surveyor) startIn(name string) []cite.Evidence {
	if file := v.FileAt(name); file != nil && startOf(file).OK() {
		return v.Sources.Node(startOf(file))
	}
	for _, starter := range starters {
		if !strings.HasSuffix("/"+name, "/"+starter.name) || !strings.Contains(v.Sources.Text(name), starter.sign) {
			continue
		}
		if len(starter.sign) > len("app") {
			return v.Sources.Search(name, 1, strings.TrimRight(starter.sign, "( "))
		}
		return v.Sources.Head(name)
	}
	return nil
}

// launch matches what starts a program in a manifest or a deployment: a script's path, or module:function.
var launch = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\w./-]+\.(?:[cm]?[jt]s|py|rb|php)\b|[A-Za-z_][\w.]*:[A-Za-z_]\w*`)
})

// preload matches an option whose value is a file that is loaded first, and is not the program.
var preload = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:--import|--require|--loader|--config|-r|-c)["', =]+[^"' ]+`)
})

// declaredEntries returns the source files that a manifest installs as a command, or that a deployment starts.
func (v surveyor) declaredEntries() (entries []survey.KeyFile) {
	isOwn := func(file string) bool { return !survey.IsTooling(file) && !v.Stack.IsAside(file) }
	for _, name := range survey.Where(v.Paths, isOwn) {
		for _, line := range v.launchLines(name) {
			for _, target := range launch().FindAllString(preload().ReplaceAllString(line, ""), -1) {
				file, evidence := v.launched(name, target)
				isKnown := slices.ContainsFunc(entries, func(e survey.KeyFile) bool { return e.File == file })
				if evidence != nil && !isKnown {
					why := entryPoint + ", named by " + page.Code(name)
					entries = append(entries, survey.KeyFile{File: file, Why: why, Evidence: evidence})
				}
			}
		}
	}
	return entries
}

// launchLines returns the lines of a file that name programs to start.
func (v surveyor) launchLines(name string) (lines []string) {
	base := path.Base(name)
	if !lex.Among(base, "pyproject.toml setup.cfg package.json Procfile") && !project.IsDockerfile(name) {
		return nil
	}
	section := ""
	for line := range strings.Lines(v.Sources.Text(name)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") || lex.EndsWith(line, "{", "}", "},") && !strings.HasPrefix(line, "{\"") {
			section = line
		}
		inScripts := lex.StartsWith(section, "[project.scripts]", "[project.gui-scripts]", "[tool.poetry.scripts]",
			"[options.entry_points]", `"bin"`)
		isWeb := base == "Procfile" && lex.StartsWith(line, "web:", "worker:")
		if inScripts || isWeb || lex.StartsWith(line, `"start":`, `"bin":`, "CMD ", "ENTRYPOINT ") {
			lines = append(lines, line)
		}
	}
	return lines
}

// launched finds the source file of a target that a file names, and cites where it starts.
func (v surveyor) launched(from, target string) (string, []cite.Evidence) {
	module, function, isModule := strings.Cut(target, ":")
	options := []string{target}
	if isModule {
		base := strings.ReplaceAll(module, ".", "/")
		options = []string{base + ".py", base + "/__init__.py", "src/" + base + ".py", "src/" + base + "/__init__.py"}
	}
	for _, option := range options {
		name := path.Join(manifest.Dir(from), option)
		if _, isCode := slices.BinarySearch(v.code, name); !isCode || strings.Contains(name, ".config.") {
			continue
		}
		if file := v.FileAt(name); file != nil {
			for _, n := range survey.Definitions(file) {
				if n.Name() == function {
					return name, v.Sources.Node(n)
				}
			}
		}
		if evidence := v.startIn(name); evidence != nil {
			return name, evidence
		}
		return name, v.Sources.Head(name)
	}
	return "", nil
}

// reach counts the files that a file leads to, up to a number beyond which order does not matter.
func (v surveyor) reach(file *fact.File) int {
	const enough = 1000
	seen := map[*fact.File]bool{file: true}
	for queue := []*fact.File{file}; len(queue) > 0 && len(seen) < enough; queue = queue[1:] {
		for other := range v.Uses(queue[0]) {
			if !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
	}
	return min(len(seen), enough)
}

// startOf returns the main function of a file, or the call that starts a server or mounts a page.
func startOf(file *fact.File) fact.Node {
	switch file.Language.Family() {
	case fact.Go, fact.Rust, fact.Java, fact.CSharp:
		for n := range file.Root().Below(fact.Func) {
			if strings.EqualFold(n.Name(), "main") && (file.Language != fact.Go || file.Package == "main") {
				return n
			}
		}
	case fact.Python, fact.JavaScript:
		for n := range file.Root().Below(fact.Call) {
			call := n.Receiver().Name() + "." + n.CallName()
			starts := lex.Among(n.CallName(), "Flask FastAPI createRoot createApp") ||
				lex.Among(call, "ReactDOM.render app.listen server.listen")
			if starts && !n.Enclosing(fact.Func).OK() || call == "NestFactory.create" {
				return n
			}
		}
	}
	return fact.Node{}
}
