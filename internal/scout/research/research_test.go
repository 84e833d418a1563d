package research

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
)

var (
	flask = &stack.Stack{Entries: []stack.Entry{{Name: "Flask", Category: stack.Framework, Version: "2.3.2", Locked: true}}}
	noon  = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)
	views = Task{Text: "Add admin views to the Flask app", Stack: flask, Found: 9}
)

func TestWhetherResearchIsNeeded(t *testing.T) {
	for _, c := range []struct {
		task Task
		want string
	}{
		{Task{Text: "Add OAuth, skip research"}, "skip research"},
		{Task{Text: "Fix the OAuth login"}, "a bug fix"},
		{Task{Text: "Update Flask to 3.0"}, "a version update"},
		{Task{Text: "Rename users.email"}, "a rename"},
		{Task{Text: "Refactor the views"}, "a refactor"},
		{Task{Text: "Why does the login hang?"}, "debugging"},
		{Task{Text: "Add a column", Found: 5}, "five files"},
		{Task{Text: "Add OAuth to app.py", Named: 1, Found: 20}, "five files"},
		{Task{Text: "Add a column", Found: 6}, "1 of 1 need not in the cache"},
		{Task{Text: "Add a prefix to fixtures with OAuth", Found: 2}, "1 of 1 need not in the cache"},
	} {
		c.task.Stack = flask
		plan := Prepare(t.Context(), c.task, Options{Settings: settings})
		if !strings.Contains(plan.Reason, c.want) || plan.Needed != strings.Contains(c.want, "cache") {
			t.Errorf("%s: got %+v, want %s", c.task.Text, plan, c.want)
		}
	}
	if plan := Prepare(t.Context(), views, Options{Researcher: "false"}); plan.Needed || !strings.Contains(plan.Reason, "disabled") {
		t.Errorf("disabled: got %+v", plan)
	}
}

func TestNeeds(t *testing.T) {
	var got []string
	for _, need := range findNeeds(Task{Text: "Next, rate-limit the Flask API, queue with Celery and echo to the Acme API", Stack: flask}) {
		got = append(got, need.Kind+": "+need.Topic)
		if len(need.Queries) != 3 || !strings.Contains(strings.Join(need.Queries, "\n"), "Flask 2.3.2") {
			t.Errorf("the queries of %s are %q", need.Topic, need.Queries)
		}
	}
	want := "technology: Flask 2.3.2, technology: Celery, pattern: rate limiting in Flask 2.3.2, api: Acme API"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func put(t *testing.T, root, name, text string) {
	t.Helper()
	name = filepath.Join(root, cachePath, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func indexOf(t *testing.T, root string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, cachePath, indexName))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(data)), "")
}

func TestHits(t *testing.T) {
	asked := findNeeds(views)[0].Queries
	for name, c := range map[string]struct {
		queries       []string
		file, expires string
		hit           bool
	}{
		"same":           {asked, "a.md", "2030-01-02T12:00:01Z", true},
		"three of four":  {append([]string{"more"}, asked...), cachePath + "a.md", "2030-01-03T00:00:00", true},
		"two of three":   {asked[:2], "a.md", "2031-01-01", false},
		"expired":        {asked, "a.md", "2030-01-02T13:00:00+02:00", false},
		"outside":        {asked, "../../private.md", "2031-01-01", false},
		"linked outside": {asked, "link.md", "2031-01-01", false},
	} {
		root := t.TempDir()
		entry, _ := json.Marshal(map[string]any{"queries": c.queries, "file": c.file, "expires": c.expires, "hit_count": 4, "by": "them"})
		put(t, root, indexName, `{"big": 12345678901234567890, "entries": [`+string(entry)+`]}`)
		put(t, root, "a.md", "answer")
		put(t, root, "../../private.md", "private")
		if err := os.Symlink("../../private.md", filepath.Join(root, cachePath, "link.md")); err != nil {
			t.Fatal(err)
		}
		Prepare(t.Context(), views, Options{Settings: settings, Root: root, Now: noon, ReadOnly: true})
		plan, index := Prepare(t.Context(), views, Options{Settings: settings, Root: root, Now: noon}), indexOf(t, root)
		if plan.Needed == c.hit || (plan.Needs[0].Answer == "answer") != c.hit || strings.Contains(index, `"hit_count":5`) != c.hit {
			t.Errorf("%s: got %+v and %s", name, plan, index)
		}
		if !strings.Contains(index, `"by":"them"`) || !strings.Contains(index, "12345678901234567890") {
			t.Errorf("%s: the fields of others are gone: %s", name, index)
		}
	}
}

func TestAnAnswerIsKeptForADay(t *testing.T) {
	root := t.TempDir()
	for _, c := range []struct {
		hours time.Duration
		want  Status
	}{{0, Researched}, {23, Cached}, {25, Researched}} {
		need := Prepare(t.Context(), views, Options{Settings: settings, Root: root, Now: noon.Add(c.hours * time.Hour), Researcher: "cat"}).Needs[0]
		if need.Status != c.want || need.File != cachePath+"flask-2-3-2.md" || !strings.Contains(need.Answer, `"topic":"Flask 2.3.2"`) {
			t.Errorf("after %d hours: got %+v", c.hours, need)
		}
	}
	if index := indexOf(t, root); strings.Count(index, `"file"`) != 1 {
		t.Errorf("the index is %s", index)
	}
}

func TestABrokenIndexIsLeftAlone(t *testing.T) {
	root := t.TempDir()
	put(t, root, indexName, `{"entries":[`)
	var warnings strings.Builder
	plan := Prepare(t.Context(), views, Options{Settings: settings, Root: root, Researcher: "echo answer", Warnings: &warnings})
	if plan.Needs[0].Answer != "answer\n" || indexOf(t, root) != `{"entries":[` || !strings.Contains(warnings.String(), "mend or remove") {
		t.Errorf("got %+v, with %q", plan, &warnings)
	}
}

func TestAFailedResearcherLeavesTheNeedMissing(t *testing.T) {
	for command, want := range map[string]string{"echo half; echo no key >&2; exit 3": "no key", "true": "printed nothing", "sleep 60": "ran longer"} {
		needs, timeout := findNeeds(views), time.Minute
		if command == "sleep 60" {
			timeout = 10 * time.Millisecond
		}
		if err := ask(t.Context(), command, needs, 3, timeout); err == nil || !strings.Contains(err.Error(), want) || needs[0].Status != Missing {
			t.Errorf("%s: got %v and %+v", command, err, needs[0])
		}
	}
}

var settings = config.Default().Research

func TestSettingsOfTheCacheAndTheResearcher(t *testing.T) {
	options := Options{Settings: settings, Root: t.TempDir(), Now: noon, Researcher: "cat"}
	statusAfter := func(hours time.Duration) Status {
		options.Now = noon.Add(hours * time.Hour)
		return Prepare(t.Context(), views, options).Needs[0].Status
	}
	options.Settings.Cache = config.Cache{TTLHours: 100}
	if first, second := statusAfter(0), statusAfter(0); first != Researched || second != Researched {
		t.Errorf("without a cache, the need is %s and then %s", first, second)
	}
	options.Settings.Cache.Enabled = true
	if got := []Status{statusAfter(0), statusAfter(99), statusAfter(101)}; !slices.Equal(got, []Status{Researched, Cached, Researched}) {
		t.Errorf("with 100 hours, the need is %v", got)
	}
	options.Settings.Researcher.MaxNeeds = 2
	task := Task{Text: "add OAuth, webhooks and Stripe", Heading: "skip research", Stack: views.Stack}
	if needs := Prepare(t.Context(), task, options).Needs; len(needs) != 2 {
		t.Errorf("the needs are %v", needs)
	}
}
