package source_test

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// Each language records the control flow and the modifiers that analysis asks about, whatever comments stand between.
func TestLanguagesRecordTheSameFacts(t *testing.T) {
	for _, row := range []struct{ path, source, want string }{
		{"a.py", "for x in y:\n  if not a:\n    raise E\n  # else\n  elif a is not None:\n    continue\n",
			"(block test:(operation not a) (operation throw E)) " +
				"(block+else test:(operation is not a (null)) (operation continue))"},
		{"a.py", "class K(enum.Enum):\n  A = 1\n", "(class+enum K"},
		{"a.py", "f(**a, b=...)\n", `(spread+keys a) (pair "b" (operation ...))`},
		{"a.js", "for (;;) { if (!a) throw e\n// if\nelse continue }",
			"(block test:(operation ! a) (operation throw e)) (block+else (operation continue))"},
		{"a.js", "x = /^a\\/b/gi", `(regex ^a\/b)`},
		{"A.java", "class A { void f() { for (;;) { if (!a) throw e; /* if */ else continue; } } }",
			"(block test:(operation ! a) (operation throw e)) (block+else (operation continue))"},
		{"A.java", "class A { private transient int a; }", "(var+private+transient a"},
		{"A.kt", "fun f() {\n for (x in y) { if (!a) throw e /* if */ else continue }\n}\n",
			"(block test:(operation ! a) (operation throw e)) (block+else (operation continue))"},
		{"A.kt", "val x = a !in b\nval y = a != null\n",
			"(operation not in a b)) (var+const y (operation != a (null))"},
		{"A.kt", "enum class K { A }\n", "(class+enum K"},
		{"A.kt", "class K {\n val a: Int\n  // why\n  get() { return 1 }\n}\n", "(var+const+transient a"},
		{"A.cs", "for (;;) { if (!a) throw e; /* if */ else if (a is not null) continue; }",
			"(block test:(operation ! a) (operation throw e)) " +
				"(block+else test:(operation is not a (null)) (operation continue))"},
		{"A.cs", "enum K { A }\nclass B { string C = a ?? throw e; }", "(choice+fallback a (operation throw e))"},
		{"a.rb", "unless A\n  f\n# if\nelse\n  g\nend\n",
			"(block test:(operation ! A) (call f)) (block+else (call g))"},
		{"a.rb", "x = %r{a / # why\n b}x\n", "(regex a/b)"},
		{"a.rb", "def f\n  g\nrescue E\n  return h\nend\n",
			"(return+implicit (call g)) (block+catch test:E (return (call h)))"},
		{"a.php", "<?php for (;;) { if (!$a) throw $e; /* if */ else continue; }",
			"(block test:(operation ! $a) (operation throw $e)) (block+else (operation continue))"},
		{"a.php", "<?php enum K { case A; }", "(class+enum K"},
		{"a.rs", "fn f() { loop { if !a { g(&mut b); } /* if */ else { continue; } } }",
			"(block test:(operation ! a) (call g b)) (block+else (operation continue))"},
		{"a.rs", "enum K { A }", "(class+enum K"},
		{"a.go", "package a\nfunc f() { for { if !a { g() } /* if */ else { continue } } }",
			"(block test:(operation ! a) (call g)) (block+else (operation continue))"},
		{"a.go", "package a\ntype K string\ntype L string\nconst A K = \"a\"",
			"(class+enum K base:(type string)) (class L"},
		{"a.php", "<?php ['k' /* key */ => $a] = $b;", `(index #1 "k")`},
		{"A.java", "class A { F f = B:: /* method */ c; }", "(member+static c B)"},
		{"a.sh", "if a; then b\n# if\nelse c; fi\n", "(block+else (call c))"},
	} {
		file, err := source.Read(walk.Entry{Path: row.path}, []byte(row.source))
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Root().String(); !strings.Contains(got, row.want) {
			t.Errorf("%s\n has: %s\nlacks: %s", row.source, got, row.want)
		}
	}
}

func TestNamesComeFromFactsAlone(t *testing.T) {
	const text = "<?php f($this->a /* secret */ ->b(1)->c); f($this -> a->b(1)->c); f($this->a->b(2)->c, 'Key');"
	file, err := source.Read(walk.Entry{Path: "a.php"}, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	argument := func(i int) fact.Node { return file.Root().Nth(fact.Body, i).Arg(0) }
	if got := argument(0).Dotted(); got != "self.a.b.c" {
		t.Errorf("Dotted gives %q", got)
	}
	if !argument(0).SameAs(argument(1)) || argument(0).SameAs(argument(2)) {
		t.Error("SameAs must ignore layout, and nothing else")
	}
	if root := file.Root(); root.MentionsPart("secret") || root.Mentions("key") || !root.Mentions("x", "Key") {
		t.Error("Mentions must see whole names and text, and no comment")
	}
	if !file.Root().MentionsPart("EY") {
		t.Error("MentionsPart must ignore case")
	}
}

func TestEachLanguageHasAReaderAndEndingsOfItsOwn(t *testing.T) {
	for traits := range fact.Languages() {
		endings := strings.Fields(traits.Endings)
		for _, ending := range endings {
			if other := fact.ByEnding(ending); other != traits.Language {
				t.Errorf("both %s and %s claim %s", traits.Language, other, ending)
			}
		}
		// SQL is read from its text, and has no tree.
		file, err := source.Read(walk.Entry{Path: "a" + endings[0]}, []byte("\n"))
		if err != nil || file == nil || !file.Root().OK() && traits.Language != fact.SQL {
			t.Errorf("%s has no reader (%v)", traits.Language, err)
		}
	}
}
