package kotlin

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var language = langtest.Reader{Path: "A.kt", Read: Read}

var rows = []langtest.Row{
	{Source: "package a.b\nimport a.b.C as D\nimport a.*\n",
		Want: `(import D a.b C) (import * a)`},
	{Source: "@Table(\"t\")\nclass A\n",
		Want: `(class A annotation:(call Table "t"))`},
	{Source: "data class A(@field:Id val id: Long = 1) : B(\"t\"), C by c {\n  companion object { const val X " +
		"= \"x\" }\n}\n",
		Want: `(class A base:(type B) base:(type C) (func+new+synthetic A (param+synthetic id) ` +
			`(assign+synthetic (member+synthetic id (self+synthetic)) id)) (var+const id annotation:(call Id) ` +
			`declared:(type Long) 1) (call (self super) "t") (var+static+const X "x"))`},
	{Source: "object O {\n  val a by lazy { f() }\n  val b: Int get() = 1\n}\n",
		Want: `(class+static O (var+const+transient a (call f)) (var+const+transient b declared:(type Int) 1))`},
	{Source: "fun Route.f(@P(\"a\") a: Int = 2) = if (a) \"b\" else null\n",
		Want: `(func f owner:(type Route) (param a annotation:(call P "a") declared:(type Int) 2) (block ` +
			`test:a (return "b")) (block+else (return (null))))`},
	{Source: "val s = \"a\\n$b ${c.d(\"e\")} \\$f $1\"\n",
		Want: `(var+const s (text "a" "\n" b " " (call (member d c) "e") " " "$" "f $1"))`},
	{Source: "val s = \"\"\"\n  |a \"\\ ${'$'}\n  |b\"\"\".trimMargin()\n",
		Want: `(var+const s (call (member trimMargin (text "\n" "a \"\\ " "$" "\n" "b"))))`},
	{Source: "val s = $$\"$a $$b\"\n",
		Want: `(var+const s (text "$a " b))`},
	{Source: "val x = T.where { T.a eq it }.b<C>(n = 1) { (k, v) -> k }\n",
		Want: `(var+const x (call (member b (call (member where T) (func (param it) (return (call (member eq ` +
			`(member a T)) it))))) typearg:(type C) (pair "n" 1) (func (param #p44) (var+synthetic #1 #p44) ` +
			`(var k (index #1 0)) (var v (index #1 1)) (return k))))`},
	{Source: "val x = mapOf(\"a\" to B::class.java)[\"a\"]!! ?: listOf(c as D)\n",
		Want: `(var+const x (choice+fallback (index (map (pair "a" B)) "a") (list (cast c declared:(type D)))))`},
	{Source: "fun f() {\n  for (x in xs) a[x] += \"b\" + x\n  when (y) { \"a\" -> return\"z\"\n else -> g() }\n}\n",
		Want: `(func f (block+loop (var x (element xs)) (assign+append+plus (index a x) (text+plus "b" x))) y ` +
			`(block+case test:"a" (return "z")) (block+case (call g)))`},
	{Source: "val c = '\"' // \"\nval d = \"\"\n",
		Want: `(var+const c "\"") (var+const d "")`},
}

func TestRead(t *testing.T) { language.Table(t, rows) }

func TestPositions(t *testing.T) {
	language.Positions(t, "val q = \"\"\"SELECT first\n ${third.fourth} second\"\"\" + \"\\n$x fifth\"\n",
		"first", "second", "third", "fourth", "fifth")
}

// Either input aborts the process if the grammar's scanner sees its quotes.
func TestManyOpenStrings(t *testing.T) {
	for _, source := range []string{
		"val x = " + strings.Repeat(`"${`, 1100) + "a" + strings.Repeat(`}"`, 1100),
		"val x = " + strings.Repeat(`"${`, 100_000),
	} {
		if err := Read(&fact.File{Source: source}); err == nil {
			t.Error("the nesting was not reported")
		}
	}
}

func FuzzRead(f *testing.F) { language.Fuzz(f, rows) }
