package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

func TestFirstScreenStartsWithTheLikeliestBug(t *testing.T) {
	t.Parallel()
	f := newDemo(t, "")
	var calls strings.Builder
	for i := range 30 {
		fmt.Fprintf(&calls, "requests.get(\"https://host%d.acme.io/v1\")\n", i)
	}
	f.write("reports/calls.py", "import os, requests\n"+calls.String()+"os.getenv(requests.name)\n")
	f.write("reports/find.py", "from flask import request\n\ndef find(db):\n"+
		"    db.execute(\"SELECT id FROM users WHERE email = '\" + request.args[\"q\"] + \"'\")\n")
	f.write("reports/wide.py", "def wide(db):\n    db.execute(\"SELECT shoe_size FROM users\")\n")
	f.write("reports/typo.py", "def typo(db):\n    db.execute(\"SELECT emial FROM users\")\n")
	f.write("reports/tests/test_old.py", "def test_old(db):\n    db.execute(\"SELECT age FROM users\")\n")
	f.write("migrations/002.sql", "ALTER TABLE users ADD age int;\nALTER TABLE users DROP age;\n")
	screen := f.run().exits(exitDone).omits("high  untracked-service").stdout
	wantInOrder(t, screen, "Broken or unknown", "reports/typo.py:2", "reports/wide.py:2", "test_old.py:2",
		"Security", "reports/find.py:4", "queue:orders.created", "Ghost dependencies",
		"untracked-service  high", "31", "host0.acme.io", "could not be followed")

	f.run("--all").prints("high  untracked-service  reports/calls.py:31")
	f.run("--fail-on", "high").exits(exitFailed).prints("high  untracked-service  reports/calls.py:31")
	f.run("--rule", "untracked-service").prints("31 findings", "reports/calls.py:31").omits("typo.py")
	f.run("--rule", "config-access", "-f", "json").prints(`"config-access"`).omits(`"raw-sql"`)
	f.run("--rule", "raw-sql", "--fail-on", "high").exits(exitFailed).prints("sql-interpolated")
	f.run("--rule", "raw-slq").exits(exitError).warns(`the nearest is "raw-sql"`)
}

func TestNoGhostIsCitedInAPastMigration(t *testing.T) {
	t.Parallel()
	f := committed(t, map[string]string{
		"migrations/001.sql": kilns,
		"migrations/002.sql": "CREATE VIEW glazes AS SELECT id, glaze_code FROM kilns;\n",
		"shop/report.py":     "def glazes(db):\n    return db.execute(\"SELECT glaze_code FROM kilns\")\n",
	})
	_, ghosts, _ := strings.Cut(f.run().stdout, "Ghost dependencies")
	if !strings.Contains(ghosts, "shop/report.py:2") || strings.Contains(ghosts, "migrations/") {
		t.Errorf("got:\n%s", ghosts)
	}
}

func TestCoverageNamesEachBlindSpot(t *testing.T) {
	t.Parallel()
	f := committed(t, map[string]string{
		"db/migrations/001.sql": kilns,
		"shop/Gemfile":          "gem \"mongoid\"\ngem \"roda\", group: :test\n",
		"shop/order.rb":         "class Order\n  include Mongoid::Document\nend\n",
		"web/package.json":      `{"name": "web", "dependencies": {"express": "5"}}`,
		"web/app.js":            "export const pages = load();\n",
		"api/go.mod":            "module api\n\nrequire github.com/go-chi/chi/v5 v5.2.0\n",
		"api/main.go": "package main\n\nimport \"github.com/go-chi/chi/v5\"\n\n" +
			"func main() { chi.NewRouter().Get(\"/kilns\", nil) }\n",
		"chat/mix.exs":    "defp deps do\n  [\n    {:phoenix, \"~> 1.7\"}\n  ]\nend\n",
		"chat/lib/web.ex": "defmodule Web do\nend\n",
	})
	var scan report.Report
	f.must(json.Unmarshal([]byte(f.run("-f", "json").stdout), &scan))
	var got []string
	for _, spot := range scan.Coverage {
		got = append(got, spot.Kind+" "+spot.Project+" "+spot.Library)
	}
	if want := []string{"table  ", "route chat Phoenix", "table shop Mongoid", "route web "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	f.run().prints("4 blind spots", "Mongoid has no reader", "no route was found").omits("Nothing to report")
	f.run("-f", "markdown").prints("Blind spots (4)")
	f.run("web").prints("Express").omits("Mongoid")
	f.run("impact", "kilns.glaze_code").prints("no code was seen to use the schema").omits("Express")

	f.write("web/app.js", "export const pages = [];\n")
	f.run("diff").exits(exitDone).prints("breaks no reference")
	f.write("shop/order.rb", "class Order\nend\n")
	f.run("diff").exits(exitDone).prints("Mongoid has no reader").omits("breaks no reference", "the schema")
	f.write("db/migrations/002.sql", "ALTER TABLE kilns DROP COLUMN glaze_code;\n")
	f.run("diff").exits(exitDone).prints("no code was seen to use the schema")
}
