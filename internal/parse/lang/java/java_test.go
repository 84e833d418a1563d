package java

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var language = langtest.Reader{Path: "A.java", Read: Read}

var rows = []langtest.Row{
	{Source: `package a.b; import a.b.C; import static a.B.*;`,
		Want: `(import C a.b C) (import * a.B)`},
	{Source: `@Table(name = "t") abstract class A extends B<C> implements I { @Id static final String X = "a" ` +
		`+ b + 1, Y; }`,
		Want: `(class+abstract A annotation:(call Table (pair "name" "t")) base:(type B typearg:(type C)) ` +
			`base:(type I) (var+static+const X annotation:(call Id) declared:(type String) (text+plus "a" b ` +
			`1)) (var+static+const Y annotation:(call Id) declared:(type String)))`},
	{Source: `record R(@J("a") int x) {}`,
		Want: `(class R (func+new+synthetic R (param+synthetic x) (assign+synthetic (member+synthetic x ` +
			`(self+synthetic)) x)) (var+const x annotation:(call J "a") declared:(type int)))`},
	{Source: `enum E { A("a"), B }`,
		Want: `(class+enum E (var+static+const A (call+new E "a")) (var+static+const B))`},
	{Source: `interface I { String X = "x"; @Q({"a", "b"}) List<R> f(String... a); }`,
		Want: `(class+abstract+interface I (var+static+const X declared:(type String) "x") (func f ` +
			`annotation:(call Q (list "a" "b")) (param+rest a declared:(type [] typearg:(type String))) ` +
			`declared:(type List typearg:(type R))))`},
	{Source: `class A { A(int x) { super(x); this.x += x; } }`,
		Want: `(class A (func+new A (param x declared:(type int)) (call (self super) x) (assign+append+plus ` +
			`(member x (self)) x)))`},
	{Source: `for (var x : xs) if (a) f(x); else if (b) g(); else return;`,
		Want: `(block+loop (var x (element xs)) (block test:a (call f x)) (block+else test:b (call g)) ` +
			`(block+else (return)))`},
	{Source: `try (var c = open()) { f(); } catch (E e) { g(); } finally { h(); }`,
		Want: `(var c (call open)) (block (call f)) (block+catch (var e) (call g)) (call h)`},
	{Source: `x = new a.B<C>(D.class) { void f() {} };`,
		Want: `(assign x (call+new (member B a) typearg:(type C) D (class base:(type a.B typearg:(type C)) ` +
			`(func f))))`},
	{Source: `f(x -> x.a, A::b, (T) y, a ? "b" : null, new int[] {1}, m[0]);`,
		Want: `(call f (func (param x) (return (member a x))) (member+static b A) (cast y declared:(type T)) ` +
			`(choice test:a "b" (null)) (list 1) (index m 0))`},
	{Source: `x = switch (a) { case 1 -> "a"; default -> { f(); yield "b"; } };`,
		Want: `(assign x (choice test:a test:1 "a" (choice (call f) "b")))`},
	{Source: "x = \"\"\"\n    a\\t\n      b\"\"\";",
		Want: `(assign x (text "a" "\t" "\n" "  b"))`},
	{Source: `class A { void f() { g("kept"); int = ; } }`,
		Want: `(class A (func f (call g "kept")))`},
}

func TestRead(t *testing.T) { language.Table(t, rows) }

func TestPositions(t *testing.T) {
	language.Positions(t, "class A { String q = \"\"\"\n   SELECT\\n first\n   FROM second\"\"\" + "+
		"third.fourth(\"a\\\"fifth\"); }",
		"first", "second", "third", "fourth", "fifth")
}

func FuzzRead(f *testing.F) { language.Fuzz(f, rows) }
