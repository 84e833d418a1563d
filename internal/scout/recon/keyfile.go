package recon

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/report"
)

const (
	maxKeyFiles    = 20
	maxEntryPoints = 4
)

func (v surveyor) keyFiles() []survey.KeyFile {
	entries := v.entryPoints()
	var files []survey.KeyFile
	for _, candidate := range slices.Concat(survey.First(entries, maxEntryPoints), v.registries(), v.hubs(), entries) {
		i := slices.IndexFunc(files, func(f survey.KeyFile) bool { return f.File == candidate.File })
		if i >= 0 && !strings.Contains(files[i].Why, candidate.Why) {
			files[i].Why += "; " + candidate.Why
		} else if i < 0 && len(candidate.Evidence) > 0 {
			files = append(files, candidate)
		}
	}
	return survey.First(files, maxKeyFiles)
}

// starters are the files that a framework or a runtime starts by their name.
var starters = []string{
	"manage.py", "wsgi.py", "asgi.py", "__main__.py", "Program.cs", "config.ru", "public/index.php", "app/layout.tsx", "app/layout.js",
	"pages/_app.tsx", "pages/_app.js", "src/main.ts", "src/main.js", "src/main.tsx", "src/main.jsx", "src/index.tsx", "src/index.jsx",
}

// entryPoints returns where programs start, those that lead to most code first.
func (v surveyor) entryPoints() []survey.KeyFile {
	starts, files, reach := map[string][]cite.Evidence{}, map[string]*fact.File{}, map[string]int{}
	for _, file := range survey.Where(v.Files, survey.IsSource) {
		files[file.Path] = file
		if n := startOf(file); n.OK() {
			starts[file.Path] = v.Sources.Node(n)
		}
	}
	var entries []survey.KeyFile
	for _, file := range slices.Concat(v.code, survey.Where(v.Paths, func(file string) bool { return file == "config.ru" })) {
		evidence := starts[file]
		if evidence == nil && slices.ContainsFunc(starters, func(name string) bool { return strings.HasSuffix("/"+file, "/"+name) }) {
			evidence = v.Sources.Head(file)
		}
		if evidence != nil && !isTooling(file) && path.Base(file) != "build.rs" {
			entries = append(entries, survey.KeyFile{File: file, Why: "entry point", Evidence: evidence})
			reach[file] = v.reach(files[file])
		}
	}
	slices.SortStableFunc(entries, func(a, b survey.KeyFile) int {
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
			name, receiver := n.CallName(), n.Receiver().Name()
			starts := name == "Flask" || name == "FastAPI" || name == "createRoot" || name == "createApp" ||
				name == "render" && receiver == "ReactDOM" || name == "listen" && (receiver == "app" || receiver == "server")
			if starts && !n.Enclosing(fact.Func).OK() || name == "create" && receiver == "NestFactory" {
				return n
			}
		}
	}
	return fact.Node{}
}

// registries returns the files that hold most of the routes, the models and the settings.
func (v surveyor) registries() []survey.KeyFile {
	var files []survey.KeyFile
	add := func(groups []survey.Group[resource.Site], limit int, verb, noun string) {
		for _, group := range survey.First(groups, limit) {
			if n := len(survey.GroupBy(group.Items, nameOf)); n >= 4 || len(groups) == 1 {
				files = append(files, survey.KeyFile{File: group.Key, Why: verb + " " + page.Count(n, noun), Evidence: v.Cite(group.Items[0])})
			}
		}
	}
	of := func(access report.Access) []survey.Group[resource.Site] {
		return survey.GroupBy(v.sites(resource.Table, func(site resource.Site) bool {
			return site.Access == access && !site.At.File.Test && !v.IsForeign(site.Resource())
		}), survey.FileOf)
	}
	tables := len(v.tables())
	add(v.routeFiles(), 2, "registers", "route")
	add(of(report.Bind), 1, "has the models of", "table")
	add(survey.Where(of(report.Declare), func(g survey.Group[resource.Site]) bool {
		return len(survey.GroupBy(g.Items, nameOf))*10 >= tables*8
	}), 1, "declares", "table")
	reads := v.envReads()
	add(survey.Where(survey.GroupBy(reads, survey.FileOf), func(g survey.Group[resource.Site]) bool { return len(g.Items)*3 >= len(reads) }), 1, "reads", "env variable")
	return files
}

// hubs returns the source files that the rest depends on most, with each main language in turn.
func (v surveyor) hubs() []survey.KeyFile {
	var nodes []graph.Node
	var edges []graph.Edge
	source := survey.Where(v.Files, survey.IsSource)
	for _, file := range source {
		nodes = append(nodes, graph.Node{ID: file.Path, Kind: graph.File})
		for other, count := range v.Uses(file) {
			edges = append(edges, graph.Edge{From: file.Path, To: other.Path, Count: count})
		}
	}
	rank, worth := graph.New(nodes, edges).Rank(), map[*fact.File]float64{}
	for _, file := range source {
		// Rank alone favours the helper that one much-used file calls, and the index that only re-exports.
		if users := v.sourceUsers(file); users > 0 && stack.LanguageOf(file.Path) != "" && v.mostUsed(file) != nil {
			worth[file] = math.Sqrt(rank[file.Path]*float64(users)) * math.Log(float64(len(file.Source)))
		}
	}
	ranked, taken := survey.First(survey.Ranked(worth), 10*maxKeyFiles), map[string]float64{}
	for _, file := range ranked {
		taken[stack.LanguageOf(file.Path)]++
		worth[file] /= math.Sqrt(taken[stack.LanguageOf(file.Path)])
	}
	var files []survey.KeyFile
	for _, file := range survey.First(survey.Ranked(worth), maxKeyFiles) {
		definitions := v.mostUsed(file)
		var names []string
		for _, n := range survey.First(definitions, 3) {
			names = append(names, n.Name())
		}
		why := "used by " + page.Count(v.sourceUsers(file), "file")
		if len(names) > 1 {
			why += ", for " + page.List(codes(names), 3)
		}
		files = append(files, survey.KeyFile{File: file.Path, Why: why, Evidence: v.Sources.Node(definitions[0])})
	}
	return files
}

func (v surveyor) sourceUsers(file *fact.File) (n int) {
	for user := range v.Users(file) {
		if survey.IsSource(user) {
			n++
		}
	}
	return n
}

// mostUsed returns the top-level definitions of a file that other files refer to, by how often.
func (v surveyor) mostUsed(file *fact.File) []fact.Node {
	uses := map[fact.Node]int{}
	var used []fact.Node
	for _, n := range survey.Definitions(file) {
		if n.Parent().Kind() == fact.Class && !n.Parent().Has(fact.Namespace) {
			continue
		}
		for _, from := range v.ReferencesTo(n) {
			if from.File() != file && survey.IsSource(from.File()) {
				// A class or function says more of a file than a constant does.
				uses[n] += map[bool]int{true: 1, false: 4}[n.Kind() == fact.Var && n.Kid(fact.Value).Kind() == fact.Literal]
			}
		}
		if uses[n] > 0 {
			used = append(used, n)
		}
	}
	slices.SortStableFunc(used, func(a, b fact.Node) int { return uses[b] - uses[a] })
	return used
}
