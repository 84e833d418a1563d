package recon

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// reportOn makes a tree of the files, in which a name with "#" stands for twelve, and reports on it.
func reportOn(t *testing.T, files map[string]string, scan Scan) *Report {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		for i := range 12 {
			number := strings.NewReplacer()
			if strings.Contains(name, "#") {
				number = strings.NewReplacer("#", fmt.Sprint(i))
			}
			tree[number.Replace(name)] = &fstest.MapFile{Data: []byte(number.Replace(text))}
		}
	}
	entries, _, err := walk.List(tree, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if scan == nil {
		scan = func(ctx context.Context, entries []walk.Entry) (*engine.Result, error) {
			return engine.Run(ctx, engine.Input{Tree: tree, Entries: entries, Settings: config.Default()})
		}
	}
	r, err := Run(t.Context(), Input{Tree: tree, Entries: entries, Settings: config.Default().Research.Scout, Scan: scan, Spare: scan})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		files         map[string]string
		want, without []string
	}{
		{map[string]string{
			"app/controllers/shop#_controller.rb": "class Shop#Controller < Base\nend", "app/controllers/base.rb": "class Base\nend",
			"app/models/item#.rb": "class Item#\nend", "app/views/shop#/index.html.erb": "<p>", "spec/item#_spec.rb": "describe 1",
		}, []string{"MVC: high", "Extension point Base: high", "Ruby tests in a tree of their own: high", "Code is grouped by layer: high"}, []string{"Layers"}},
		{map[string]string{
			"package.json": `{"dependencies": {"next": "15.0.0"}}`, "src/lib/load-all.ts": "export function loadAll() {}",
			"src/app/shop#/page.tsx":   "import {loadAll} from '@/lib/load-all'\nexport default function Page() {}",
			"src/lib/load-all.test.ts": "test()", "src/lib/other.test.ts": "test()", "src/components/pages/List.tsx": "export const a = 1",
		}, []string{"Next.js App Router: high", "TypeScript imports are through the alias @/: high", "TypeScript tests beside the code: low"}, []string{"Pages Router"}},
		{map[string]string{
			"requirements.txt": "django", "shop/models.py": "from django.db import models\nclass Pot(models.Model): pass",
			"shop/models/kiln.py": "class Kiln: pass", "chat#/views.py": "def show(request): pass",
			"chat#/urls.py": "from django.urls import path\nfrom chat# import views\nurlpatterns = [path('a#', views.show)]",
		}, []string{"Code is grouped by feature: high"}, []string{"by layer"}},
		{map[string]string{
			"go.mod": "module m", "shop#/handler.go": "package shop\nfunc Get() { Price() }", "shop#/service.go": "package shop\nfunc Price() { Load() }",
			"shop#/repository.go": "package shop\nfunc Load() {}",
		}, []string{"Layers: high", "Code is grouped by feature: high"}, []string{"MVC", "Services"}},
	} {
		got := ""
		for _, p := range reportOn(t, c.files, nil).Patterns {
			got += p.Name + ": " + p.Confidence + "\n"
		}
		for _, line := range c.want {
			if !strings.Contains(got, line+"\n") {
				t.Errorf("%q is missing from:\n%s", line, got)
			}
		}
		for _, name := range c.without {
			if strings.Contains(got, name) {
				t.Errorf("%q stands in:\n%s", name, got)
			}
		}
	}
}

func TestATimeoutLeavesAPartialReportWithoutSecrets(t *testing.T) {
	files := map[string]string{"requirements.txt": "flask==2.3.2", "my_app#.py": `TOKEN = "q8Zr2LmX9vTb4Kd7"`}
	r := reportOn(t, files, func(ctx context.Context, _ []walk.Entry) (*engine.Result, error) {
		if _, limited := ctx.Deadline(); !limited {
			t.Error("the scan has no deadline")
		}
		return nil, context.DeadlineExceeded
	})
	text, err := r.Markdown(4000)
	if err != nil || !strings.Contains(text, "Partial report:** the scan ran past") || !strings.Contains(text, "| Flask | 2.3.2 |") || strings.Contains(text, "q8Zr") {
		t.Errorf("got %v:\n%s", err, text)
	}
}

func TestATimeoutKeepsTheLargestFinishedSample(t *testing.T) {
	tree := fstest.MapFS{"app.py": {Data: []byte("import os\nKEY = os.environ['SIGNING_KEY']\n")}}
	for i := range 100 {
		tree[fmt.Sprintf("jobs/job%d.py", i)] = &fstest.MapFile{Data: []byte("def run(): pass\n")}
	}
	entries, _, err := walk.List(tree, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	settings, sampled := config.Default().Research.Scout, make(chan bool)
	settings.TimeoutSeconds = 1
	r, err := Run(t.Context(), Input{
		Tree: tree, Entries: entries, Settings: settings,
		Scan: func(ctx context.Context, _ []walk.Entry) (*engine.Result, error) {
			select {
			case <-sampled:
			case <-ctx.Done():
			}
			return nil, context.DeadlineExceeded
		},
		Spare: func(_ context.Context, entries []walk.Entry) (*engine.Result, error) {
			defer close(sampled)
			return engine.Run(t.Context(), engine.Input{Tree: tree, Entries: entries, Settings: config.Default()})
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(r.Partial, "in 64 of 101 files") || !strings.Contains(fmt.Sprint(r.Constraints), "without `SIGNING_KEY`") {
		t.Errorf("got %q with %v", r.Partial, r.Constraints)
	}
}

// TestStatements reports on the repositories in testdata. A line of a comment is text that the Markdown has, or after
// "no ", text that it lacks.
func TestStatements(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string]string{}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		text, err := reportOn(t, files, nil).Markdown(100_000)
		if err != nil {
			t.Fatal(err)
		}
		failed := false
		for line := range strings.Lines(string(archive.Comment)) {
			part, isAbsent := strings.CutPrefix(strings.TrimSpace(line), "no ")
			if strings.Contains(text, part) == isAbsent {
				t.Errorf("%s: %s", name, line)
				failed = true
			}
		}
		if failed {
			t.Log(text)
		}
	}
}

func TestHistoryCountsPeopleAndSourceFiles(t *testing.T) {
	v := surveyor{code: []string{"a.py", "b.py"}}
	got := v.history([]git.Change{
		{Author: "first", Files: []string{"a.py", "gone.py", "CHANGELOG.md"}},
		{Author: "first", Files: []string{"a.py", "b.py", "gone.py", "CHANGELOG.md"}},
		{Author: "updates[bot]", Files: []string{"go.mod"}},
	})
	if want := "&{3 [{first 2}] [{a.py 2}]}"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
