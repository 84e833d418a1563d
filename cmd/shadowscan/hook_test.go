package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func hookEntry(t *testing.T) string {
	return readYAML[[]struct{ Entry string }](t, ".pre-commit-hooks.yaml")[0].Entry
}

// withHook has git run the published hook's command before each commit and merge.
func (f folder) withHook() folder {
	for _, name := range []string{".git/hooks/pre-commit", ".git/hooks/pre-merge-commit"} {
		f.write(name, "#!/bin/sh\nexec "+hookEntry(f.t)+"\n")
		f.must(os.Chmod(filepath.Join(f.path, name), 0o700))
	}
	return f
}

// refuses checks that the hook stops a git command.
func (f folder) refuses(args ...string) {
	f.t.Helper()
	done := f.exec("git", args...).exits(1)
	wantParts(f.t, done.stdout+done.stderr, "broken-reference")
}

func TestHookJudgesWhatIsCommitted(t *testing.T) {
	t.Parallel()
	f := newShop(t).withHook()
	f.write("notes.txt", "harmless\n")
	f.git("add", "notes.txt")
	f.write("migrations/002.sql", dropCountry)
	f.git("commit", "-m", "the migration is not staged")
	f.git("add", "-A")
	f.write("app/report.py", strings.ReplaceAll(readsCountry, "country", "email"))
	f.refuses("commit", "-m", "the mend is not staged")
	f.refuses("commit", "-m", "only the migration", "migrations")
	f.git("commit", "-am", "git stages the mend in a temporary index")
}

func TestHookPassesAFirstCommit(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"migrations/001.sql": createUsers + dropCountry, "app/report.py": readsCountry})
	f.git("init", "-q")
	f.withHook().git("add", "-A")
	f.exec("git", "commit", "-m", "first").exits(0).warns("a first commit")
}

func TestHookJudgesAMergeByWhatItBrings(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"--commit", "--no-commit"} {
		f := newShop(t)
		f.git("checkout", "-qb", "topic")
		f.write("migrations/002.sql", dropCountry)
		f.commit()
		f.git("checkout", "-q", "main")
		f.withHook().git("merge", "--no-ff", "--no-edit", mode, "topic")
		f.git("commit", "--allow-empty", "-m", "the break is the topic's")

		f.git("reset", "-q", "--hard", "topic~1")
		f.write("app/export.py", strings.ReplaceAll(readsCountry, "report", "export"))
		f.commit()
		f.refuses("merge", "--no-edit", "topic")
		f.run("diff", "--staged").breaks("app/export.py").omits("app/report.py")
	}
}

func TestDiffFollowsPreCommitsRange(t *testing.T) {
	t.Parallel()
	f := newShop(t)
	f.git("checkout", "-qb", "topic")
	f.write("migrations/002.sql", dropCountry)
	f.commit()
	f.git("checkout", "-q", "main")
	f.with("PRE_COMMIT_FROM_REF=main", "PRE_COMMIT_TO_REF=topic").run("diff", "--staged").breaks("app/report.py")
	f.with("PRE_COMMIT_FROM_REF=topic", "PRE_COMMIT_TO_REF=main").run("diff", "--staged").exits(exitDone)
	afterCheckout := f.with("PRE_COMMIT_FROM_REF=main", "PRE_COMMIT_TO_REF=topic", "PRE_COMMIT_CHECKOUT_TYPE=1")
	afterCheckout.run("diff", "--staged").exits(exitDone)
}

func TestInheritedGitVariablesDoNotChangeTheBase(t *testing.T) {
	t.Parallel()
	f, other := newDemo(t, "shop"), newShop(t)
	for _, variable := range []string{
		"GIT_DIR=" + filepath.Join(f.path, ".git"), "GIT_DIR=" + filepath.Join(other.path, ".git"), "GIT_DIR=.git",
		"GIT_INDEX_FILE=" + filepath.Join(other.path, ".git", "index"), "GIT_INDEX_FILE=.git/index",
	} {
		f.with(variable).diffs([]string{"--root", "shop"})
	}
	f.write("shop/migrations/002_drop.sql", dropCountry)
	f.git("add", "-A")
	foreign := f.with("GIT_DIR="+other.path+"/.git", "GIT_INDEX_FILE="+other.path+"/.git/index")
	foreign.run("diff", "--staged", "--root", "shop").breaks("reports/monthly.py")
}

func TestHookUnderPreCommit(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("pre-commit"); err != nil {
		t.Skip("install pre-commit to try the hook with it")
	}
	// The published hook differs only in building the binary first.
	hook := strings.Replace(folder{t: t, path: checkout}.read(".pre-commit-hooks.yaml"), "golang", "system", 1)
	f := newFolder(t, map[string]string{
		".pre-commit-config.yaml": "repos:\n- repo: local\n  hooks:\n  " + strings.ReplaceAll(hook, "\n", "\n  "),
		"migrations/001.sql":      createUsers, "app/report.py": readsCountry,
	}).with("PRE_COMMIT_HOME=" + t.TempDir())
	f.git("init", "-q", "-b", "main")
	f.exec("pre-commit", "install", "-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push").exits(0)
	f.commit()
	remote := newFolder(t, nil)
	remote.git("init", "-q", "--bare")
	f.git("push", "-q", remote.path, "main")

	f.git("checkout", "-qb", "topic")
	f.write("migrations/002.sql", dropCountry)
	f.git("add", "-A")
	f.write("app/report.py", "")
	f.refuses("commit", "-m", "the mend is not staged")
	f.git("checkout", "app/report.py")
	f.git("commit", "--no-verify", "-qm", "drop")
	f.git("checkout", "-q", "main")
	f.exec("pre-commit", "run", "--from-ref", "main", "--to-ref", "topic").breaks("app/report.py")
	f.refuses("push", remote.path, "topic:main")
	f.git("merge", "--no-ff", "--no-edit", "topic")
}
