package python

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var python = langtest.Reader{Path: "a.py", Read: Read}

var rows = []langtest.Row{
	{Source: `import a.b, c.d as e`,
		Want: `(import a a) (import a.b) (import e c.d)`},
	{Source: "from ..m import x as y, z\nfrom . import *",
		Want: `(import y ..m x) (import z ..m z) (import * .)`},
	{Source: "\"\"\"doc\"\"\"\nx = \"a\" \"b\" + f\"{y!r}{{c\" + z",
		Want: `(var x (text+plus (text "a" "b") (text y "{" "c") z))`},
	{Source: `q = r"a\n" % (a, b)`,
		Want: `(var q (operation % "a\\n" (list a b)))`},
	{Source: "@app.get(\"/x\", tags=[1])\nasync def f(a: int = 1, *b, c, **d) -> User | None:\n    return await g(a)",
		Want: `(func f annotation:(call (member get app) "/x" (pair "tags" (list 1))) (param a declared:(type ` +
			`int) 1) (param+rest b) (param c) (param+keys d) declared:(type User) (return (call g a)))`},
	{Source: "class A(db.Model, Base[T], table=True):\n    id: Mapped[Optional[int]] = col()\n    n: " +
		"Annotated[str, Field(alias=\"N\")]\n    def __init__(me, x):\n        super().__init__()\n        " +
		"me.x = x\n    @staticmethod\n    def s(self): return self",
		Want: `(class A base:(type db.Model) base:(type Base typearg:(type T)) base:(pair "table" true) (var ` +
			`id declared:(type Mapped typearg:(type int)) (call col)) (var n annotation:(call Field (pair ` +
			`"alias" "N")) declared:(type str)) (func+new __init__ (param x) (call (member __init__ (self ` +
			`super))) (assign (member x (self me)) x)) (func+static s annotation:(call staticmethod) (param ` +
			`self) (return self)))`},
	{Source: "a, b = 1, 2\nc, (d, e) = f()\ng = h = 3",
		Want: `(var a 1) (var b 2) (var+synthetic #1 (call f)) (var c (index #1 0)) (var+synthetic #2 (index ` +
			`#1 1)) (var d (index #2 0)) (var e (index #2 1)) (var+synthetic #3 3) (var g #3) (var h #3)`},
	{Source: "def f():\n    global n\n    n = 1\n    n += \"x\"\n    m[\"k\"] = 2",
		Want: `(func f (assign n 1) (assign+append+plus n "x") (assign (index m "k") 2))`},
	{Source: "if a:\n    b()\nelif c:\n    d()\nelse:\n    e()",
		Want: `(block test:a (call b)) (block+else test:c (call d)) (block+else (call e))`},
	{Source: "for x in xs:\n    f(x)\nwhile y:\n    g()",
		Want: `(block+loop (var x (element xs)) (call f x)) (block+loop test:y (call g))`},
	{Source: "try:\n    a()\nexcept E as e:\n    b()\nfinally:\n    c()",
		Want: `(block (call a)) (block+catch test:E (var e) (call b)) (call c)`},
	{Source: "with open(\"p\") as f, g():\n    h(f)",
		Want: `(var f (call open "p")) (call g) (call h f)`},
	{Source: `x = a if c else b or d or "e"`,
		Want: `(var x (choice test:c a (choice+fallback b d "e")))`},
	{Source: `[f(x) for x in xs if x]`,
		Want: `(list+loop (var x (element xs)) test:x (call f x))`},
	{Source: `{"a": 1, **b}[k:]`,
		Want: `(index (map (pair "a" 1) (spread+keys b)) (operation : k))`},
	{Source: "f(*a, k=lambda x: x.y)\n[*g(x)]",
		Want: `(call f (spread a) (pair "k" (func (param x) (return (member y x))))) (list (spread (call g x)))`},
	{Source: "match a:\n    case \"x\" | B.C:\n        f()",
		Want: `a (block+case test:(operation | "x" (member C B)) (call f))`},
	{Source: `if "k" not in (n := d): pass`,
		Want: `(block test:(operation not in "k" (var n d)))`},
}

func TestTree(t *testing.T) { python.Table(t, rows) }

func TestPositions(t *testing.T) {
	python.Positions(t, "é = f'one\\ttwo {hole} three' 'four'\nx.five(six=1)", "one", "two", "hole", "three",
		"four", "five", "six")
}

func TestDocstringIsComment(t *testing.T) {
	source := "def f():\n    'SELECT 1'\n    return 'x'"
	file := python.File(t, source)
	if !file.InComment(strings.Index(source, "SELECT")) || file.InComment(strings.Index(source, "x")) {
		t.Errorf("comments are %v", file.Comments)
	}
}

func TestSyntaxError(t *testing.T) {
	python.Positions(t, "first('one')\ndef broken(:\n    pass\nlast('two')\n", "one", "two")
}

func FuzzRead(f *testing.F) { python.Fuzz(f, rows) }
