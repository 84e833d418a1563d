package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/rule"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the README and the docs")

// wantPage holds a page of the checkout to the text that it should have.
func wantPage(t *testing.T, name, want string) {
	t.Helper()
	repo := folder{t: t, path: checkout}
	if *update {
		repo.write(name, want)
	}
	if got := repo.read(name); got != want {
		difference := newFolder(t, map[string]string{"page": got, "actual": want}).exec("git", "diff", "--no-index", "page", "actual")
		t.Errorf("%s is out of date; run: go test ./cmd/shadowscan -run Manual -update\n%s", name, difference.stdout)
	}
}

func codeBlocks(language string) *regexp.Regexp {
	return regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
}

// TestManualShowsRealOutput runs each console block, in a fresh checkout of the demo.
func TestManualShowsRealOutput(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"README.md", "docs/commands.md"} {
		page := folder{t: t, path: checkout}.read(name)
		wantPage(t, name, codeBlocks("console").ReplaceAllStringFunc(page, func(block string) string {
			script := "exec 2>&1\n"
			for line := range strings.Lines(block) {
				if command, ok := strings.CutPrefix(line, "$ "); ok {
					script += "cat <<'PROMPT'\n" + line + "PROMPT\n" + command
				}
			}
			return "```console\n" + newDemo(t, "testdata/demo").exec("bash", "-c", script).stdout + "```"
		}))
	}
}

func TestManualListsTheRules(t *testing.T) {
	t.Parallel()
	const head = `# Rules

<!-- Generated from internal/rule by: go test ./cmd/shadowscan -run Manual -update -->

Tests, fixtures and generated code give no finding but a broken reference. [Settings](settings.md) change a rule's risk,
turn it off, or accept one finding.

`
	wantPage(t, "docs/rules.md", head+newFolder(t, nil).run("rules", "-f", "markdown").exits(exitDone).stdout)
}

func TestManualNamesEveryCommandAndFlag(t *testing.T) {
	repo := folder{t: t, path: checkout}
	page := repo.read("docs/commands.md") + repo.read("docs/planners.md")
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		wantParts(t, page, cmd.Name())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if !strings.Contains(page, "--"+f.Name) {
				t.Errorf("the manual lacks %s --%s", cmd.CommandPath(), f.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check((&app{}).rootCommand())
}

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	return append(pages, filepath.Join(checkout, "README.md"))
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)[#)]`)
	readme := folder{t: t, path: checkout}.read("README.md")
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(folder{t: t}.read(page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(readme, "(docs/"+name+")") {
			t.Errorf("the README does not list docs/%s", name)
		}
	}
}

func TestManualWorkflowsPassActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("install actionlint to check the manual's workflows")
	}
	workflows := map[string]string{}
	for _, page := range manualPages(t) {
		for i, block := range codeBlocks("yaml").FindAllStringSubmatch(folder{t: t}.read(page), -1) {
			if strings.Contains(block[1], "\njobs:") {
				workflows[fmt.Sprintf("%s.%d.yml", filepath.Base(page), i)] = block[1]
			}
		}
	}
	newFolder(t, workflows).exec("actionlint", slices.Collect(maps.Keys(workflows))...).exits(0)
}

func TestManualSettingsAreValid(t *testing.T) {
	starter := regexp.MustCompile(`(?m)^# ( *-|\w+:| {2})`).ReplaceAll(config.Starter([]string{"{}.example.org", "{}"}), []byte("$1"))
	example := codeBlocks("yaml").FindStringSubmatch(folder{t: t, path: checkout}.read("docs/settings.md"))[1]
	for _, text := range []string{string(starter), example} {
		if settings, err := config.Parse([]byte(text), rule.IDs()); err != nil || len(settings.Helpers) == 0 {
			t.Errorf("%v in:\n%s", err, text)
		}
	}
}

func TestSettingsSchemaListsTheRules(t *testing.T) {
	schema := readYAML[struct {
		Definitions map[string]struct{ Properties map[string]struct{} }
	}](t, "shadowscan.schema.json")
	got, want := slices.Sorted(maps.Keys(schema.Definitions["rules"].Properties)), slices.Sorted(slices.Values(rule.IDs()))
	if !slices.Equal(got, want) {
		t.Errorf("the schema lists %q, want %q", got, want)
	}
}

func TestDemoHasGhostsOfEachKind(t *testing.T) {
	t.Parallel()
	_, table, _ := strings.Cut(newDemo(t, "").run("./...").exits(exitDone).stdout, "\nGhost dependencies")
	wantParts(t, table, "  table  ", "  column  ", "  env  ", "  config  ", "  key  ", "  route  ", "  service  ", "  file  ", "  queue  ", "  cache  ")
}
