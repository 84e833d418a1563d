package route_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

func TestCatalogueSyntaxes(t *testing.T) {
	for _, folder := range catalog.Folders {
		libraries, err := catalog.Folder(folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range libraries {
			for _, route := range routesOf(l) {
				syntax := route.Syntax
				if route.Router != nil {
					syntax = route.Router.Syntax
				}
				if err := pattern.Syntax(syntax).Check(); syntax != "" && err != nil {
					t.Errorf("%s: %v", l.File, err)
				}
			}
		}
	}
}

func routesOf(l *catalog.Library) []catalog.Route {
	var routes []catalog.Route
	if router := l.Router(); router != nil {
		routes = slices.Clone(router.Methods)
	}
	for _, row := range l.Rows {
		if row.Route != nil {
			routes = append(routes, *row.Route)
		}
	}
	return routes
}

// TestEndlessMounts checks that mounts which multiply or recur still end, and leave the plain route beside them.
func TestEndlessMounts(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("const express = require('express')\nconst r0 = express()\nr0.get('/plain', f)\n")
	for i := range 60 {
		fmt.Fprintf(&doubling, "const r%d = express.Router()\nr%[1]d.get('/x', f)\n", i+1)
		fmt.Fprintf(&doubling, "r%[2]d.use('/a', r%[1]d)\nr%[2]d.use('/b', r%[1]d)\n", i+1, i)
	}
	for name, source := range map[string]string{
		"doubling.js": doubling.String(),
		"chain.js":    "require('express')()" + strings.Repeat(".use(m)\n", 800) + ".get('/plain', f)",
		"recursion.go": "package p\nimport \"github.com/gin-gonic/gin\"\n" +
			"func a(g *gin.RouterGroup) { g.GET(\"/x\"); a(g.Group(\"/a\")); b(g.Group(\"/a\")) }\n" +
			"func b(g *gin.RouterGroup) { a(g.Group(\"/b\")); a(g.Group(\"/c\")) }\n" +
			"func main() { r := gin.New(); r.GET(\"/plain\"); a(r.Group(\"/\")) }",
		"config/routes.rb": "Rails.application.routes.draw do\nget 'plain'\n" +
			"concern(:c) { resources :a, :b, concerns: :c }\nconcerns :c\nend",
	} {
		result := scan(t, fstest.MapFS{name: {Data: []byte(source)}})
		if result.Found.Routes.Match("GET", "/plain").Handler == nil || len(result.Report.Skipped) > 0 {
			t.Errorf("%s: /plain is not served; skipped %v", name, result.Report.Skipped)
		}
	}
}

func scan(t *testing.T, tree fstest.MapFS) *engine.Result {
	t.Helper()
	entries, _, err := walk.List(tree, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := engine.Run(t.Context(), engine.Input{Tree: tree, Entries: entries})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
