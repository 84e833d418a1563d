package ruby

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var frontEnd = langtest.Reader{Path: "a.rb", Read: Read}

var rows = []langtest.Row{
	{Source: "require \"pg\"\nrequire_relative \"a/b\"",
		Want: `(import pg) (import ./a/b)`},
	{Source: "module M\n  T = \"t\".freeze\nend",
		Want: `(class+namespace M (var+static+const T (call (member freeze "t"))))`},
	{Source: "class A::B < ActiveRecord::Migration[7.1]\n  private def up = run\n  class << self\n    def x; " +
		"end\n  end\nend",
		Want: `(class+namespace A (class B base:(type ActiveRecord.Migration) (func up (return+implicit (call ` +
			`run))) (func+static x)))`},
	{Source: "class A\n  attr_accessor :db\n  def initialize(db) self.db = db end\n  def c\n    @c ||= " +
		"C.new(1)\n  end\nend",
		Want: `(class A (call attr_accessor "db") (func+synthetic db (return (member+synthetic @db (self)))) ` +
			`(func+new initialize (param db) (assign (member @db (self)) db)) (func c (assign (member @c ` +
			`(self)) (call+new C 1)) (return+synthetic+implicit (member+synthetic @c (self)))))`},
	{Source: "def f(a)\n  if a then \"x\" else g; \"y\" end\nend",
		Want: `(func f (param a) (block test:a (return+implicit "x")) (block+else (call g) (return+implicit "y")))`},
	{Source: `x = a ? "b" : c || "d"`,
		Want: `(var x (choice test:(call a) "b" (choice+fallback (call c) "d")))`},
	{Source: `x = case A when 1 then f; "a" else "b" end`,
		Want: `(var x (choice test:A test:1 (choice test:(call f) "a") "b"))`},
	{Source: "run(<<~A, <<-'B')\n  one #{x}\n    two\nA\n  #{raw}\n  B\n",
		Want: `(call run (text "one " (call x) "\n" "  two\n") "  #{raw}\n")`},
	{Source: `%w[a b].each { |t| f t, if: :x }`,
		Want: `(call (member each (list "a" "b")) (func (param t) (return+implicit (call f t (pair "if" "x")))))`},
	{Source: "f { x = 1 }\nx",
		Want: `(call f (func (var x 1) (return+synthetic+implicit x))) (call x)`},
	{Source: "s = +\"a\"\ns << \"b\" << 'c\\''\ns + \"d\" + E::F",
		Want: `(var s "a") (assign+append s "b") (assign+append s (text "c" "'")) (text+plus s "d" ` +
			`(member+static F E))`},
	{Source: "a, b = f\nENV[\"X\"]\n\"%s\" % a",
		Want: `(var+synthetic #1 (call f)) (var a (index #1 0)) (var b (index #1 1)) (index ENV "X") ` +
			`(operation % "%s" a)`},
	{Source: "A.map(&:id)\nA.map { it }",
		Want: `(call (member map A) (func (param+synthetic #it) (return (call (member id #it))))) (call ` +
			`(member map A) (func (param+synthetic it) (return+implicit it)))`},
	{Source: `for a in B do f end`,
		Want: `(block+loop (var a (element B)) (call f))`},
	{Source: `permit [:a, b: []]`,
		Want: `(call permit (list "a" (map (pair "b" (list)))))`},
}

func TestTrees(t *testing.T) { frontEnd.Table(t, rows) }

func TestPositions(t *testing.T) {
	frontEnd.Positions(t, "db.exec(<<~SQL, :first)\n  SELECT\\t second\n    FROM #{third} fourth\nSQL\n%i[fifth]",
		"exec", "first", "second", "third", "fourth", "fifth")
}

func TestLimitsGiveErrors(t *testing.T) {
	for i, source := range []string{
		"x = <<~" + strings.Repeat("A", 256) + "\n",
		"x = <<'" + strings.Repeat("A", 300) + "'\n",
		"f(" + strings.Repeat("<<ABC, ", 200) + ")\n",
		strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000),
	} {
		if Read(&fact.File{Path: frontEnd.Path, Source: source}) == nil {
			t.Errorf("source %d was read", i)
		}
	}
}

func TestShiftInStringIsNoHeredoc(t *testing.T) {
	file := frontEnd.File(t, "f '<<'\n"+strings.Repeat("g 1\n", 100))
	if got := file.Root().Kid(fact.Body).String(); got != `(call f "<<")` {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) { frontEnd.Fuzz(f, rows) }
