package csharp

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var language = langtest.Reader{Path: "A.cs", Read: Read}

var rows = []langtest.Row{
	{Source: `global using A.B; using X = A.C; namespace N;`,
		Want: `(import+exported * A.B) (import X A C)`},
	{Source: `[TableAttribute("t", Schema = "s")] class A(Db db) : B<C>(db) { const string X = @"a""b"; public ` +
		`int P { get; set; } = 1; string Q => X; }`,
		Want: `(class A annotation:(call Table "t" (pair "Schema" "s")) base:(type B typearg:(type C)) ` +
			`(func+new+synthetic A (param+synthetic db) (assign+synthetic (member+synthetic db ` +
			`(self+synthetic)) db)) (var+synthetic db declared:(type Db)) (call (self super) db) ` +
			`(var+static+const X declared:(type string) (text "a" "\"" "b")) (var+public+property+settable P ` +
			`declared:(type int) 1) (var+property Q declared:(type string) X))`},
	{Source: `record R([property: J("a")] int X);`,
		Want: `(class R (func+new+synthetic R (param+synthetic X) (assign+synthetic (member+synthetic X ` +
			`(self+synthetic)) X)) (var+public+property+settable X annotation:(call J "a") declared:(type int)))`},
	{Source: `static class A { static void M(this App app, params string[] rest) => app.Use<T>(a: 1); }`,
		Want: `(class A (func+static M (param+static app declared:(type App)) (param+rest rest declared:(type ` +
			`[] typearg:(type string))) (return (call (member Use app) typearg:(type T) (pair "a" 1)))))`},
	{Source: `class A { B b = new() { X = 1 }; List<int> l = []; }`,
		Want: `(class A (var b declared:(type B) (call+new B (pair "X" 1))) (var l declared:(type List ` +
			`typearg:(type int)) (list)))`},
	{Source: `f(["a"], x?["k"], y!.Z ?? "d", new { A = 1, x.B }, nameof(x.Y), typeof(T), this);`,
		Want: `(call f (list "a") (index x "k") (choice+fallback (member Z y) "d") (map (pair "A" 1) (pair "B" ` +
			`(member B x))) "Y" T (self))`},
	{Source: `var m = new Dictionary<string, int> { ["a"] = 1, { "b", 2 } };`,
		Want: `(var m (map (pair "a" 1) (pair "b" 2)))`},
	{Source: `f($"a{{ {b:x} {c}" + d);`,
		Want: `(call f (text+plus (text "a" "{" " " b " " c) d))`},
	{Source: "f($$\"\"\"\n    a {b} {{c}}\n      d\n    \"\"\");",
		Want: `(call f (text "a {b} " c "\n" "  d"))`},
	{Source: `foreach (var (k, v) in m) if (k) f(); else g();`,
		Want: `(block+loop (var+synthetic #1 (element m)) (var k (index #1 0)) (var v (index #1 1)) (block ` +
			`test:k (call f)) (block+else (call g)))`},
	{Source: `var q = from a in db.A where a.X > 1 select a.Y;`,
		Want: `(var q (list+loop (var a (element (member A db))) (operation > (member X a) 1) (member Y a)))`},
	{Source: `var x = a switch { 1 => "a", _ => await f() };`,
		Want: `(var x (choice test:a test:1 "a" (call f)))`},
	{Source: "#if A\nf();\n#else\ng();\n#endif\n",
		Want: `(call f) (call g)`},
}

func TestRead(t *testing.T) { language.Table(t, rows) }

func TestPositions(t *testing.T) {
	language.Positions(t, "var q = $@\"SELECT \"\"first\"\" {third.fourth} second\" + \"\\n fifth\";",
		"first", "second", "third", "fourth", "fifth")
}

func FuzzRead(f *testing.F) { language.Fuzz(f, rows) }
