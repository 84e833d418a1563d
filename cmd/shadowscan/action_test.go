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
	definition := readYAML[action](f.t, "action.yml")
	runner := newFolder(f.t, map[string]string{"output": "", "summary": ""})
	actionPath, err := filepath.Abs(checkout)
	f.must(err)
	f = f.with("GITHUB_ACTION_PATH="+actionPath, "RUNNER_TEMP="+runner.path,
		"GITHUB_OUTPUT="+filepath.Join(runner.path, "output"), "GITHUB_STEP_SUMMARY="+filepath.Join(runner.path, "summary"))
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
	return f.exec("bash", "-eo", "pipefail", "-c", script), runner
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
	sarif, err := os.ReadFile(strings.TrimSpace(strings.TrimPrefix(runner.read("output"), "sarif=")))
	f.must(err)
	wantParts(t, string(sarif), `"uri": "migrations/002_drop.sql"`)
}

func TestActionScansOtherEvents(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "").with("GITHUB_BASE_REF=")
	f.write("odd $name; folder/job.py", "open('/srv/in.csv')\n")
	done, _ := runAction(f, map[string]string{"paths": "web\nodd $name; folder\n", "min-risk": "low", "fail-on": "high"})
	done.exits(exitDone).prints("::notice file=web/profile.ts", "::warning file=odd $name; folder/job.py").omits("reports/")

	for input, value := range map[string]string{"command": "diff", "baseline": "missing.json", "fail-on": "always"} {
		done, runner := runAction(f, map[string]string{input: value})
		if done.exits(exitError); runner.read("output") != "" {
			t.Errorf("with a bad %s, the action still offers a SARIF file", input)
		}
	}
}
