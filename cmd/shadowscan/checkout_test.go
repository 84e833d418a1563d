package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	createUsers  = "CREATE TABLE users (id int, email text, country text);\n"
	readsCountry = "def report(db):\n    return db.execute('SELECT country FROM users')\n"
	privateEnv   = "PRIVATE_SALT=Zq8vK2mXp7Lr4Tn9Wb3Yc6Hd\n"
)

// newShop returns a repository in which dropCountry breaks app/report.py.
func newShop(t *testing.T) folder {
	f := newFolder(t, map[string]string{"migrations/001.sql": createUsers, "app/report.py": readsCountry})
	f.commit()
	return f
}

func (o outcome) breaks(file string) outcome {
	o.t.Helper()
	return o.exits(exitFailed).prints("broken-reference", file)
}

func TestIgnoringIsGits(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{
		".gitignore": ".env\n/srv/api/local.env\n", "srv/.gitignore": "api/*.sh\n!kept.sh\nout/\n",
		"srv/api/app.py": "x = 1\n",
	})
	f.commit()
	f.write(".git/info/exclude", "mine.env\n")
	user := newFolder(t, map[string]string{"ignore": "user.env\n"})
	f.git("config", "core.excludesFile", filepath.Join(user.path, "ignore"))
	for _, name := range []string{".env", "local.env", "mine.env", "user.env", "run.sh", "out/a.env"} {
		f.write("srv/api/"+name, "export "+privateEnv)
	}
	f.write("srv/api/kept.sh", "echo ${KEPT_NAME:?}\n")
	for _, root := range []string{".", "srv", "srv/api"} {
		f.run("--root", root, "-f", "json").exits(exitDone).prints("KEPT_NAME").omits("PRIVATE_SALT")
	}
	f.run("--root", "srv/api/out", "-f", "json").prints("PRIVATE_SALT")

	linked := newFolder(t, nil)
	f.git("worktree", "add", "-q", "-b", "linked", linked.path)
	linked.write("mine.env", privateEnv)
	linked.run("diff", "-f", "json").exits(exitDone).omits("PRIVATE_SALT")
}

func TestMCPReadsNoIgnoredFile(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{".gitignore": ".env\nlocal/\nkeys/*\n.grid/\n", "app.py": "x = 1\n"})
	f.commit()
	for _, name := range []string{".env", "local/a.env", "keys/a.env"} {
		f.write(name, privateEnv)
	}
	f.write(".grid/report.md", "`.env:1` `"+strings.TrimSpace(privateEnv)+"`\n")
	f.must(os.Symlink(".env", filepath.Join(f.path, "link.md")))
	a := connect(f)
	for _, name := range []string{".env", "local", "local/a.env", "keys", "link.md"} {
		if text := a.call("scan", `{"paths": ["`+name+`"]}`); strings.Contains(text, "PRIVATE_SALT") {
			t.Errorf("%s is read: %s", name, text)
		}
	}
	a.hears("scan", `{"paths": [".env"]}`, "is ignored by git")
	a.hears("verify", `{"file": "link.md"}`, "error: ", "is ignored by git")
	f.run("verify", ".grid/report.md").exits(exitDone)
	a.hears("verify", `{"file": ".grid/report.md"}`, "does not exist")
	f.run(".env", "-f", "json").prints("PRIVATE_SALT")
}

func TestMCPErrorsStayShort(t *testing.T) {
	t.Parallel()
	a, long := connect(newShop(t)), strings.Repeat("q", 100_000)
	for tool, arguments := range map[string]string{
		"impact": `{"target": "` + long + `"}`, "scan": `{"limit": "` + long + `"}`, "diff": `{"rev": "` + long + `"}`,
	} {
		if text := a.call(tool, arguments); len(text) > 8000 || !strings.HasPrefix(text, "error: ") {
			t.Errorf("%s answers with %d bytes: %.100s", tool, len(text), text)
		}
	}
}

func TestNestedRepositoriesKeepNothingAlive(t *testing.T) {
	t.Parallel()
	f := newShop(t)
	f.git("worktree", "add", "-q", ".worktrees/other")
	f.git("clone", "-q", ".", "copy")
	f.write("migrations/002.sql", dropCountry)
	f.run("diff").breaks("app/report.py").prints("is another repository").omits(".worktrees")
	f.run("--root", ".", "copy", "-f", "json").prints("copy/app/report.py")
	f.git("add", ".worktrees", "migrations")
	f.run("diff", "--staged").breaks("app/report.py").omits(".worktrees")

	clones := newFolder(t, nil)
	clones.git("clone", "-q", f.path, "shop")
	clones.run("-f", "json").prints("shop/app/report.py")
}

func TestDiffReadsSubmodules(t *testing.T) {
	t.Parallel()
	schema := newFolder(t, map[string]string{"migrations/001.sql": createUsers, "old.py": oldPath})
	schema.commit()
	f := newFolder(t, map[string]string{"app/report.py": readsCountry})
	f = f.with("GIT_ALLOW_PROTOCOL=file")
	f.commit()
	f.git("submodule", "add", "-q", "--name", "schema", schema.path, "db")
	f.commit()
	f.diffs(nil)
	schema.write("migrations/002.sql", dropCountry)
	schema.commit()
	f.git("submodule", "update", "-q", "--remote")
	f.run("diff").breaks("app/report.py")
	f.run("diff", "--staged").exits(exitDone)
	f.commit()
	f.git("submodule", "deinit", "-q", "db")
	f.run("diff", "HEAD~1").breaks("app/report.py")

	clones := newFolder(t, nil).with("GIT_ALLOW_PROTOCOL=file")
	clones.git("clone", "-q", f.path, "bare")
	clones.below("bare").run("diff").exits(exitDone).prints("git lacks this submodule")
	clones.below("bare").run("diff", "HEAD~1").exits(exitFailed).prints("unread-change")
	clones.below("bare").run("scan").prints("is a submodule that is not checked out")
	clones.below("bare").write("db/old.py", oldPath)
	clones.below("bare").diffs(nil)
	clones.git("clone", "-q", f.path, "shallow")
	clones.git("clone", "-q", "--depth=1", "file://"+schema.path, "shallow/db")
	clones.below("shallow").run("diff", "HEAD~1").exits(exitFailed).prints("git lacks the commit of this submodule")
}

func TestDiffReadsWhatASparseCheckoutOmits(t *testing.T) {
	t.Parallel()
	origin := newShop(t)
	origin.git("config", "uploadpack.allowFilter", "true")
	for _, index := range []string{"--sparse-index", "--no-sparse-index"} {
		f := newFolder(t, nil)
		f.git("clone", "-q", origin.path, ".")
		f.git("sparse-checkout", "set", index, "migrations")
		f.diffs(nil)
		f.run("scan").prints("app  lies outside the sparse checkout")
		f.write("migrations/002.sql", dropCountry)
		f.run("diff").breaks("app/report.py").omits("lies outside")
	}
	partial := newFolder(t, nil)
	partial.git("clone", "-q", "--sparse", "--filter=blob:none", "file://"+origin.path, ".")
	partial.git("sparse-checkout", "set", "migrations")
	partial.run("diff").exits(exitDone).prints("app/report.py", "git lacks this file")
	partial.write("migrations/002.sql", dropCountry)
	partial.run("diff").exits(exitFailed).prints("unread-change", "app/report.py")
}

func TestFileNamesNeedNotBeUTF8(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"migrations/001.sql": createUsers})
	if err := os.Mkdir(filepath.Join(f.path, "d\xe9p"), 0o777); err != nil {
		t.Skip("this file system takes only UTF-8 names")
	}
	f.write("d\xe9p/caf\xe9.py", readsCountry+oldPath)
	f.commit()
	f.diffs(nil)
	f.write("migrations/002.sql", dropCountry)
	f.run("diff").breaks(`d\xe9p/caf\xe9.py`)
	f.run("diff", "-f", "sarif").prints(`"d%E9p/caf%E9.py"`)
}

func TestDiffKeepsAGrowingAPIDescription(t *testing.T) {
	t.Parallel()
	description := func(lines int) string {
		return `{"components": {"examples": [` + strings.Repeat("\"an example\",\n", lines) + `""]},
			"openapi": "3.0.0", "paths": {"/v1/pets": {"get": {"responses": {}}}}}`
	}
	f := newFolder(t, map[string]string{"api/spec.json": description(1), "web/pets.js": "fetch('/v1/pets');\n"})
	f.commit()
	f.write("api/spec.json", description(30_000))
	f.diffs(nil)
}

func TestDiffNamesSettingsThatOutgrowTheLimit(t *testing.T) {
	t.Parallel()
	settings := func(lines int) string { return "hosts:\n" + strings.Repeat("  - an example\n", lines) }
	f := newFolder(t, map[string]string{"config.yaml": settings(1)})
	f.commit()
	f.write("config.yaml", settings(30_000))
	f.run("diff").prints("config.yaml", "has grown")
}

func TestStagedMigrationThatCannotBeReadFails(t *testing.T) {
	t.Parallel()
	f := newShop(t)
	f.write("migrations/001.sql", createUsers+dropCountry+"-- "+strings.Repeat("x", 9<<20))
	f.git("add", "-A")
	f.write("migrations/001.sql", createUsers)
	f.run("diff", "--staged").exits(exitFailed).prints("unread-change")
	f.run("diff").exits(exitDone)
}

func TestFileNameIsNoWorkflowCommand(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"::error::a.py": oldPath, "##[error]b.py": oldPath})
	f.run("impact", "/srv/old.csv").prints(`\::error::a.py`, `##\[error]b.py`).omits(" ::error", "##[")
}
