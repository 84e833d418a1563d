package main

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/report"
)

// newKiln returns a repository, and beside it the files that the first release wrote about it.
func newKiln(t *testing.T) (repository, stored folder) {
	unpack := func(name string) folder {
		f := newFolder(t, nil)
		archive, err := txtar.ParseFile(filepath.Join("testdata", "release", name))
		f.must(err)
		for _, file := range archive.Files {
			f.write(file.Name, string(file.Data))
		}
		return f
	}
	repository = unpack("repository.txtar")
	repository.git("init", "-q")
	return repository, unpack("stored.txtar")
}

func (f folder) findings(text string) []report.Finding {
	f.t.Helper()
	var r report.Report
	f.must(json.Unmarshal([]byte(text), &r))
	return r.Findings
}

func TestStoredBaselinesKeepTheirFindingsAccepted(t *testing.T) {
	t.Parallel()
	f, stored := newKiln(t)
	accepted := f.findings(stored.read("kiln.json"))
	for _, name := range []string{"baseline.json", "kiln.json"} {
		done := f.run("--baseline", filepath.Join(stored.path, name), "--format", "json").exits(0)
		for _, left := range f.findings(done.stdout) {
			isSame := func(old report.Finding) bool {
				return old.Rule == left.Rule && old.File == left.File && old.Line == left.Line
			}
			if slices.ContainsFunc(accepted, isSame) {
				t.Errorf("%s no longer accepts %s at %s:%d", name, left.Rule, left.File, left.Line)
			}
		}
		done.prints(`"subject": "CACHE_PASSWORD `).omits("no longer occur")
	}
}

func TestStoredReportIsLinked(t *testing.T) {
	t.Parallel()
	_, stored := newKiln(t)
	billing := newFolder(t, map[string]string{
		"invoice.py": "def shelves(cursor):\n    cursor.execute('SELECT shelf FROM potters')\n",
	})
	stored.write("billing.json", billing.run("--format", "json").exits(0).stdout)
	stored.run("link", "kiln.json", "billing.json", "--fail-on", "high").exits(1).
		prints("invoice.py", "potters.shelf", "002_drop_shelf.sql")
}

func TestStoredReconIsVerified(t *testing.T) {
	t.Parallel()
	f, stored := newKiln(t)
	for _, name := range []string{"recon.md", "recon.json"} {
		f.run("verify", filepath.Join(stored.path, name)).exits(0).prints("Verified")
	}
}

func TestStoredSettingsAndResearchServe(t *testing.T) {
	t.Parallel()
	f, stored := newKiln(t)
	f.write(".shadowscan.yaml", stored.read(".shadowscan.yaml"))
	f.run("--format", "json").exits(0).prints(`"raw-sql"`).omits(`"untracked-service"`)
	f.run("recon", "-o", "-").exits(0).prints("Flask")

	// An answer lives for a day, so the test moves its end.
	const index = ".grid/research_cache/index.json"
	f.write(index, regexp.MustCompile(`"expires": "\d+`).ReplaceAllString(stored.read(index), `"expires": "2999`))
	answers, err := filepath.Glob(filepath.Join(stored.path, ".grid", "research_cache", "*.md"))
	f.must(err)
	for _, answer := range answers {
		name := strings.TrimPrefix(answer, stored.path)
		f.write(name, stored.read(name))
	}
	f.run("brief", "add OAuth to the Flask app").exits(0).prints("all of it is cached", "Keep the state parameter")
}
