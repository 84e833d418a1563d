package recon

import (
	"math"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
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

// registries returns the files that hold most of the routes, the models and the settings.
func (v surveyor) registries() []survey.KeyFile {
	var files []survey.KeyFile
	// A file counts if it holds a share of all the names.
	add := func(groups []survey.Group[resource.Site], limit int, share float64, verb, noun string) {
		names := func(sites []resource.Site) int { return len(survey.GroupBy(sites, nameOf)) }
		var all []resource.Site
		for _, group := range groups {
			all = append(all, group.Items...)
		}
		for _, group := range survey.First(groups, limit) {
			if n := names(group.Items); (n >= 4 || len(groups) == 1) && float64(n) >= share*float64(names(all)) {
				why := verb + " " + page.Count(n, noun)
				files = append(files, survey.KeyFile{File: group.Key, Why: why, Evidence: v.Cite(group.Items[0])})
			}
		}
	}
	add(v.routeFiles(), 2, 0, "registers", "path")
	add(survey.GroupBy(v.models(), survey.FileOf), 1, 0.2, "has the models of", "table")
	add(survey.GroupBy(v.tableDeclarations(), survey.FileOf), 1, 0.8, "declares", "table")
	add(survey.GroupBy(v.envReads(), survey.FileOf), 1, 0.33, "reads", "env variable")
	return files
}

// hubs returns the source files that the rest depends on most, with each main language in turn.
func (v surveyor) hubs() []survey.KeyFile {
	var nodes []graph.Node
	var edges []graph.Edge
	source := survey.Where(v.sourceFiles(), v.isApplication)
	for _, file := range source {
		nodes = append(nodes, graph.Node{ID: file.Path, Kind: graph.File})
		for other, count := range v.Uses(file) {
			edges = append(edges, graph.Edge{From: file.Path, To: other.Path, Count: count})
		}
	}
	rank, worth := graph.New(nodes, edges).Rank(), map[*fact.File]float64{}
	for _, file := range source {
		// Rank alone favours the helper that one much-used file calls, and the index that only re-exports.
		if used := v.mostUsed(file); used != nil && stack.LanguageOf(file.Path) != "" {
			worth[file] = math.Sqrt(rank[file.Path]*float64(v.namers(used[0]))) * math.Log(float64(len(file.Source)))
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
		for _, n := range survey.First(definitions[1:], 2) {
			names = append(names, n.Name())
		}
		users := page.Count(v.namers(definitions[0]), "source file")
		why := page.Code(definitions[0].Name()) + " is used by at least " + users
		if names != nil {
			why += "; also defines " + page.List(page.Codes(names), 2)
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

// namers counts the other source files that spell a definition's name to refer to it.
func (v surveyor) namers(definition fact.Node) int {
	files := map[*fact.File]bool{}
	for _, from := range v.ReferencesTo(definition) {
		_, isSource := slices.BinarySearch(v.code, from.File().Path)
		if isSource && from.File() != definition.File() && from.MentionsPart(definition.Name()) {
			files[from.File()] = true
		}
	}
	return len(files)
}

// mostUsed returns the top-level definitions of a file that other files refer to, by how many do. It leaves out
// methods, whose callers the code graph may only guess.
func (v surveyor) mostUsed(file *fact.File) []fact.Node {
	uses := map[fact.Node]int{}
	var used []fact.Node
	for _, n := range survey.Definitions(file) {
		isMethod := n.Kind() == fact.Func && n.Traits().AttributesAreCalls
		isMember := n.Parent().Kind() == fact.Class && (isMethod || !n.Parent().Has(fact.Namespace))
		if isMember || n.Kid(fact.Owner).OK() {
			continue
		}
		if uses[n] = v.namers(n); uses[n] > 0 {
			used = append(used, n)
		}
	}
	slices.SortStableFunc(used, func(a, b fact.Node) int { return uses[b] - uses[a] })
	return used
}
