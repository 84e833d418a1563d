package recon

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// mainLanguages returns the source files of the languages that each hold a tenth of the code, or more.
func (v surveyor) mainLanguages() []survey.Group[string] {
	largest := survey.First(survey.GroupBy(v.code, v.Stack.LanguageOf), 3)
	return survey.Where(largest, func(g survey.Group[string]) bool {
		return len(g.Items)*10 >= len(v.code) && g.Key != "Shell" && g.Key != "SQL"
	})
}

// nodes returns the nodes of a kind in the source files of a language.
func (v surveyor) nodes(language string, kind fact.Kind) []fact.Node {
	var all []fact.Node
	for _, file := range v.sourceFiles() {
		if v.Stack.LanguageOf(file.Path) == language {
			all = slices.AppendSeq(all, file.Root().Below(kind))
		}
	}
	return all
}

// importHabits describes the choices that a language leaves open: Go, Java and C# leave none.
func (v surveyor) importHabits(language survey.Group[string]) []Pattern {
	var own []fact.Node
	for _, file := range v.sourceFiles() {
		if v.Stack.LanguageOf(file.Path) == language.Key {
			for _, r := range v.ReferencesIn(file) {
				// A statement counts once, however many names it brings in.
				repeats := len(own) > 0 && own[len(own)-1].Kid(fact.Source).At() == r.From.Kid(fact.Source).At()
				if r.From.Kind() == fact.Import && !repeats {
					own = append(own, r.From)
				}
			}
		}
	}
	var patterns []Pattern
	switch language.Key {
	case "JavaScript", "TypeScript":
		patterns = v.moduleSystem(language.Key)
	case "Python", "Rust":
	default:
		return nil
	}
	paths := usual(imports, language.Key+" imports are", "imports of its own code", own, importStyle, v.Sources.Node)
	return append(paths, patterns...)
}

// moduleSystem says whether JavaScript is written with import or with require. TypeScript leaves no such choice.
func (v surveyor) moduleSystem(language string) []Pattern {
	if language != "JavaScript" {
		return nil
	}
	isRequire := func(n fact.Node) bool { return n.Kid(fact.Callee).Name() == "require" }
	loads := slices.Concat(v.nodes(language, fact.Import), survey.Where(v.nodes(language, fact.Call), isRequire))
	var first []fact.Node
	for _, file := range survey.GroupBy(loads, func(n fact.Node) string { return n.File().Path }) {
		first = append(first, file.Items[0])
	}
	return usual(imports, language+" uses", "files that load another", first, func(n fact.Node) string {
		return map[fact.Kind]string{fact.Import: "ES modules", fact.Call: "CommonJS"}[n.Kind()]
	}, v.Sources.Node)
}

func importStyle(n fact.Node) string {
	source := n.Kid(fact.Source).Name()
	first, _, _ := strings.Cut(source, "/")
	switch {
	case strings.HasPrefix(source, ".") || n.File().Language == fact.Rust && strings.HasPrefix(source, "super"):
		return "relative"
	case first == "@" || first == "~" || first == "$lib":
		return "through the alias " + first + "/"
	}
	return "absolute"
}

// testForm returns the form of a test file's name, such as "*_test.go", or "" for a helper or fixture.
func testForm(file string) string {
	name, extension := strings.TrimSuffix(path.Base(file), path.Ext(file)), path.Ext(file)
	if strings.HasPrefix(name, "test_") {
		return "test_*" + extension
	}
	for _, suffix := range []string{"_test", "_spec", ".test", ".spec", ".cy", "Tests", "Test", "Spec", "IT"} {
		if strings.HasSuffix(name, suffix) {
			return "*" + suffix + strings.TrimSuffix(extension, "x")
		}
	}
	return ""
}

func (v surveyor) testsIn(language string) []string {
	return survey.Where(v.Tests, func(file string) bool {
		return v.Stack.LanguageOf(file) == language && testForm(file) != ""
	})
}

func (v surveyor) testHabits(language survey.Group[string]) []Pattern {
	hasCode := map[string]bool{}
	for _, file := range v.code {
		hasCode[manifest.Dir(file)] = true
	}
	files := v.testsIn(language.Key)
	patterns := usual(testLayout, language.Key+" tests", "test files", files, func(file string) string {
		dir := manifest.Dir(file)
		switch folder := path.Base(dir); {
		case hasCode[dir]:
			return "beside the code"
		case isUnder(file, "__tests__"):
			return "in __tests__/ folders beside the code"
		case strings.Contains(folder, "test") && strings.Contains(dir, "/") && hasCode[manifest.Dir(dir)]:
			return "in a " + folder + "/ folder beside the code"
		}
		return "in a tree of their own"
	}, v.Sources.Head)
	for i := range patterns {
		forms := page.List(page.Codes(survey.Keys(survey.GroupBy(files, testForm))), 3)
		patterns[i].Detail += fmt.Sprintf(". Named %s, %s", forms, whereabouts(files))
	}
	return patterns
}

// organisation tells code that is grouped by feature, where each folder has its own models or handlers, from code
// that is grouped by the part that it plays.
func (v surveyor) organisation() []Pattern {
	homeOf := func(file string) string {
		dir := manifest.Dir(file)
		for inner := dir; inner != ""; inner = manifest.Dir(inner) {
			if parts[strings.ToLower(path.Base(inner))] == v.partOf(file) {
				dir = manifest.Dir(inner)
			}
		}
		return dir
	}
	files := survey.Where(v.serverCode(), func(file string) bool { return v.partOf(file) != "" })
	if played := survey.GroupBy(files, v.partOf); len(played) < 2 || len(played[1].Items)*10 < len(files) {
		return nil
	}
	homes := survey.Where(survey.GroupBy(files, homeOf), func(g survey.Group[string]) bool {
		return len(survey.GroupBy(g.Items, v.partOf)) > 1
	})
	inFeature := map[string]bool{}
	for _, home := range homes {
		inFeature[home.Key] = len(homes) > 1 && len(home.Items)*10 < len(files)*7
	}
	inFolder := map[string]int{}
	for _, file := range files {
		inFolder[manifest.Dir(file)]++
	}
	const noun = "files of handlers, services and models"
	patterns := usual(organisation, "Code is grouped", noun, files, func(file string) string {
		// A folder's only views.py serves one feature, even where that has no models of its own.
		isAlone := homeOf(file) == manifest.Dir(file) && inFolder[manifest.Dir(file)] == 1
		if inFeature[homeOf(file)] || isAlone {
			return "by feature"
		}
		return "by layer"
	}, v.Sources.Head)
	for i, p := range patterns {
		if strings.HasSuffix(p.Name, "feature") {
			// A folder that holds another feature is where the features are.
			features := survey.Where(survey.Keys(homes), func(home string) bool {
				return !slices.ContainsFunc(survey.Keys(homes), func(other string) bool {
					return strings.HasPrefix(other, home+"/")
				})
			})
			if len(features) > 0 {
				patterns[i].Detail += "; features include " + page.List(page.Codes(features), 2)
			}
		}
	}
	return patterns
}

// dataAccess tells whether tables are reached through models or by their names in SQL.
func (v surveyor) dataAccess() []Pattern {
	// A model's foreign keys name tables too, and are no access.
	modelFiles := survey.Keys(survey.GroupBy(v.models(), survey.FileOf))
	uses := v.sites(resource.Table, func(site resource.Site) bool {
		isAccess := site.Tracked || !slices.Contains(modelFiles, survey.FileOf(site))
		inCode := site.At.File.Language.IsCode() && v.isApplication(site.At.File)
		return isLiveUse(site) && isAccess && inCode && !v.IsForeign(site.Resource())
	})
	orms := v.Stack.Of(stack.ORM)
	modelled := survey.Where(uses, func(site resource.Site) bool { return site.Modelled })
	if len(orms) > 0 && len(modelled)*10 < len(uses) {
		// The scan may not read this ORM's queries, and would count only those that bypass it.
		return nil
	}
	style := func(site resource.Site) string {
		own := survey.Where(orms, func(orm stack.Entry) bool {
			return slices.Contains(orm.Projects, ".") || slices.Contains(orm.Projects, v.projectOf(survey.FileOf(site)))
		})
		switch {
		case !site.Tracked && !site.Modelled:
			return "by name in strings"
		case len(own) == 1 && site.Modelled:
			return "through " + own[0].Name
		}
		return "through models or constants"
	}
	patterns := usual(dataAccess, "Tables are reached", "uses found", uses, style, v.Cite)
	for i := range patterns {
		var files []string
		for _, site := range survey.GroupBy(uses, style)[0].Items {
			files = append(files, survey.FileOf(site))
		}
		patterns[i].Detail = strings.Replace(patterns[i].Detail, " uses found", " uses found, "+whereabouts(files), 1)
	}
	return patterns
}
