package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			ID, Run string
			Env     map[string]string
		}
	}
}

func readYAML[T any](t *testing.T, name string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(folder{t: t, path: checkout}.read(name)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// runAction runs the action's main step as the runner does. It also returns the runner's own folder.
func runAction(f folder, inputs map[string]string) (outcome, folder) {
	f.t.Helper()
	runner := newFolder(f.t, map[string]string{"output": "", "summary": ""})
	return runActionOn(runner, f, inputs), runner
}

func runActionOn(runner, f folder, inputs map[string]string) outcome {
	f.t.Helper()
	definition := readYAML[action](f.t, "action.yml")
	actionPath, err := filepath.Abs(checkout)
	f.must(err)
	f = f.with("GITHUB_ACTION_PATH="+actionPath, "RUNNER_TEMP="+runner.path,
		"GITHUB_OUTPUT="+filepath.Join(runner.path, "output"),
		"GITHUB_STEP_SUMMARY="+filepath.Join(runner.path, "summary"))
	var script string
	for _, step := range definition.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			f.t.Errorf("an expression is spliced into a script: %s", step.Run)
		}
		if step.ID == "run" {
			script = step.Run
		}
		for variable, expression := range step.Env {
			name := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
			if _, declared := definition.Inputs[name]; !declared {
				f.t.Errorf("%s names no input", expression)
			}
			f = f.with(variable + "=" + inputs[name])
		}
	}
	return f.exec("bash", "-eo", "pipefail", "-c", script)
}

// outputs returns the values that steps have given an output, in order.
func (f folder) outputs(name string) (values []string) {
	for line := range strings.Lines(f.read("output")) {
		if value, ok := strings.CutPrefix(line, name+"="); ok {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

func TestActionFailsAPullRequestOnItsMigration(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.git("update-ref", "refs/remotes/origin/main", "HEAD")
	f.write("migrations/002_drop.sql", dropCountry)
	f.commit()
	done, runner := runAction(f.with("GITHUB_BASE_REF=main"), nil)
	done.exits(exitFailed).prints("::error file=migrations/002_drop.sql,line=1,").omits("untracked-service")
	wantParts(t, runner.read("summary"), "This change breaks 1 reference", "reports/monthly.py")
	sarif, err := os.ReadFile(runner.outputs("sarif")[0])
	f.must(err)
	wantParts(t, string(sarif), `"uri": "migrations/002_drop.sql"`, "Cause: [migrations/002_drop.sql:1](1).")
}

func TestActionScansOtherEvents(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "").with("GITHUB_BASE_REF=")
	f.write("odd $name; folder/job.py", "open('/srv/in.csv')\n")
	const paths = "web\nodd $name; folder\n"
	done, _ := runAction(f, map[string]string{"paths": paths, "min-risk": "low", "fail-on": "high"})
	done.exits(exitDone).prints("::notice file=web/profile.ts", "::warning file=odd $name; folder/job.py").
		omits("reports/")

	for input, value := range map[string]string{"command": "diff", "baseline": "missing.json", "fail-on": "always"} {
		done, runner := runAction(f, map[string]string{input: value})
		if done.exits(exitError); runner.read("output") != "" {
			t.Errorf("with a bad %s, the action still offers a SARIF file", input)
		}
	}
}

func TestActionGivesEachUseItsCategory(t *testing.T) {
	t.Parallel()
	f := newShop(t).with("GITHUB_BASE_REF=")
	_, runner := runAction(f, nil)
	for _, inputs := range []map[string]string{nil, {"working-directory": "app"}, {"category": "own"}} {
		runActionOn(runner, f, inputs).exits(exitDone)
	}
	want := "shadowscan shadowscan-use-2 shadowscan-app own"
	if got := strings.Join(runner.outputs("category"), " "); got != want {
		t.Errorf("the categories are %s, want %s", got, want)
	}
}

func TestDocumentedUploadsMayReadActions(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, block := range codeBlocks("yaml").FindAllString(folder{t: t}.read(page), -1) {
			if strings.Contains(block, "security-events: write") {
				wantParts(t, block, "actions: read")
			}
		}
	}
}

func TestDocumentedGitLabJobReportsOnBothBranches(t *testing.T) {
	t.Parallel()
	_, section, _ := strings.Cut(folder{t: t, path: checkout}.read("docs/ci.md"), "## GitLab")
	text := codeBlocks("yaml").FindStringSubmatch(section)[1]
	wantParts(t, text, "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH")
	var jobs map[string]struct{ Script []string }
	f := newShop(t)
	f.must(yaml.Unmarshal([]byte(text), &jobs))
	f.write("migrations/002.sql", dropCountry)
	f.commit()
	for base, status := range map[string]int{"HEAD~1": exitFailed, "": exitDone} {
		f.with("CI_MERGE_REQUEST_DIFF_BASE_SHA="+base).exec("sh", "-c", jobs["shadowscan"].Script[0]).exits(status)
		if got := f.read("gl-code-quality-report.json"); (strings.TrimSpace(got) == "[]") != (status == exitDone) {
			t.Errorf("against %q the report is %s", base, got)
		}
	}
}

func TestActionKeepsItsBinaryUntilItsSourceChanges(t *testing.T) {
	t.Parallel()
	script, err := filepath.Abs(filepath.Join(checkout, "scripts", "action-key.sh"))
	source := newFolder(t, map[string]string{"go.mod": "", "go.sum": "", "schema.json": "", "docs/a.md": ""})
	source.must(err)
	for name := range strings.FieldsSeq("cmd graph internal literal report scanner vector") {
		source.write(name+"/a b.go", "package a\n")
	}
	key := func() string {
		runner := newFolder(t, nil)
		runner.with("GITHUB_ACTION_PATH="+source.path, "RUNNER_TEMP=/temp", "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
			"GITHUB_OUTPUT="+filepath.Join(runner.path, "output"), "GITHUB_PATH="+filepath.Join(runner.path, "path")).
			exec("bash", script).exits(0)
		runner.holds("path", "/temp/shadowscan-bin\n")
		return runner.read("output")
	}
	first := key()
	if source.write("docs/a.md", "more"); key() != first {
		t.Error("an edit of the manual gives a new key")
	}
	if source.write("internal/a b.go", "package b\n"); key() == first {
		t.Error("an edit of the source keeps the key")
	}
}
