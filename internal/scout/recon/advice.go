package recon

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/report"
)

// advice returns what follows from this repository's own facts. Where a fact is missing, so is its advice.
func (v surveyor) advice() []Advice {
	all := []Advice{
		v.onGuides(), v.onFindings(), v.onTables(), v.onRoutes(), v.onMigrations(), v.onTests(), v.onEnv(), v.onVersions(),
		v.onGenerated(), v.onBlindSpots(),
	}
	return survey.Where(all, func(a Advice) bool { return a.Text != "" })
}

func (v surveyor) onGuides() Advice {
	guides := survey.Where(v.Paths, func(file string) bool {
		return slices.Contains([]string{"AGENTS.md", "CLAUDE.md", "ARCHITECTURE.md", "docs/architecture.md", ".github/copilot-instructions.md"}, file)
	})
	if len(guides) == 0 {
		return Advice{}
	}
	return Advice{Text: "The maintainers' own rules are in " + page.List(codes(guides), 4) + "."}
}

func (v surveyor) onFindings() Advice {
	findings := survey.Where(v.Report.Findings, func(f report.Finding) bool { return f.Risk == report.High })
	if len(findings) == 0 {
		return Advice{}
	}
	rules := survey.GroupBy(findings, func(f report.Finding) string { return f.Rule })
	first := rules[0].Items[0]
	if i := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Rule == rule.BrokenReference }); i >= 0 {
		first = findings[i]
	}
	text := fmt.Sprintf("These high-risk findings are there before any change: %s. `shadowscan --min-risk high` lists them.", counted(rules, 4))
	return Advice{text, v.Sources.At(first.File, first.Line, "")}
}

func (v surveyor) onTables() Advice {
	ghosts := v.sites(resource.Table, func(site resource.Site) bool { return site.IsGhost() && site.IsLive() && !v.IsForeign(site.Resource()) })
	tables := survey.GroupBy(ghosts, nameOf)
	if len(tables) == 0 {
		return Advice{}
	}
	return Advice{Text: fmt.Sprintf("A rename of a table or column misses the strings that spell it in %s, most for %s. Run %s first, and `shadowscan diff` after.",
		page.Count(len(survey.GroupBy(ghosts, survey.FileOf)), "file"), counted(survey.First(tables, 3), 3), page.Code("shadowscan impact "+resource.Table.ID(tables[0].Key)))}
}

func (v surveyor) onRoutes() Advice {
	var registering, calling []string
	served := map[string]bool{}
	for _, group := range v.routeFiles() {
		for _, site := range group.Items {
			registering, served[site.Name] = append(registering, group.Key), true
		}
	}
	for _, site := range v.sites(resource.Route, func(site resource.Site) bool { return site.IsGhost() && site.IsLive() && served[site.Name] }) {
		calling = append(calling, survey.FileOf(site))
	}
	if len(registering) == 0 {
		return Advice{}
	}
	text := "Register a new route beside the others, which are " + strings.Replace(whereabouts(registering), "most in", "mostly in", 1) + "."
	if first := v.routeFiles()[0]; len(first.Items)*2 > len(registering) {
		text = "Register a new route in " + page.Code(first.Key) + "."
	}
	if len(calling) > 0 {
		text += fmt.Sprintf(" Requests and links spell their paths in %s, %s.", page.Count(len(calling), "place"), whereabouts(calling))
	}
	return Advice{Text: text}
}

func (v surveyor) onMigrations() Advice {
	steps := survey.Where(v.Sites, func(site resource.Site) bool {
		return site.Migration && !site.Access.IsUse() && !site.At.File.Test
	})
	homes := keys(survey.GroupBy(steps, func(site resource.Site) string { return migrationsHome(survey.FileOf(site)) }))
	if len(homes) == 0 {
		return Advice{}
	}
	text := "Change the schema with a new migration in " + page.List(codes(homes), 3) + ", and leave the old ones as they are"
	if tools := v.Stack.Of(stack.Migrations); len(tools) > 0 {
		text += "; " + tools[0].Name + " runs them"
	}
	return Advice{Text: text + "."}
}

// migrationsHome returns the folder, or the one file, that a migration belongs to; "" for one that is put away.
func migrationsHome(file string) string {
	segments := strings.Split(file, "/")
	for i, segment := range segments {
		switch words := casing.Words(strings.ToLower(segment)); {
		case slices.Contains(words, "old") || slices.Contains(words, "legacy") || slices.Contains(words, "archive"):
			return ""
		case !strings.Contains(strings.ToLower(segment), "migrat"):
		case i == len(segments)-1:
			return file
		case segments[i+1] == "versions":
			return path.Join(segments[:i+2]...) + "/"
		default:
			return path.Join(segments[:i+1]...) + "/"
		}
	}
	return ""
}

// runners gives the command that runs a test tool.
var runners = map[string]string{
	"go test": "go test ./...", "cargo test": "cargo test", "pytest": "pytest", "RSpec": "bundle exec rspec", "PHPUnit": "vendor/bin/phpunit",
	"Pest": "vendor/bin/pest", "xUnit": "dotnet test", "NUnit": "dotnet test", "MSTest": "dotnet test", "Jest": "npx jest", "Vitest": "npx vitest run",
	"Mocha": "npx mocha",
}

func (v surveyor) onTests() Advice {
	if len(v.code) > 0 && len(v.Tests) == 0 && v.Stack.Find("cargo test") == nil {
		return Advice{Text: fmt.Sprintf("No test covers the %s: plan another way to check a change.", page.Count(len(v.code), "source file"))}
	}
	var commands []string
	for _, tool := range v.Stack.Of(stack.Test) {
		command := runners[tool.Name]
		switch {
		case tool.Name == "unittest" && slices.Contains(v.Paths, "manage.py"):
			command = "python manage.py test"
		case tool.Name == "JUnit" && v.Stack.Find("Maven") != nil:
			command = "mvn test"
		case tool.Name == "JUnit" && v.Stack.Find("Gradle") != nil:
			command = "gradle test"
		}
		if strings.HasPrefix(command, "npx") {
			command = v.nodeCommand(tool.Projects[0], command)
		}
		if command != "" && !slices.Contains(commands, command) {
			commands = append(commands, command)
		}
	}
	if len(commands) == 0 {
		return Advice{}
	}
	return Advice{Text: "Tests usually run with " + page.List(codes(commands), 4) + "."}
}

// nodeCommand prefers a project's own test script to calling the tool.
func (v surveyor) nodeCommand(dir, command string) string {
	if strings.Contains(v.Sources.Text(path.Join(dir, "package.json")), `"test":`) {
		command = "npm test"
		for _, manager := range []string{"pnpm", "Yarn"} {
			if v.Stack.Find(manager) != nil {
				command = strings.ToLower(manager) + " test"
			}
		}
	}
	if dir != "." {
		return "cd " + dir + " && " + command
	}
	return command
}

func (v surveyor) onEnv() Advice {
	reads := v.envReads()
	readers := survey.GroupBy(reads, survey.FileOf)
	templates := survey.GroupBy(v.sites(resource.Env, func(site resource.Site) bool {
		return site.Access == report.Declare && site.IsLive() && site.At.File.Language == fact.Dotenv
	}), survey.FileOf)
	var steps []string
	if len(readers) > 0 && len(readers[0].Items) >= 5 && len(readers[0].Items)*2 > len(reads) {
		steps = append(steps, "read it in "+page.Code(readers[0].Key))
	}
	if len(templates) > 0 && len(reads) > 0 && len(templates[0].Items)*3 >= len(survey.GroupBy(reads, nameOf)) {
		steps = append(steps, "list it in "+page.Code(templates[0].Key))
	}
	return Advice{Text: sentence("For a new env variable, ", steps, 2)}
}

func (v surveyor) onVersions() Advice {
	for _, group := range survey.GroupBy(v.Stack.Entries, func(e stack.Entry) string { return e.Name }) {
		if a, b := group.Items[0], group.Items[len(group.Items)-1]; a.Major() != b.Major() && (a.Category == stack.Framework || a.Category == stack.ORM) {
			return Advice{Text: page.Inline(fmt.Sprintf("%s is at %s in %s and at %s in %s: code does not move between them as it is.",
				a.Name, a.Version, a.Projects[0], b.Version, b.Projects[0]))}
		}
	}
	return Advice{}
}

func (v surveyor) onGenerated() Advice {
	users := map[*fact.File]int{}
	for _, file := range v.Files {
		if n := v.sourceUsers(file); file.Generated && !file.Test && file.Language.IsCode() && n > 0 {
			users[file] = n
		}
	}
	var files []string
	for _, file := range survey.Ranked(users) {
		files = append(files, page.Code(file.Path))
	}
	return Advice{Text: sentence("Regenerate, and do not edit, ", files, 3)}
}

func (v surveyor) onBlindSpots() Advice {
	var gaps []string
	if lost := survey.Where(v.Report.Unresolved, func(u report.Unresolved) bool { return stack.LanguageOf(u.File) != "" }); len(lost) > 0 {
		files := survey.GroupBy(lost, func(u report.Unresolved) string { return u.File })
		gaps = append(gaps, fmt.Sprintf("%s that it could not follow, most in %s", page.Count(len(lost), "computed name"), page.Code(files[0].Key)))
	}
	if skipped := v.Report.Skipped; len(skipped) > 0 {
		gaps = append(gaps, fmt.Sprintf("%s that it could not read, such as %s", page.Count(len(skipped), "file"), page.Code(skipped[0].File)))
	}
	return Advice{Text: sentence("Check by hand what the scan cannot vouch for: ", gaps, 2)}
}
