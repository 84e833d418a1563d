package recon

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The names of the patterns that other parts of the report treat apart.
const (
	services       = "Services"
	extensionPoint = "Extension point"
)

// services describes a repository of several programs, or else of several packages.
func (v surveyor) services() []Pattern {
	projects := survey.GroupBy(v.code, v.projectOf)
	if len(projects) < 2 {
		return nil
	}
	runs := map[string]bool{}
	for _, entry := range v.entryPoints() {
		runs[v.projectOf(entry.File)] = runs[v.projectOf(entry.File)] || !isBrowserCode(entry.File)
	}
	for _, file := range survey.Where(v.Paths, project.IsDockerfile) {
		runs[cmp.Or(manifest.Dir(file), ".")] = true
	}
	name, noun := "Several packages", "project"
	programs := survey.Where(projects, func(g survey.Group[string]) bool {
		return runs[g.Key] && g.Key != "." && len(survey.Where(g.Items, isBrowserCode))*3 < len(g.Items)
	})
	if len(programs) >= 2 && len(programs)*3 >= len(projects) {
		name, noun, projects = services, "program", programs
	}
	files := 0
	for _, group := range projects {
		files += len(group.Items)
	}
	detail := fmt.Sprintf("%s, by source files: %s", page.Count(len(projects), noun), counted(projects, 8))
	own := survey.Where(v.Paths, func(file string) bool {
		kind, ok := manifest.KindOf(file)
		return ok && cmp.Or(kind.Dir, ".") == projects[0].Key
	})
	return []Pattern{newPattern(architecture, name, detail, files, files, v.Sources.Head(append(own, projects[0].Items...)[0]))}
}

// projectOf returns the nearest folder of a file that has a manifest; "." for the root.
func (v surveyor) projectOf(file string) string {
	for dir := manifest.Dir(file); dir != ""; dir = manifest.Dir(dir) {
		if _, found := slices.BinarySearch(v.Stack.Projects, dir); found {
			return dir
		}
	}
	return "."
}

func isBrowserCode(file string) bool {
	return slices.Contains([]string{".tsx", ".jsx", ".vue", ".svelte"}, path.Ext(file))
}

func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

func isUnder(file, folder string) bool { return strings.Contains("/"+file, "/"+folder+"/") }

// fileRouters describes the frameworks that take routes from the paths of files.
func (v surveyor) fileRouters() []Pattern {
	var patterns []Pattern
	for _, router := range []struct {
		framework, name, folder string
		stems                   []string
	}{
		{"Next.js", "Next.js App Router", "app", []string{"page", "route", "layout"}},
		{"Next.js", "Next.js Pages Router", "pages", nil},
		{"SvelteKit", "SvelteKit file routes", "routes", []string{"+page", "+server", "+layout"}},
		{"Nuxt", "Nuxt file routes", "pages", nil},
		{"Remix", "Remix file routes", "routes", nil},
		{"Astro", "Astro file routes", "pages", nil},
	} {
		entry := v.Stack.Find(router.framework)
		if entry == nil {
			continue
		}
		files := survey.Where(v.code, func(file string) bool {
			inner := strings.TrimPrefix(strings.TrimPrefix(file, v.projectOf(file)+"/"), "src/")
			atTop := strings.HasPrefix(inner, router.folder+"/") || strings.HasPrefix(inner, "app/routes/") && router.folder == "routes"
			return atTop && slices.Contains(entry.Projects, v.projectOf(file)) && (router.stems == nil || slices.Contains(router.stems, stem(file)))
		})
		if len(files) == 0 {
			continue
		}
		detail := page.Count(len(files), "file") + " under " + page.Code(folderNamed(files[0], router.folder))
		if router.stems != nil {
			detail += ": " + counted(survey.GroupBy(files, path.Base), 3)
		}
		patterns = append(patterns, newPattern(architecture, router.name, detail, len(files), len(files), v.Sources.Head(files[0])))
	}
	return patterns
}

// folderNamed returns a path up to its first folder of a name.
func folderNamed(file, name string) string {
	before, _, _ := strings.Cut("/"+file, "/"+name+"/")
	return strings.TrimPrefix(before+"/"+name+"/", "/")
}

// The parts that a file can play, from the outside in.
const (
	handlers = "handlers"
	logic    = "services"
	storage  = "data access"
	models   = "models"
)

// parts maps the name of a folder, or the last word of a file's name, to the part that it plays.
var parts = map[string]string{
	"controller": handlers, "controllers": handlers, "handler": handlers, "handlers": handlers, "api": handlers, "apis": handlers,
	"endpoints": handlers, "routers": handlers, "routes": handlers, "resolvers": handlers,
	"service": logic, "services": logic, "usecases": logic, "application": logic, "interactors": logic,
	"repository": storage, "repositories": storage, "repo": storage, "repos": storage, "storage": storage, "dao": storage,
	"queries": storage, "database": storage, "db": storage, "persistence": storage, "store": storage,
	"model": models, "models": models, "entity": models, "entities": models,
}

var suffixes = []string{"controller", "handler", "handlers", "routes", "service", "repository", "repo", "dao", "model", "entity"}

// partOf returns the part that a file plays, by its own name or else by that of its nearest folder that has one.
func (v surveyor) partOf(file string) string {
	if isBrowserCode(file) || isUnder(file, "components") || isTooling(file) || lex.IsMigrationPath(file) {
		return ""
	}
	if v.Stack.Find("Django") != nil && path.Ext(file) == ".py" && (stem(file) == "views" || isUnder(file, "views")) {
		return handlers
	}
	candidates := strings.Split(strings.ToLower(manifest.Dir(file)), "/")
	// OrderController and order.service say what they are; dynamo_db and WebStorage only end in such a word.
	name := casing.Words(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	if last := strings.ToLower(strings.Join(name[max(len(name)-1, 0):], "")); len(name) == 1 && parts[candidates[len(candidates)-1]] == "" || slices.Contains(suffixes, last) {
		candidates = append(candidates, last)
	}
	for _, candidate := range slices.Backward(candidates) {
		if part := parts[candidate]; part != "" {
			return part
		}
	}
	return ""
}

// layers describes MVC where there are controllers, models and templates, and else layers that depend one way.
func (v surveyor) layers() []Pattern {
	members := map[string][]string{}
	for _, group := range survey.GroupBy(v.serverCode(), v.partOf) {
		members[group.Key] = group.Items
	}
	if len(members[handlers]) == 0 {
		return nil
	}
	var described []string
	for _, part := range []string{handlers, logic, storage, models} {
		if files := members[part]; len(files)*4 >= len(members[handlers]) || part == models && len(files) > 0 {
			described = append(described, fmt.Sprintf("%s (%d, %s)", part, len(files), whereabouts(files)))
		}
	}
	example := v.Sources.Head(members[handlers][len(members[handlers])/2])
	views := survey.Where(v.Paths, func(file string) bool {
		return (isUnder(file, "views") || isUnder(file, "Views") || isUnder(file, "templates")) && isTemplate(file)
	})
	if name := v.mvcName(members); name != "" && len(views) > 0 {
		least := min(len(members[handlers]), len(members[models]), len(views))
		described = append(described, fmt.Sprintf("templates (%d, %s)", len(views), whereabouts(views)))
		return []Pattern{newPattern(architecture, name, strings.Join(described, ", "), 3*least, 3*least, example)}
	}
	inward, total := v.direction()
	if len(described) < 2 || inward*2 <= total {
		return nil
	}
	detail := fmt.Sprintf("%s; %d of %d links between them point inward", strings.Join(described, " → "), inward, total)
	return []Pattern{newPattern(architecture, "Layers", detail, inward, total, example)}
}

// serverCode returns the source files in the language family that has most of the files that handle routes, but for
// those of a front end that is a project of its own.
func (v surveyor) serverCode() []string {
	family := func(file string) string {
		return strings.Replace(stack.LanguageOf(file), "TypeScript", "JavaScript", 1)
	}
	handling := survey.Where(v.code, func(file string) bool { return v.partOf(file) == handlers })
	if routes := v.routeFiles(); len(routes) > 0 && family(routes[0].Key) != "" {
		handling = []string{routes[0].Key}
	}
	groups := survey.GroupBy(handling, family)
	if len(groups) == 0 {
		return nil
	}
	frontEnds := keys(survey.GroupBy(survey.Where(v.code, isBrowserCode), v.projectOf))
	return survey.Where(v.code, func(file string) bool {
		home := v.projectOf(file)
		return family(file) == groups[0].Key && (home == v.projectOf(groups[0].Items[0]) || !slices.Contains(frontEnds, home))
	})
}

func isTemplate(file string) bool {
	return slices.Contains([]string{".html", ".erb", ".haml", ".slim", ".php", ".twig", ".cshtml", ".ejs", ".pug", ".hbs", ".jsp", ".j2"}, path.Ext(file))
}

func (v surveyor) mvcName(members map[string][]string) string {
	controllers := survey.Where(members[handlers], func(file string) bool { return strings.Contains(strings.ToLower(file), "controller") })
	switch {
	case len(members[models]) == 0:
		return ""
	case v.Stack.Find("Django") != nil:
		return "Django apps (MVC)"
	case 2*len(controllers) > len(members[handlers]):
		return "MVC"
	}
	return ""
}

// direction counts the pairs of files in different layers that refer inward, and all such pairs.
func (v surveyor) direction() (inward, total int) {
	order, level := []string{handlers, logic, storage, models}, map[string]int{}
	for _, file := range v.serverCode() {
		level[file] = slices.Index(order, v.partOf(file)) + 1
	}
	for _, file := range v.Files {
		for other := range v.Uses(file) {
			if from, to := level[file.Path], level[other.Path]; from > 0 && to > 0 && from != to {
				if total++; from < to {
					inward++
				}
			}
		}
	}
	return inward, total
}

func (v surveyor) components() []Pattern {
	files := survey.Where(v.code, isBrowserCode)
	if len(files) < 3 {
		return nil
	}
	detail := page.Count(len(files), "component file") + ", " + whereabouts(files)
	return []Pattern{newPattern(architecture, "Component UI", detail, len(files), len(files), v.Sources.Head(files[len(files)/2]))}
}

// minSubclasses is the number of files from which subclassing is the way to add something.
const minSubclasses = 8

// isBase tells whether a node names a base class, and not the target of an alias: type Data = Context.
func isBase(n fact.Node) bool {
	return n.Role() == fact.Base && !strings.HasSuffix(strings.TrimSpace(n.File().Source[:n.Span().Start]), "=")
}

// extensionPoints describes the repository's own base classes that many files extend.
func (v surveyor) extensionPoints() []Pattern {
	bases, subclasses := map[string]fact.Node{}, map[string][]string{}
	var all []string
	for _, file := range survey.Where(v.Files, survey.IsSource) {
		for _, r := range v.ReferencesIn(file) {
			if !isBase(r.From) || r.To.Kind() != fact.Class {
				continue
			}
			if key := r.To.File().Path + ":" + r.To.Name(); !slices.Contains(subclasses[key], file.Path) {
				bases[key], subclasses[key], all = r.To, append(subclasses[key], file.Path), append(all, key)
			}
		}
	}
	var patterns []Pattern
	shown := map[*fact.File]bool{}
	for _, group := range survey.First(survey.GroupBy(all, func(key string) string { return key }), 3) {
		if base, files := bases[group.Key], subclasses[group.Key]; len(files) >= minSubclasses && !shown[base.File()] {
			shown[base.File()] = true
			detail := fmt.Sprintf("%d files extend it, %s", len(files), whereabouts(files))
			patterns = append(patterns, newPattern(architecture, extensionPoint+" "+base.Name(), detail, len(files), len(files), v.Sources.Node(base)))
		}
	}
	return patterns
}
