package recon

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// mainLanguages returns the source files of the languages that each hold a tenth of the code, or more.
func (v surveyor) mainLanguages() []survey.Group[string] {
	return survey.Where(survey.First(survey.GroupBy(v.code, stack.LanguageOf), 3), func(g survey.Group[string]) bool {
		return len(g.Items)*10 >= len(v.code) && g.Key != "Shell" && g.Key != "SQL"
	})
}

// caseOf names how the words of a name are joined. A single word in lower case fits any style, and gives "".
func caseOf(name string) string {
	name = strings.Trim(name, "_#$")
	hasUpper := strings.ContainsFunc(name, unicode.IsUpper)
	switch snake, kebab := strings.Contains(name, "_"), strings.Contains(name, "-"); {
	case name == "" || !unicode.IsLetter([]rune(name)[0]) || snake && kebab || hasUpper && (snake || kebab):
		return ""
	case snake:
		return "snake_case"
	case kebab:
		return "kebab-case"
	case unicode.IsUpper([]rune(name)[0]):
		return "PascalCase"
	case hasUpper:
		return "camelCase"
	}
	return ""
}

func (v surveyor) fileNames(language survey.Group[string]) []Pattern {
	style := func(file string) string { return caseOf(stem(file)) }
	others := survey.Where(language.Items, func(file string) bool { return !isBrowserCode(file) })
	return slices.Concat(
		usual(naming, language.Key+" files in", "names", others, style, v.Sources.Head),
		usual(naming, language.Key+" component files in", "names", survey.Where(language.Items, isBrowserCode), style, v.Sources.Head),
	)
}

// nodes returns the nodes of a kind in the source files of a language.
func (v surveyor) nodes(language string, kind fact.Kind) []fact.Node {
	var all []fact.Node
	for _, file := range v.Files {
		if survey.IsSource(file) && stack.LanguageOf(file.Path) == language {
			all = slices.AppendSeq(all, file.Root().Below(kind))
		}
	}
	return all
}

func (v surveyor) functionNames(language survey.Group[string]) []Pattern {
	return usual(naming, language.Key+" functions in", "names", v.nodes(language.Key, fact.Func), func(n fact.Node) string {
		style := caseOf(n.Name())
		switch {
		case n.Has(fact.New) || style == "PascalCase" && isBrowserCode(n.File().Path):
			return ""
		case language.Key == "Go" && (style == "PascalCase" || style == "camelCase"):
			// The first letter only says what is exported.
			return "MixedCaps"
		}
		return style
	}, v.Sources.Node)
}

// importHabits describes the choices that a language leaves open: Go, Java and C# leave none.
func (v surveyor) importHabits(language survey.Group[string]) []Pattern {
	var own []fact.Node
	for _, file := range v.Files {
		if survey.IsSource(file) && stack.LanguageOf(file.Path) == language.Key {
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
		requires := survey.Where(v.nodes(language.Key, fact.Call), func(n fact.Node) bool { return n.Kid(fact.Callee).Name() == "require" })
		patterns = usual(imports, language.Key+" uses", "imports", slices.Concat(v.nodes(language.Key, fact.Import), requires), func(n fact.Node) string {
			return map[fact.Kind]string{fact.Import: "ES modules", fact.Call: "CommonJS"}[n.Kind()]
		}, v.Sources.Node)
	case "Python", "Rust":
	default:
		return nil
	}
	return append(usual(imports, language.Key+" imports are", "imports of its own code", own, importStyle, v.Sources.Node), patterns...)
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
	return survey.Where(v.Tests, func(file string) bool { return stack.LanguageOf(file) == language && testForm(file) != "" })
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
		patterns[i].Detail += fmt.Sprintf(". Named %s, %s", page.Code(survey.GroupBy(files, testForm)[0].Key), whereabouts(files))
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
	homes := survey.Where(survey.GroupBy(files, homeOf), func(g survey.Group[string]) bool { return len(survey.GroupBy(g.Items, v.partOf)) > 1 })
	inFeature := map[string]bool{}
	for _, home := range homes {
		inFeature[home.Key] = len(homes) > 1 && len(home.Items)*10 < len(files)*7
	}
	patterns := usual(organisation, "Code is grouped", "handlers, services and models", files, func(file string) string {
		return map[bool]string{true: "by feature", false: "by layer"}[inFeature[homeOf(file)]]
	}, v.Sources.Head)
	for i, p := range patterns {
		if strings.HasSuffix(p.Name, "feature") {
			// A folder that holds another feature is where the features are.
			features := survey.Where(keys(homes), func(home string) bool {
				return !slices.ContainsFunc(homes, func(g survey.Group[string]) bool { return strings.HasPrefix(g.Key, home+"/") })
			})
			patterns[i].Detail += "; features include " + page.List(codes(features), 2)
		}
	}
	return patterns
}

// dataAccess tells whether tables are reached through models or by their names in SQL.
func (v surveyor) dataAccess() []Pattern {
	uses := v.sites(resource.Table, func(site resource.Site) bool {
		return isLiveUse(site) && site.At.File.Language.IsCode() && !v.IsForeign(site.Resource())
	})
	orms := v.Stack.Of(stack.ORM)
	style := func(site resource.Site) string {
		own := survey.Where(orms, func(orm stack.Entry) bool {
			return slices.Contains(orm.Projects, ".") || slices.Contains(orm.Projects, v.projectOf(survey.FileOf(site)))
		})
		switch {
		case !site.Tracked:
			return "by name in strings"
		case len(own) == 1:
			return "through " + own[0].Name
		}
		return "through models or constants"
	}
	patterns := usual(dataAccess, "Tables are reached", "uses", uses, style, v.Cite)
	for i := range patterns {
		var files []string
		for _, site := range survey.GroupBy(uses, style)[0].Items {
			files = append(files, survey.FileOf(site))
		}
		patterns[i].Detail = strings.Replace(patterns[i].Detail, " uses", " uses, "+whereabouts(files), 1)
	}
	return patterns
}
