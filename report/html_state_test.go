package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

// withRoutes adds a route in a deep folder, a dropped table, a config key, and a variable that only a test breaks.
func withRoutes() *report.Report {
	r := small()
	r.Sites = append(r.Sites,
		report.Site{Resource: "route:/api/lists/{}", Access: report.Declare, File: "api/web/v1/lists.go", Line: 4},
		report.Site{Resource: "table:carts", Access: report.Declare, File: "db/1.sql", Line: 1, Migration: true},
		report.Site{Resource: "config:mail.from", Access: report.Declare, File: "jobs/app.yaml", Line: 1},
		report.Site{Resource: "env:OLD", Access: report.Read, Test: true, File: "jobs/test_mail.py", Line: 9})
	r.Findings = append(r.Findings, report.Finding{
		Rule: "broken-reference", Risk: report.High, Resources: []string{"env:OLD"}, File: "jobs/test_mail.py", Line: 9,
	})
	r.Dropped = []report.Dropped{{Resource: "table:carts", Cause: report.Place{File: "db/2.sql", Line: 2}}}
	r.Unresolved = append(r.Unresolved,
		report.Unresolved{Kind: "column", File: "jobs/login.py", Line: 8, Quote: "find(**by)", Pattern: "users.{}"})
	r.Coverage = []report.BlindSpot{{Kind: "route", Project: "jobs", Note: "Bottle has no reader"}}
	return r
}

func withServices() *report.Report {
	r := withRoutes()
	r.Services = []report.Service{{Name: "jobs", Folder: "jobs", Calls: []report.ServiceCall{
		{To: "api", By: "http", Via: []string{"route:/api/lists/{}"}}, {To: "db", By: "address", Via: []string{"env:DB"}},
	}}, {Name: "api", Folder: "api"}, {Name: "db", File: "compose.yaml", Line: 3}}
	return r
}

func impactOfEmail() *report.Report {
	r := small()
	r.Target, r.Meanings = "users.email", []string{"column:users.email"}
	r.Dependents = []report.Place{{File: "jobs/cron.py", Line: 3, Depth: 1, Symbol: "nightly"}}
	r.Possible = []report.Place{{File: "notes.txt", Line: 2, Quote: "email"}}
	return r
}

func (b *browser) choose(selector string) {
	b.t.Helper()
	b.focus(selector)
	b.press("Enter")
}

func (b *browser) fill(selector, text string) {
	b.t.Helper()
	b.choose("#reset")
	b.focus(selector)
	b.press(strings.Split(text, "")...)
}

// travel runs a script that moves through the history or reloads, and waits for the page to show an address.
func (b *browser) travel(script, hash string) {
	b.t.Helper()
	b.eval("window.moved = false, addEventListener('popstate', () => window.moved = true), " + script)
	for b.eval("window.moved !== false && document.readyState") != "complete" {
	}
	b.want("location.hash", hash)
}

const shownIDs = "[...document.querySelectorAll('.node.resource')].map(node => node.dataset.id).sort()"

func checkAddress(t *testing.T, b *browser) {
	wantInOrder(t, b.text("h1")+b.text("#details"), "shop", "A ghost is", "A contract is")
	b.fill("#search", "drop")
	b.choose("[data-view=findings]")
	wantInOrder(t, b.text("#view"), "1 high, 0 medium, 0 low")
	b.loaded = false
	b.call("Page.reload", params{})
	for !b.loaded {
		b.receive()
	}
	b.want("search.value", "drop")
	b.wantCount("#view .entry", 1)
	b.travel("history.back()", "#search=drop")
	b.wantCount("[data-view=map][aria-pressed=true]", 1)
	b.travel("history.back()", "")
	b.want(shownIDs, "env:HOME_URL,table:users")
	b.travel("location.hash = 'view=none&kind=none&page=9'", "#view=none&kind=none&page=9")
	b.want(shownIDs, "env:HOME_URL,table:users")
}

func checkSearch(t *testing.T, b *browser) {
	for search, want := range map[string]string{"user.go": "table:users", "/api/lists/:id": "route:/api/lists/{}"} {
		b.fill("#search", search)
		b.want(shownIDs, want)
	}
	b.fill("#folder", "api/web/")
	b.want("folder.value", "api/web/v1")
	b.want(shownIDs, "route:/api/lists/{}")
	b.wantCount(`.folder[title="api/web/v1"]`, 1)

	b.fill("#search", "users.email")
	b.choose(".node.resource")
	wantInOrder(t, b.text("#details"), "Not followed", "jobs/login.py:8", "shadowscan impact column:users.email")
	b.choose("#view .note .link")
	b.wantCount("#view .entry", 1)
	wantInOrder(t, b.text("#view"), "jobs/login.py:8")
}

func checkFolded(t *testing.T, b *browser) {
	b.want(shownIDs, "env:HOME_URL,env:OLD,route:/api/lists/{},table:users")
	wantInOrder(t, b.text("[data-view=map]")+b.text("#view"), "4", "3 more are")
	b.fill("#kind", "t")
	b.want(shownIDs, "table:users")
	b.fill("#risk", "h")
	b.want(shownIDs, "column:users.email,env:OLD,table:users")
	b.wantCount(".node .badge.high", 3)
	b.fill("#search", "carts")
	wantInOrder(t, b.text(".node.resource"), "carts", "dropped")
}

func checkNarrow(_ *testing.T, b *browser) {
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 390, "height": 400, "deviceScaleFactor": 1, "mobile": true})
	defer b.call("Emulation.clearDeviceMetricsOverride", params{})
	const inSight = "(box => box.top >= 0 && box.bottom <= innerHeight && box.height > 0)(%s.getBoundingClientRect())"
	b.choose(`[data-id="table:users"]`)
	b.want(fmt.Sprintf(inSight, "document.querySelector('#details h2')"), "true")
	b.want(fmt.Sprintf(inSight, "document.querySelector('.back')"), "true")
	b.choose(".back")
	b.want("document.activeElement.dataset.id", "table:users")
	b.want(fmt.Sprintf(inSight, "document.activeElement"), "true")
}

// checkHoldsTheText looks on the page for the headline and for each place and note of the whole text.
func checkHoldsTheText(t *testing.T, b *browser, r *report.Report) {
	text := render(t, r, report.Options{All: true, Rules: testRules})
	page := b.text("header") + b.text("#details")
	for _, selector := range []string{".node.resource", `[data-id="table:users"]`, "[data-view=findings]", "[data-view=gaps]"} {
		b.choose(selector)
		page += b.text("main")
	}
	headline, _, _ := strings.Cut(text, "\n")
	wanted := append(regexp.MustCompile(`[\w/]+\.\w+:\d+`).FindAllString(text, -1), headline, "larger than 20 MB")
	for _, spot := range r.Coverage {
		wanted = append(wanted, spot.Note)
	}
	for _, part := range wanted {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %q", part)
		}
	}
}
