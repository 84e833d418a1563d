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
	"github.com/shadowscan/shadowscan/internal/scout/survey"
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
		// An Aspire host only starts the others.
		isOwn := runs[g.Key] && g.Key != "." && !strings.HasSuffix(g.Key, ".AppHost")
		return isOwn && len(survey.Where(g.Items, isBrowserCode))*3 < len(g.Items)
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
	return []Pattern{newPattern(architecture, name, detail, files, files,
		v.Sources.Head(append(own, projects[0].Items...)[0]))}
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
			inApp := router.folder == "routes" && strings.HasPrefix(inner, "app/routes/")
			atTop := inApp || strings.HasPrefix(inner, router.folder+"/")
			return atTop && slices.Contains(entry.Projects, v.projectOf(file)) &&
				(router.stems == nil || slices.Contains(router.stems, stem(file)))
		})
		if len(files) == 0 {
			continue
		}
		detail := page.Count(len(files), "file") + " under " + page.Code(folderNamed(files[0], router.folder))
		if router.stems != nil {
			detail += ": " + counted(survey.GroupBy(files, path.Base), 3)
		}
		patterns = append(patterns, newPattern(architecture, router.name, detail, len(files), len(files),
			v.Sources.Head(files[0])))
	}
	return patterns
}

// folderNamed returns a path up to its first folder of a name.
func folderNamed(file, name string) string {
	before, _, _ := strings.Cut("/"+file, "/"+name+"/")
	return strings.TrimPrefix(before+"/"+name+"/", "/")
}

func (v surveyor) components() []Pattern {
	files := survey.Where(v.code, isBrowserCode)
	if len(files) < 3 {
		return nil
	}
	detail := page.Count(len(files), "component file") + ", " + whereabouts(files)
	return []Pattern{newPattern(architecture, "Component UI", detail, len(files), len(files),
		v.Sources.Head(files[len(files)/2]))}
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
	for _, file := range v.sourceFiles() {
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
			patterns = append(patterns, newPattern(architecture, extensionPoint+" "+base.Name(), detail, len(files),
				len(files), v.Sources.Node(base)))
		}
	}
	return patterns
}
