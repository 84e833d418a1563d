package scanner_test

import (
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// sample has a file of each language and format, with a name to find after a character that is not ASCII.
var sample = map[string]string{
	"a.py":         "import os\n\ndef f(db):\n    db.execute(\"\"\"SELECT 'é', email\n        FROM users\"\"\", os.getenv(\"A_PY\"))\n",
	"a.go":         "package a\n\nimport \"os\"\n\nfunc f() string {\n    return \"é\" + os.Getenv(\"A_GO\")\n}\n",
	"a.ts":         "export const f = () =>\n    ['é', process.env.A_TS];\n",
	"a.java":       "class A {\n    String f() { return \"é\" + System.getenv(\"A_JAVA\"); }\n}\n",
	"a.kt":         "fun f() =\n    \"é\" + System.getenv(\"A_KT\")\n",
	"a.cs":         "class A {\n    string F() => \"é\" + Environment.GetEnvironmentVariable(\"A_CS\");\n}\n",
	"a.rb":         "def f\n    run(<<~SQL, 'é', ENV['A_RB'])\n        SELECT id FROM orders\n    SQL\nend\n",
	"a.php":        "<?php\nfunction f() {\n    return 'é' . getenv('A_PHP');\n}\n",
	"a.rs":         "fn f() {\n    g(\"é\", std::env::var(\"A_RS\"));\n}\n",
	"a.sh":         "if true; then\n    echo \"é\" \\\n    \"$A_SH\"\nfi\n",
	"a.sql":        "-- é\nCREATE TABLE users (\n    email text\n);\n",
	"a.html":       "<p>é\n    <a href=\"/users/{{ id }}\">a</a>\n",
	"a.env":        "# é\nexport A_ENV = \"é\"\nB_ENV=${A_ENV}\n",
	"config.json":  "// é\n{\"é\": 1, \"a\": {\n    \"json\": 2,\n},}\n",
	"config.yaml":  "x: &x {é: 1, k: 2}\ny:\n  <<: *x\n---\nz: |\n  é ${A_YAML}\n",
	"config.toml":  "[a]\n    x = {y = \"é\", toml = 1}\n",
	"a.dockerfile": "FROM a\nENV B=é \\\n    A_DOCKER=1\n",
}

func writeTree(t *testing.T, root string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func scanTree(t *testing.T, files map[string]string) *report.Report {
	t.Helper()
	found, err := scanner.Scan(t.Context(), scanner.Options{Root: writeTree(t, t.TempDir(), files), NoCache: true, Similarity: new(false)})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func places(r *report.Report, withColumns bool) []string {
	var all []string
	for _, site := range r.Sites {
		if !withColumns {
			site.Column = 0
		}
		all = append(all, fmt.Sprint(strings.ToLower(filepath.Ext(site.File)), site.Line, site.Column, site.Resource, site.Access))
	}
	slices.Sort(all)
	return all
}

func asUTF16(order binary.AppendByteOrder) func(string) string {
	return func(text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	plain := scanTree(t, sample)
	for name := range sample {
		if !slices.ContainsFunc(plain.Sites, func(s report.Site) bool { return s.File == name }) {
			t.Errorf("%s has no site", name)
		}
	}
	same := strings.Clone
	for how, save := range map[string]struct{ name, text func(string) string }{
		"CRLF":             {same, strings.NewReplacer("\n", "\r\n").Replace},
		"BOM":              {same, func(text string) string { return "\uFEFF" + text }},
		"UTF-16 LE":        {same, asUTF16(binary.LittleEndian)},
		"UTF-16 BE":        {same, asUTF16(binary.BigEndian)},
		"Latin-1":          {same, strings.NewReplacer("é", "\xe9").Replace},
		"tabs":             {same, strings.NewReplacer("    ", "\t").Replace},
		"no final newline": {same, strings.TrimSpace},
		"upper-case names": {strings.ToUpper, same},
		"non-ASCII paths":  {func(name string) string { return "ü 名/" + name }, same},
	} {
		saved := map[string]string{}
		for name, text := range sample {
			saved[save.name(name)] = save.text(text)
		}
		if got, want := places(scanTree(t, saved), how != "tabs"), places(plain, how != "tabs"); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %v\nwant %v", how, got, want)
		}
	}
}

// series joins a line for each number from 1, with that number and the one before it filled in.
func series(count int, format string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, format, i, i-1)
	}
	return text.String()
}

func beyondLimits() map[string]string {
	nested := func(open, inner, closer string) string {
		return strings.Repeat(open, 100_000) + inner + strings.Repeat(closer, 100_000)
	}
	files := map[string]string{
		"heredoc.rb":   "x = <<" + strings.Repeat("A", 300) + "\n",
		"template.kt":  "val x = " + strings.Repeat("\"${\n", 1100) + "1" + strings.Repeat("}\"\n", 1100),
		"comment.js":   strings.Repeat("/* \n", 10_000),
		"deep.sql":     "SELECT a FROM t WHERE a IN " + nested("(", "1", ")"),
		"deep.json":    nested("[", "", "]"),
		"lines.json":   nested("[\n", "", "]\n"),
		"deep.xml":     nested("<a>", "", "</a>"),
		"deep.yaml":    nested("[", "", "]"),
		"line.js":      strings.Repeat("f(1);", 2<<20),
		"line.sql":     strings.Repeat("SELECT 1;", 1<<20),
		"aliases.yaml": "a0: &a0 [x]\n" + series(40, "a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n"),
		"entities.xml": "<!DOCTYPE a [<!ENTITY a0 \"x\">" + series(40, "<!ENTITY a%[1]d \"&a%[2]d;&a%[2]d;\">\n") + "]><a>&a40;</a>",
		"doubling.py":  "import os\nA0 = 'x'\n" + series(60, "A%[1]d = A%[2]d + A%[2]d\n") + "os.getenv(A60)\n",
		"cycle.go":     "package a\nimport \"os\"\nconst A = B + \"a\"\nconst B = A + \"b\"\nvar c = os.Getenv(A)\n",
	}
	for extension, start := range map[string]string{
		"py": "x = ", "js": "x = ", "go": "package a\nvar x = ", "rb": "x = ", "php": "<?php $x = ", "kt": "val x = ",
		"rs": "const X: i32 = ", "java": "class A { int x = ", "cs": "var x = ", "sh": "",
	} {
		files["deep."+extension] = start + nested("(\n", "1", ")\n") + ";\n"
	}
	return files
}

func TestFileBeyondALimitCostsOnlyItself(t *testing.T) {
	files := beyondLimits()
	hostile := slices.Sorted(maps.Keys(files))
	files["sound.py"] = "import os\nos.getenv('SOUND')\n"
	found := scanTree(t, files)
	for _, name := range hostile {
		i := slices.IndexFunc(found.Skipped, func(s report.Skipped) bool { return s.File == name })
		if i < 0 {
			t.Errorf("%s is not listed as skipped", name)
		} else if reason := found.Skipped[i].Reason; strings.Contains(reason, "runtime error") {
			t.Errorf("%s: %s", name, reason)
		}
	}
	if !slices.ContainsFunc(found.Sites, func(s report.Site) bool { return s.Resource == "env:SOUND" }) {
		t.Error("the sound file was lost")
	}
}

func TestCyclesEnd(t *testing.T) {
	found := scanTree(t, map[string]string{
		"a.js": "import express from 'express';\nimport { b } from './b';\nexport * from './b';\nexport const a = express.Router();\n" +
			"a.use('/b', b);\na.get('/x', () => process.env.SOUND);\n",
		"b.js": "import express from 'express';\nimport { a } from './a';\nexport * from './a';\nexport const b = express.Router();\nb.use('/a', a);\n",
		"a.py": "from b import *\nclass A(B): pass\n", "b.py": "from a import *\nclass B(A): pass\n",
		"a.sh": ". ./b.sh\n", "b.sh": ". ./a.sh\n",
	})
	if !slices.ContainsFunc(found.Sites, func(s report.Site) bool { return s.Resource == "env:SOUND" }) {
		t.Error("the files of the cycle were lost")
	}
}

// Each helper hands its path on in several ways, so the ways from the first to the library's call are beyond counting.
func TestPathHelpersDoNotMultiply(t *testing.T) {
	var code strings.Builder
	code.WriteString("def step0(path, other):\n")
	for way := range 20 {
		fmt.Fprintf(&code, "    open(path.removeprefix(other[%d]) or path)\n", way)
	}
	for level := 1; level <= 4; level++ {
		fmt.Fprintf(&code, "def step%d(path, other):\n", level)
		for way := range 30 {
			fmt.Fprintf(&code, "    step%d(path.removeprefix(other[%d]), other + other[%[2]d])\n", level-1, way)
		}
	}
	code.WriteString("step0('/etc/kiln.conf', '')\n")
	r := scanTree(t, map[string]string{"paths.py": code.String()})
	if len(r.Skipped) > 0 || len(r.Sites) != 1 || r.Sites[0].Resource != "file:/etc/kiln.conf" {
		t.Errorf("skipped %v, sites %v; want only the one path", r.Skipped, r.Sites)
	}
}
