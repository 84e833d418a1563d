package report_test

import (
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

func TestHTML(t *testing.T) {
	b := startBrowser(t)
	for _, c := range []struct {
		name   string
		report *report.Report
		check  func(*testing.T, *browser)
	}{
		{"map", small(), checkMap},
		{"filters", small(), checkFilters},
		{"possible", &report.Report{Possible: []report.Place{{File: "a.txt", Line: 2}}}, checkPossible},
		{"address", small(), checkAddress},
		{"search", withRoutes(), checkSearch},
		{"what is folded", withRoutes(), checkFolded},
		{"services", withServices(), func(t *testing.T, b *browser) {
			b.choose("[data-view=services]")
			wantInOrder(t, b.text("#view"), "jobs", "calls api", "http", "Has the address of db", "is called by jobs")
			b.choose("#view .link")
			wantInOrder(t, b.text("#details"), "route:/api/lists/{}")
		}},
		{"narrow", small(), checkNarrow},
		{"impact", impactOfEmail(), func(t *testing.T, b *browser) {
			wantInOrder(t, b.text("#details"), "column:users.email", "Dependents", "jobs/cron.py:3", "Tests to run",
				"jobs/test_mail.py", "Possible", "notes.txt:2")
			b.wantCount(`[data-id="column:users.email"][aria-pressed=true]`, 1)
			checkHoldsTheText(t, b, impactOfEmail())
		}},
		{"all of the text", withRoutes(), func(t *testing.T, b *browser) { checkHoldsTheText(t, b, withRoutes()) }},
		{"themes", small(), checkThemes},
		{"markup", withMarkup(), checkMarkup},
		{"large", large(50_000), checkLarge},
		{"empty", &report.Report{}, func(t *testing.T, b *browser) {
			wantInOrder(t, b.text("#view"), "nothing to show")
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.t, b.faults = t, nil
			b.open(render(t, c.report, report.Options{Format: "html", Name: "shop", Rules: testRules}))
			c.check(t, b)
			if len(b.faults) > 0 {
				t.Error(b.faults)
			}
		})
	}
}

func checkMap(t *testing.T, b *browser) {
	b.wantCount(".node.resource", 2)
	b.wantCount(".edge.ghost", 2)
	b.wantCount(".edge:not(.ghost)", 2)
	b.want("getComputedStyle(document.querySelector('.edge.ghost')).strokeDasharray", "5px, 3px")

	b.focus("#reset")
	b.press("Tab")
	b.want("document.activeElement.classList.contains('resource')", "true")
	b.focus(".node.producer[title=api]")
	b.press("ArrowRight")
	b.focus(`[data-id="table:users"]`)
	b.wantCount(".edge.lit", 3)
	b.press("Enter")
	wantInOrder(t, b.text("#details"), "table:users", "Ghosts (2)", "jobs/mail.py:7", "SELECT email FROM users",
		"api/user.go:3", "raw-sql")
	b.want("location.hash", "#resource=table%3Ausers")
	b.press("Tab", "Tab", "Enter")
	wantInOrder(t, b.text("#details"), "column:users.email", "db/2.sql:1")
	b.press("Escape")
	b.want("document.activeElement.dataset.id", "table:users")
	b.press("ArrowLeft")
	b.want("document.activeElement.classList.contains('producer')", "true")
	b.press("Enter")
	b.wantCount(".node.resource", 1)
}

func checkPossible(t *testing.T, b *browser) {
	b.focus("[data-view=possible]")
	b.press("Enter")
	wantInOrder(t, b.text("#view"), "spell the name", "a.txt:2")
}

func checkFilters(t *testing.T, b *browser) {
	b.focus("[data-view=findings]")
	b.press("Enter")
	b.wantCount("#view .entry", 3)
	for _, c := range []struct {
		control string
		keys    []string
		want    string
	}{
		{"#reset", []string{"/", "d", "r", "o", "p"}, "broken-reference"},
		{"#risk", []string{"ArrowDown", "ArrowDown"}, "raw-sql"},
		{"#kind", []string{"ArrowDown", "ArrowDown"}, "config-access"},
	} {
		b.focus(c.control)
		b.press(c.keys...)
		b.wantCount("#view .entry", 1)
		wantInOrder(t, b.text("#view"), c.want)
		b.focus("#reset")
		b.press("Enter")
	}
	b.focus("#folder")
	b.press("ArrowDown")
	wantInOrder(t, b.text("#view"), "Nothing matches")
}

func checkThemes(_ *testing.T, b *browser) {
	const background, light, dark = "getComputedStyle(document.body).backgroundColor", "rgb(255, 255, 255)",
		"rgb(15, 19, 24)"
	for _, c := range [][2]string{{"light", light}, {"dark", dark}} {
		b.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme",
			"value": c[0]}}})
		b.want(background, c[1])
	}
	b.focus("#theme")
	b.press("Enter")
	b.want(background, light)
}

func checkMarkup(t *testing.T, b *browser) {
	for _, selector := range []string{".node.resource", "[data-view=findings]", "[data-view=gaps]"} {
		b.focus(selector)
		b.press("Enter")
		b.wantCount("img", 0)
		wantInOrder(t, b.text("#view"), "</script><img src=x", "{{data}}")
	}
	b.want("document.title", "shop · shadowscan")
}

// checkLarge holds what keeps the page quick: its size does not grow with the report's.
func checkLarge(t *testing.T, b *browser) {
	for _, selector := range []string{"#Next", ".node.resource", "[data-view=findings]", "#view .more"} {
		b.focus(selector)
		b.press("Enter")
		b.want("document.querySelectorAll('*').length < 3000", "true")
	}
	b.wantCount("#view .entry", 100)
	wantInOrder(t, b.text("[data-view=findings]"), "10,000")
}
