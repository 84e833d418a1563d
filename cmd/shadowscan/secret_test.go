package main

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

// hidingPlaces holds, for each file, a start and then lines in which NAME stands for a random name and VALUE for a
// random secret. Each line has a site or the word "shelf", so that some command quotes it.
var hidingPlaces = map[string][]string{
	".env": {
		"", "NAME=VALUE", `export NAME="VALUE"`, "NAME=amqp://ann:VALUE@mq.potters.io/shelf", "# NAME=VALUE",
	},
	".env.example":    {"", "NAME=VALUE # shelf"},
	"config/app.yaml": {"", "NAME: 'VALUE'", "NAME: {shelf: 'VALUE', b: ['VALUE']}", "NAME: '${NAME:VALUE}'"},
	"config/app.toml": {"", `NAME = "VALUE"`},
	"config/app.ini":  {"[kiln]", "NAME = VALUE"},
	"appsettings.json": {
		`{"NAME": "VALUE", "shelf": {"NAME": "VALUE"}}`,
	},
	"src/main/resources/application.properties": {"", "kiln.NAME=VALUE", "kiln.NAME=${NAME:VALUE}"},
	"web.config": {`<configuration><appSettings><add key="NAME" value="VALUE"/></appSettings></configuration>`},
	"Dockerfile": {"FROM debian", "ENV NAME VALUE", `ARG NAME="VALUE"`, `RUN load "$NAME" shelf 'VALUE'`},
	"compose.yaml": {
		"services:\n  kiln:\n    image: kiln\n    environment:", "      - NAME=VALUE", "      - NAME=${NAME:-VALUE}",
	},
	"k8s/pod.yaml": {
		"apiVersion: v1\nkind: Pod\nspec:\n  containers:\n    - env:", `        - {name: NAME, value: "VALUE"}`,
	},
	".github/workflows/ci.yml": {"jobs:\n  build:\n    env:", `      NAME: "VALUE"`},
	"main.tf":                  {"", `shelf = "VALUE"`},
	"kiln.conf":                {"", "shelf VALUE"},
	"README.md":                {"", "Fill the shelf with NAME=VALUE make"},
	"run.sh": {
		"#!/bin/sh", "export NAME='VALUE'", `echo "${NAME:-VALUE}"`, "curl -u 'ann:VALUE' https://a.potters.io/shelf",
		`mysql -p'VALUE' -e "SELECT shelf FROM potters"`, `curl -H 'X-Api-Key: VALUE' https://b.potters.io/v1`,
	},
	"settings.py": {"INSTALLED_APPS = []", `NAME = "VALUE"`},
	"kiln.py": {
		"import os, requests", `NAME = os.getenv("NAME", "VALUE")`, `os.environ["NAME"] = "VALUE"`,
		`requests.get("https://c.potters.io/v1?a=VALUE")`, `requests.get("https://d.potters.io", auth=("a", "VALUE"))`,
		`requests.get("https://ann:VALUE@e.potters.io/v1")`,
	},
	"kiln.js": {"", `use(process.env.NAME || "VALUE");`, `fetch("/api/shelf?a=VALUE", {headers: {Cookie: "VALUE"}});`},
	"kiln.rb": {"", `ENV.fetch("NAME") { "VALUE" }`},
	"kiln.rs": {"", `fn f() { std::env::var("NAME").unwrap_or("VALUE".into()); }`},
	"kiln.go": {"package kiln", "type NAME struct { A string `env:\"NAME\" envDefault:\"VALUE\"` }"},
	"kiln.php": {
		"<?php", `$a = getenv('NAME') ?: 'VALUE';`, `$shelf = new PDO(getenv('NAME'), 'ann', 'VALUE');`,
	},
	"Kiln.java": {"", `class NAME { String a = System.getenv().getOrDefault("NAME", "VALUE"); }`},
	"Kiln.cs":   {"", `var NAME = Environment.GetEnvironmentVariable("NAME") ?? "VALUE";`},
	"kiln.exs":  {"", `System.get_env("NAME", "VALUE")`},
}

// hideSecrets writes each hiding place a few times, and returns the secrets. Many are too short or plain to recognise.
func hideSecrets(f folder, dice *rand.Rand) (secrets []string) {
	const lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	alphabets := []string{lower, upper + "234567", digits + "abcdef", lower + upper + digits + "+/", lower + "!*-_.~"}
	draw := func(alphabet string, length int) string {
		word := make([]byte, length)
		for i := range word {
			word[i] = alphabet[dice.IntN(len(alphabet))]
		}
		return string(word)
	}
	for _, name := range slices.Sorted(maps.Keys(hidingPlaces)) {
		lines := hidingPlaces[name]
		text := lines[0] + "\n" + strings.Repeat(strings.Join(lines[1:], "\n")+"\n", 4)
		for strings.Contains(text, "NAME") {
			text = strings.Replace(text, "NAME", draw("BCDFG", 5)+"_"+draw("HJKLP", 5), 1)
		}
		parts := strings.Split(text, "VALUE")
		for i := range len(parts) - 1 {
			secret := draw(lower, 1) + draw(alphabets[dice.IntN(len(alphabets))], 9+dice.IntN(30))
			parts[i], secrets = parts[i]+secret, append(secrets, secret)
		}
		f.write(name, strings.Join(parts, ""))
	}
	return secrets
}

func TestNoOutputHoldsASecret(t *testing.T) {
	t.Parallel()
	cache, dice := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	f := newFolder(t, map[string]string{"migrations/001.sql": "CREATE TABLE potters (id int, shelf text);\n"})
	f = f.with("SHADOWSCAN_CACHE_DIR=" + cache)
	secrets := hideSecrets(f, dice)
	f.commit()
	// The change gives every name and secret anew, so that diff quotes both sides.
	secrets = append(secrets, hideSecrets(f, dice)...)
	outputs := map[string]string{}
	run := func(args ...string) {
		done := f.run(args...)
		if done.status > exitFailed || done.stdout == "" {
			t.Errorf("%s: exit status %d\n%s", args, done.status, done.stderr)
		}
		outputs[strings.Join(args, " ")] = done.stdout + done.stderr
	}
	for _, format := range report.Formats() {
		run("--format", format, "--all", "--min-risk", "low")
	}
	run("impact", "potters.shelf", "--format", "json")
	run("search", "kiln shelf", "--format", "json")
	run("list", "env", "--format", "json")
	run("unused", "--format", "json")
	run("trace", "kiln.py", "--format", "json")
	run("rename", "potters.shelf", "rack")
	run("graph", "--format", "json")
	run("recon", "--format", "json")
	run("brief", "move the kiln to another shelf", "--format", "json")
	for name := range hidingPlaces {
		for line := range min(strings.Count(f.read(name), "\n"), 2) {
			run("explain", fmt.Sprintf("%s:%d", name, line+1))
		}
	}
	for line := range strings.FieldsSeq(".env:2 config/app.yaml:3 kiln.py:2 kiln.py:4 run.sh:4 settings.py:2") {
		run("explain", line, "--format", "json")
	}
	a := connect(f)
	outputs["MCP"] = a.call("scan", `{"limit": 1000}`) + a.call("impact", `{"target": "potters.shelf"}`)
	f.must(a.session.Close())
	f.write("migrations/002.sql", "ALTER TABLE potters DROP COLUMN shelf;\n")
	run("diff", "--format", "json")
	f.must(fs.WalkDir(os.DirFS(cache), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			outputs["the cache's "+name] = folder{t: t, path: cache}.read(name)
		}
		return err
	}))
	for name, output := range outputs {
		for _, secret := range secrets {
			const part = 8
			at := max(strings.Index(output, secret[:part]), strings.Index(output, secret[len(secret)-part:]))
			if at >= 0 {
				t.Errorf("%s holds %s: %q", name, secret, output[max(at-60, 0):at+part])
			}
		}
	}
	scan := outputs["--format json --all --min-risk low"] + outputs["impact potters.shelf --format json"]
	for name := range hidingPlaces {
		if !strings.Contains(scan, `"`+name+`"`) {
			t.Errorf("nothing quotes %s", name)
		}
	}
}

func TestGeneratedKeysAreFoundAndNotQuoted(t *testing.T) {
	t.Parallel()
	const each, base32 = 100, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	dice := rand.New(rand.NewPCG(3, 4))
	var lines, keys []string
	for i := range each {
		id, password := []byte("AKIA"), make([]byte, 24)
		for range 16 {
			id = append(id, base32[dice.IntN(len(base32))])
		}
		for j := range password {
			password[j] = byte(dice.Uint32())
		}
		keys = append(keys, string(id), base64.StdEncoding.EncodeToString(password))
		lines = append(lines, fmt.Sprintf("ID_%d=%s\nURL_%[1]d=amqp://a:%[3]s@mq.potters.io", i, id, keys[2*i+1]))
	}
	f := newFolder(t, map[string]string{".env": strings.Join(lines, "\n")})
	output := f.run("--format", "json").omits(keys...).stdout
	if found := strings.Count(output, `"rule": "hardcoded-secret"`); found < len(keys)*98/100 {
		t.Errorf("%d of %d keys are found", found, len(keys))
	}
}

const oldKey, newKey = "Wd7Kq2Zx9Rb4Tn6Vm3Hy8Lc5", "Nq7Kc5Zt9Wf3Gd6Jm4Xr8Bv2"

func TestBaselineTellsSecretsApart(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{".env": "MAIL_TOKEN=" + oldKey + "\nMAIL_PASSWORD=marm0t-clay\n"})
	f.run("--format", "baseline", "-o", "baseline.json").exits(0)
	wantParts(t, f.read("baseline.json"), `"subject":"MAIL_PASSWORD"`, `"subject":"MAIL_TOKEN `)
	for _, change := range []struct {
		text     string
		newLines []int
	}{
		{"MAIL_PASSWORD=marm0t-slip\nMAIL_TOKEN=" + oldKey, nil},
		{"SHOP_TOKEN=" + newKey + "\nMAIL_TOKEN=" + oldKey, []int{1}},
		{"MAIL_PASSWORD=marm0t-clay\nMAIL_TOKEN=" + newKey, []int{2}},
		{"SHOP_PASSWORD=marm0t-clay\nMAIL_TOKEN=" + oldKey, []int{1}},
	} {
		f.write(".env", change.text)
		var lines []int
		for _, left := range f.findings(f.run("--baseline", "baseline.json", "--format", "json").stdout) {
			if left.Rule == "hardcoded-secret" {
				lines = append(lines, left.Line)
			}
		}
		if !slices.Equal(lines, change.newLines) {
			t.Errorf("got the lines %v of:\n%s", lines, change.text)
		}
	}
}

func TestBaselinedFindingIsNewOnceItsRiskRises(t *testing.T) {
	t.Parallel()
	const code = `DATABASE = "postgres://kiln:marm0t-clay@%s/kiln"`
	f := newFolder(t, map[string]string{"db.py": fmt.Sprintf(code, "localhost")})
	f.run("--format", "baseline", "-o", "baseline.json").exits(0)
	f.run("--baseline", "baseline.json", "--fail-on", "medium").exits(0)
	f.write("db.py", fmt.Sprintf(code, "db.potters.io"))
	f.run("--baseline", "baseline.json", "--fail-on", "high").exits(1)
	f.run("--format", "baseline", "-o", "baseline.json").exits(0)
	f.write("db.py", fmt.Sprintf(code, "localhost"))
	f.run("--baseline", "baseline.json", "--fail-on", "medium").exits(0)
}

func TestOutputFollowsNoLinkOutOfTheRepository(t *testing.T) {
	t.Parallel()
	outer := newFolder(t, map[string]string{"notes.txt": "keep", "kiln/api/a.py": "", "kiln/real.json": ""})
	f := outer.below("kiln")
	f.git("init", "-q")
	for link, target := range map[string]string{
		"out.json": "../notes.txt", "reports": "..", "git.json": ".git/config", "inner.json": "real.json",
	} {
		f.must(os.Symlink(target, filepath.Join(f.path, link)))
	}
	for _, name := range []string{"out.json", "reports/notes.txt", "reports/new.json", "git.json"} {
		f.run("-o", name).exits(2).warns("leads out of the repository")
	}
	f.run("--root", "api", "-o", "out.json").exits(2)
	if outer.read("notes.txt") != "keep" {
		t.Error("the file outside was replaced")
	}
	f.run("-o", "inner.json").exits(0)
	f.run("-o", "../named.json").exits(0)
	wantParts(t, f.read("real.json")+outer.read("named.json"), `"findings"`)
}
