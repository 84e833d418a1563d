package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

const (
	oldPath = "def load():\n    # The prices come from the warehouse.\n    return open('/srv/old.csv')\n"
	newPath = "def save():\n    return open('/srv/new.csv', 'w')\n"
)

// diffs checks the places of the findings that diff reports.
func (f folder) diffs(args []string, want ...string) {
	f.t.Helper()
	var r report.Report
	out := f.run(append([]string{"diff", "--format", "json", "--fail-on", "none"}, args...)...).exits(0)
	f.must(json.Unmarshal([]byte(out.stdout), &r))
	var got []string
	for _, finding := range r.Findings {
		got = append(got, fmt.Sprintf("%s:%d", finding.File, finding.Line))
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("findings at %v, want %v", got, want)
	}
}

func (f folder) below(name string) folder {
	f.path = filepath.Join(f.path, name)
	return f
}

func TestDiffStartsAtTheMergeBase(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"old.py": oldPath})
	f.commit()
	f.git("branch", "topic")
	f.git("rm", "-q", "old.py")
	f.commit()
	f.git("checkout", "-q", "topic")
	f.write("new.py", newPath)
	f.commit()
	f.diffs([]string{"main"}, "new.py:2")
	f.diffs(nil)
}

func TestDiffOfARootBelowTheTop(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"api/.shadowscan.yaml": "", "api/old.py": oldPath})
	f.commit()
	for _, name := range []string{"api/new.py", "web/new.py"} {
		f.write(name, newPath)
	}
	f.below("api").diffs(nil, "new.py:2")
	f.diffs([]string{"--root", "web"}, "new.py:2")
	f.below("web").diffs(nil, "api/new.py:2", "web/new.py:2")
}

func TestDiffFindsNothingInUnchangedSubmodulesAndSparseFiles(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{
		"shared/old.py": oldPath, "deploy/.env.example": "SHOP_NAME=x\n",
		"app/main.py": "import os\nprint(os.environ['SHOP_NAME'])\n",
	})
	f.below("shared").commit()
	f.commit()
	f.diffs(nil)
	f.git("update-index", "--skip-worktree", "deploy/.env.example")
	f.must(os.RemoveAll(filepath.Join(f.path, "deploy")))
	f.diffs(nil)
}

func TestDiffRunsNothingOfTheRepositoryAndKeepsItsIndex(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"old.py": oldPath, ".gitattributes": "* filter=own diff=own\n"})
	f.commit()
	programs := []string{"core.fsmonitor", "filter.own.clean", "filter.own.smudge", "diff.own.textconv", "core.pager"}
	for _, setting := range programs {
		f.git("config", setting, "touch ran; cat")
	}
	f.write("old.py", oldPath+newPath)
	index := f.read(".git/index")
	f.diffs(nil, "old.py:5")
	f.diffs([]string{"--staged"})
	if _, err := os.Stat(filepath.Join(f.path, "ran")); err == nil {
		t.Error("a program of the repository ran")
	}
	if f.read(".git/index") != index {
		t.Error("the index changed")
	}
}

func TestGitErrorsSayWhatToDo(t *testing.T) {
	t.Parallel()
	fails := func(f folder, want string, args ...string) {
		t.Helper()
		if out := f.run(append([]string{"diff", "--"}, args...)...).exits(2); !strings.Contains(out.stderr, want) {
			t.Errorf("diff %v says %q, which lacks %q", args, out.stderr, want)
		}
	}
	f := newFolder(t, map[string]string{"old.py": oldPath})
	fails(f.with("GIT_CEILING_DIRECTORIES="+filepath.Dir(f.path)), "not in a git repository")
	f.git("init", "-q", "-b", "main")
	fails(f, "make the first one")
	f.commit()
	fails(f.with("PATH="+t.TempDir()), "needs git")
	fails(f, `unknown revision "mian"`, "mian")
	fails(f, "unknown revision", "--output=x")
	fails(f, "shadowscan diff main`", "main...HEAD")
	f.git("branch", "release")
	f.write("old.py", newPath)
	f.commit()
	f.git("config", "uploadpack.allowFilter", "true")

	clones := newFolder(t, nil)
	clones.git("clone", "-q", "--depth=1", "--no-single-branch", "file://"+f.path, "shallow")
	fails(clones.below("shallow"), "fetch-depth: 0", "HEAD~1")
	fails(clones.below("shallow"), "fetch-depth: 0", "origin/release")
	fails(clones.below("shallow"), "shadowscan diff origin/release", "release")
	clones.git("clone", "-q", "--filter=blob:none", "file://"+f.path, "partial")
	fails(clones.below("partial"), "without --filter", "HEAD~1")

	f.git("checkout", "-q", "--orphan", "other")
	f.commit()
	fails(f, "no merge base", "main")
}
