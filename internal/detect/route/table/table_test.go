package table

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

var served = New([]Handler{
	{Method: "GET", Pattern: "/api/hens/{}"},
	{Method: "GET", Pattern: "/api/hens/broody"},
	{Method: "POST", Pattern: "/api/hens/import"},
	{Method: "POST", Pattern: "/api/hens/{}/eggs"},
	{Method: "GET", Pattern: "/api/eggs"},
	{Method: "GET", Pattern: "/files/{*}"},
	{Method: "GET", Pattern: "/files/{}.png"},
	{Method: "GET", Pattern: "/{}/{}/stars"},
	{Method: "GET", Pattern: "/Shop/Items", Traits: AnyCase},
	{Method: "GET", Pattern: "/stories/top", Traits: Suffix},
	{Method: "*", Pattern: "/static", Traits: Subtree},
	{Method: "*", Pattern: "/api/admin", Traits: Subtree | Implied},
	{Method: "GET", Pattern: "/logo.png", Traits: Implied},
	{Method: "GET", Pattern: "/coops/{}", Traits: Floating},
})

func TestMatch(t *testing.T) {
	for call, want := range map[string]string{
		"GET /api/hens/42":        "/api/hens/{}",
		"GET /api/hens/{}":        "/api/hens/{}",
		"GET /api/hens/broody":    "/api/hens/broody",
		"GET /api/hens/import":    "/api/hens/{}",
		"* /api/hens/import":      "/api/hens/import",
		"GET /api/hens/7/eggs":    "/api/hens/{}/eggs",
		"GET /api/eggs{}":         "/api/eggs",
		"GET /files/a/b.txt":      "/files/{}",
		"GET /files/a.png":        "/files/{}.png",
		"GET /ann/tool/stars":     "/{}/{}/stars",
		"GET /shop/items":         "/Shop/Items",
		"GET /stories/top.json":   "/stories/top",
		"GET /static/a/b.css":     "/static",
		"GET /api/{}/broody":      "served",
		"GET /api/{}":             "served",
		"GET /api/admin/users":    "served",
		"GET /logo.png":           "served",
		"GET /api/farm/coops/1":   "served",
		"GET /api/hens/{}/egg":    "unknown",
		"GET /api/Eggs":           "unknown",
		"GET /api/eggs.json":      "unknown",
		"GET /api/tool/stars":     "unknown",
		"GET /telemetry/v2/beat":  "elsewhere",
		"GET /logo.png/something": "elsewhere",
		"GET /":                   "elsewhere",
	} {
		method, path, _ := strings.Cut(call, " ")
		got := "elsewhere"
		switch match := served.Match(method, path); {
		case match.Handler != nil:
			got = match.Handler.Path()
		case match.Served:
			got = "served"
		case match.Unknown:
			got = "unknown"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for path, want := range map[string]string{
		"/api/hens/42/egg":    "/api/hens/{}/eggs",
		"/api/hen/42":         "/api/hens/{}",
		"/api/hen/ann/eggs":   "/api/hens/{}/eggs",
		"/api/Eggs":           "/api/eggs",
		"/api/broody":         "/api/hens/broody",
		"/api/pens/clean-all": "",
		"/api/fox":            "",
		"/other/eggs":         "",
	} {
		if got := served.Nearest(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestTheFirstOfEqualHandlersMatches(t *testing.T) {
	first, second := fact.Place{File: &fact.File{Path: "a/main.go"}}, fact.Place{File: &fact.File{Path: "b/main.go"}}
	services := New([]Handler{
		{Method: "GET", Pattern: "/api/health", At: first},
		{Method: "GET", Pattern: "/api/health", At: second},
		{Method: "POST", Pattern: "/api/health", At: second},
	})
	for method, want := range map[string]fact.Place{"GET": first, "POST": second} {
		if got := services.Match(method, "/api/health").Handler; got == nil || got.At != want {
			t.Errorf("%s matches %+v, want the handler in %s", method, got, want.File.Path)
		}
	}
}
