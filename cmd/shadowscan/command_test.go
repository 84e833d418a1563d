package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadInputExits2WithTheCause(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{
		"a.py": "x = 1\n", "other.json": `{"name": "x"}`, "newer.json": `{"version": 2, "sites": []}`,
		"empty.json": `{"version": 1, "sites": [], "findings": []}`, "bad/.shadowscan.yaml": "rules:\n  raw_sql: low\n",
	})
	for line, want := range map[string]string{
		"missing/folder":                      "missing/folder",
		"imapct users":                        `the nearest command is "impact"`,
		"--fromat json":                       "the nearest is --format",
		"-x":                                  "see shadowscan --help",
		"--format sraif":                      `--format: unknown format "sraif"; the nearest is "sarif"`,
		"graph --format html":                 "use one of json, dot, mermaid",
		"graph --by class":                    "use one of module, file",
		"--min-risk none":                     "use one of high, medium, low",
		"--fail-on critical":                  "use one of high, medium, low, none",
		"-o no/such/out.json":                 "there is no folder no/such",
		"-o bad":                              "is a folder",
		"bad":                                 `.shadowscan.yaml:2: unknown rule "raw_sql"; the nearest is "raw-sql"`,
		"impact":                              "Usage: shadowscan impact TARGET",
		"search --limit 0 x":                  "1 or more",
		"rules raw":                           `the nearest is "raw-sql"`,
		"init now":                            `unexpected argument "now"`,
		"completion fsh":                      `the nearest is "fish"`,
		"--baseline gone.json":                "write it with: shadowscan scan --format baseline -o gone.json",
		"--baseline other.json":               "other.json: not a shadowscan report",
		"--baseline empty.json -o empty.json": "leave out --baseline",
		"link empty.json newer.json":          "newer.json: a report of version 2",
		"link empty.json ./empty.json":        "given twice",
	} {
		if done := f.run(strings.Fields(line)...); done.status != exitError || done.stdout != "" || !strings.Contains(done.stderr, want) {
			t.Errorf("%s: status %d, want 2 and %q\n%s%s", line, done.status, want, done.stdout, done.stderr)
		}
	}
	f.with("SHADOWSCAN_FORMAT=xml").run().exits(exitError).warns("SHADOWSCAN_FORMAT: unknown format")
	f.with("SHADOWSCAN_ALL=maybe").run().exits(exitError).warns("SHADOWSCAN_ALL")
}

func TestAnEmptyFolderSaysSo(t *testing.T) {
	t.Parallel()
	newFolder(t, nil).run().exits(exitDone).prints("Nothing to report")
}

func TestFlagBeatsVariableBeatsFile(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.run().exits(exitDone).prints("raw-sql").omits("config-access", "\x1b")
	f.run("-f", "json").prints("config-access", `"similarity"`)
	f.run("diff").exits(exitDone)

	f.write(".shadowscan.yaml", "fail_on: high\nmin_risk: high\nsimilarity: false\n")
	f.run("-f", "json").exits(exitFailed).omits("raw-sql", `"similarity"`)
	f.run("impact", "service:events.pagerduty.com").exits(exitDone)

	f = f.with("SHADOWSCAN_FAIL_ON=none", "SHADOWSCAN_MIN_RISK=medium", "SHADOWSCAN_NO_SIMILARITY=false", "SHADOWSCAN_FORMAT=json")
	f.run().exits(exitDone).prints(`"raw-sql"`, `"similarity"`)
	f.run("--fail-on=high", "--min-risk=high", "--no-similarity").exits(exitFailed).omits("raw-sql", `"similarity"`)
}

func TestSettingsSteerTheScan(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.write("reports/load.py", "from company import warehouse\n\nwarehouse.load(rows, 'orders')\n")
	f.write(".shadowscan.yaml", `
exclude: [web]
rules: {magic-key: off}
overrides: [{paths: [reports/monthly.py], rules: {raw-sql: high}}]
services: ["*.pagerduty.com"]
helpers: [{call: warehouse.load, argument: 2, kind: table, access: write}]
`)
	f.run("--all").prints("high  raw-sql  reports/monthly.py", "reports/load.py").omits("web/profile.ts", "magic-key", "untracked-service")
}

func TestOutputFileIsWholeOrUntouched(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.write("out.json", "earlier")
	f.must(os.Chmod(filepath.Join(f.path, "out.json"), 0o600))
	f.run("impact", "no_such_name", "-o", "out.json").exits(exitError)
	if got := f.read("out.json"); got != "earlier" {
		t.Errorf("a failed run left %q", got)
	}
	f.run("-o", "out.json", "--fail-on", "high").exits(exitFailed).warns("out.json holds findings").omits("{")
	first := f.read("out.json")
	wantParts(t, first, `"version": 1`)
	if f.run("-o", "out.json"); f.read("out.json") != first {
		t.Error("the scan read its own output")
	}
	if info, err := os.Stat(filepath.Join(f.path, "out.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode changed: %v, %v", info, err)
	}
	if got := f.exec("git", "status", "--porcelain", "--ignored").stdout; got != "?? out.json\n" {
		t.Errorf("the scan left:\n%s", got)
	}
}

func TestBaselineLeavesOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	check := []string{"--baseline", "known.json", "--fail-on", "low"}
	f.run("-o", "whole.json").exits(exitDone)
	f.run("--baseline", "whole.json", "--fail-on", "low").exits(exitDone)
	f.run("-f", "baseline", "-o", "known.json", "--fail-on", "low").exits(exitDone)
	f.write("reports/alerts.py", "# moved down\n\n"+f.read("reports/alerts.py"))
	f.run(check...).exits(exitDone).prints("No new findings").omits("no longer")
	f.run(append(check, "web")...).exits(exitDone).omits("no longer")

	f.write("migrations/002_drop.sql", dropCountry)
	f.run(check...).exits(exitFailed).prints("1 new finding", "broken-reference").omits("untracked-service")

	f.must(os.Remove(filepath.Join(f.path, "reports/monthly.py")))
	f.run(append(check, "reports")...).exits(exitDone).warns("no longer occur", "in reports/monthly.py", "-o known.json")
}

func TestInitListsServicesAndOverwritesNothing(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.must(os.Remove(filepath.Join(f.path, ".shadowscan.yaml")))
	inside := f
	inside.path = filepath.Join(f.path, "web")
	inside.run("init").exits(exitDone).prints("--baseline")
	wantParts(t, f.read(".shadowscan.yaml"), "services:\n  - events.pagerduty.com\n")
	f.run("--fail-on", "high").exits(exitDone).omits("untracked-service")

	f.write(".shadowscan.yaml", "# mine\n")
	f.run("init").exits(exitError).warns("exists")
	if got := f.read(".shadowscan.yaml"); got != "# mine\n" {
		t.Errorf("init wrote %q", got)
	}
}

func TestHostsGetPathsFromTheRepository(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "apps/shop")
	f.write("apps/shop/migrations/002_drop.sql", dropCountry)
	for _, format := range []string{"github", "gitlab", "sarif"} {
		f.run("diff", "--root", "apps/shop", "-f", format).exits(exitFailed).
			prints("apps/shop/migrations/002_drop.sql", "apps/shop/reports/monthly.py")
	}
}

func TestLinkJoinsStoredReports(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.write("migrations/002_drop.sql", dropCountry)
	f.run("--root", "migrations", "-o", "database.json").exits(exitDone)
	f.run("--root", "reports", "-o", "jobs.json").exits(exitDone)
	f.run("link", "database.json", "jobs.json", "--fail-on", "high").exits(exitFailed).prints("jobs/monthly.py:9", "database/002_drop.sql:1")
	f.run("link", "database.json", "jobs.json", "--target", "table:users").exits(exitDone).prints("Ghosts", "jobs/monthly.py:9")
}

func TestSearchAndGraph(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	f.run("search", "export", "markets").exits(exitDone).prints("reports/monthly.py:7", "export_markets")
	f.run("search", "zzzz", "-f", "json").exits(exitDone).prints(`"results": []`)
	f.run("graph", "-f", "dot").exits(exitDone).prints("digraph", "dashed")
}

func TestHelpVersionAndCompletions(t *testing.T) {
	t.Parallel()
	f := newFolder(t, nil)
	f.run("--version").exits(exitDone).prints("shadowscan ")
	f.run("completion", "bash").exits(exitDone).prints("__start_shadowscan")
	f.run("__complete", "graph", "--format", "").prints("mermaid").omits("sarif")
	f.run("__complete", "rules", "raw").prints("raw-sql")
	for _, cmd := range (&app{}).rootCommand().Commands() {
		f.run(cmd.Name(), "--help").exits(exitDone).prints("Examples:")
	}
}

func TestCacheInfoAndClear(t *testing.T) {
	t.Parallel()
	store := newFolder(t, map[string]string{"mine.txt": "kept"})
	f := newDemo(t, "").with("SHADOWSCAN_CACHE_DIR=" + store.path)
	cold := f.run("-v").exits(exitDone).warns("cache: 0 hits")
	if warm := f.run("-v").exits(exitDone).warns(" 0 misses"); warm.stdout != cold.stdout {
		t.Errorf("the cache changed the result:\n%s", warm.stdout)
	}
	f.run("cache", "info").exits(exitDone).prints(store.path).omits(" 0 entries")
	f.run("cache", "clean").exits(exitError).warns(`the nearest is "clear"`)
	f.run("cache", "clear").exits(exitDone).prints("is now empty")
	f.run("cache", "info", "-f", "json").exits(exitDone).prints(`"entries":0`)
	wantParts(t, store.read("mine.txt"), "kept")
}

func TestEarlierReportsInTheTreeChangeNothing(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	answer := func() string { return f.run("--all").stdout + f.run("impact", "users.country", "--all").stdout }
	before := answer()
	for _, name := range []string{"earlier.json", "earlier.sarif", "earlier.html", "earlier.md"} {
		f.run("-o", name).exits(exitDone)
	}
	f.run("-f", "baseline", "-o", ".shadowscan-baseline.json").exits(exitDone)
	if after := answer(); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}
