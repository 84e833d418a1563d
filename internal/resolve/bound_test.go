package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// lines repeats a text, with <i> as its number from 1 and <h> as the number before that.
func lines(count int, format string) string {
	var out strings.Builder
	for i := 1; i <= count; i++ {
		out.WriteString(strings.NewReplacer("<i>", fmt.Sprint(i), "<h>", fmt.Sprint(i-1)).Replace(format) + "\n")
	}
	return out.String()
}

// limitsMet returns the limits that are recorded once the names that the catalogue knows of have been asked for.
func limitsMet(t *testing.T, files string) string {
	program := link(t, txtar.Parse([]byte(files)))
	for _, file := range program.Files {
		e := program.NewEvaluator()
		for _, match := range program.Matches(file) {
			if match.Row.Names == nil {
				continue
			}
			for _, v := range e.Named(match.Node, match.Row, nil) {
				e.Outward(nil, v.Param)
			}
		}
	}
	var met []string
	for _, overrun := range program.Overruns() {
		met = append(met, overrun.Limit.What)
	}
	return strings.Join(met, "; ")
}

func TestACutValueIsRecordedOnlyWhereItIsUsed(t *testing.T) {
	for limit, code := range map[string]string{
		"nested calls":               "def f0(): return 'a'\n" + lines(9, "def f<i>(): return f<h>()") + "x = f9()\n",
		"return statements":          "def f(a):\n" + lines(65, "  if a == <i>: return 'a'") + "x = f(y)\n",
		"values that one expression": "x = [\n" + lines(65, "'a<i>',") + "][y]\n",
		"assignments to a variable":  "x = 'a'\n" + lines(201, "x += 'b'"),
		"assignments to a field":     "class C:\n" + lines(49, "  def f<i>(self): self.a = 'a'") + "x = C().a\n",
		"spellings":                  "x = ''\n" + lines(6, "if y: x += 'a<i>'"),
		"pieces in a name":           "x = (''\n" + lines(257, "+ y") + "+ 'a')\n",
		"pieces in a text":           "def f(a0):\n" + lines(13, "  a<i> = a<h> + a<h>") + "  return a13\nx = f('a')\n",
	} {
		if met := limitsMet(t, "-- a.py --\n"+code+"print(x)\n"); met != "" {
			t.Errorf("a value that names nothing records %q", met)
		}
		if met := limitsMet(t, "-- a.py --\n"+code+"open(x)\n"); !strings.Contains(met, limit) {
			t.Errorf("got %q, want a limit on %s", met, limit)
		}
	}
}

func TestOtherLimitsAreRecorded(t *testing.T) {
	for limit, files := range map[string]string{
		"ancestors": "-- a.py --\nclass C0: pass\n" + lines(41, "class C<i>(C<h>): pass") + "C41().a\n",
		"spread":    "-- a.js --\nconst m0 = {a: 1}\n" + lines(9, "const m<i> = {...m<h>}") + "f(m9.a)\n",
		"overloads": "-- A.java --\nclass A {\n" + lines(257, "void f(T<i> a) { g(); }") + "void h() { f(1); } }\n",
		"implementations": "-- a.go --\npackage a\nimport \"os\"\ntype I interface{ F(name string) }\n" +
			lines(9, "type T<i> struct{}\nfunc (T<i>) F(name string) { os.Open(name) }") + "func g(i I) { " +
			"i.F(\"a\") }\n",
		"script inside a page": "-- a.html --\n<script>\n" + lines(20_000, "f(<i>);") + "</script>\n",
		"levels of brackets":   "-- a.html --\n<script>\n" + lines(50, "f(") + lines(50, ")") + "</script>\n",
		"name of a section":    "-- a.ini --\n[" + strings.Repeat("a", 201) + "]\nb = 1\n",
	} {
		if met := limitsMet(t, files); !strings.Contains(met, limit) {
			t.Errorf("got %q, want a limit on %s", met, limit)
		}
	}
}

func TestWildcardsAreFollowedToAnyDepthAndThroughCycles(t *testing.T) {
	program := link(t, txtar.Parse([]byte("-- a.py --\nfrom m12 import *\nA\nB\n-- m0.py --\nfrom m12 import "+
		"*\nA = 'a'\n"+
		lines(12, "-- m<i>.py --\nfrom m<h> import *"))))
	e, root := program.NewEvaluator(), program.Files[0].Root()
	found, absent := e.Eval(root.Nth(fact.Body, 1)), e.Eval(root.Nth(fact.Body, 2))
	if found.Text != "a" || !absent.Ambient {
		t.Errorf("A is %q, and B %q", found.Text, absent.Text)
	}
}

// Each statement spreads a choice among all the maps before it, so the ways to the first map are past counting.
func TestAMapThatIsSpreadOnManyWaysIsReadOnce(t *testing.T) {
	code := "let form = {first: 'a'};\n" + lines(7, "if (y) form = {...form, k<i>: 'b'};") + "use({...form});\n"
	program := link(t, txtar.Parse([]byte("-- a.js --\n"+code)))
	e := program.NewEvaluator()
	for call := range program.Files[0].Root().Below(fact.Call) {
		form := e.Eval(call.Arg(0))
		if entries := e.Entries(form); len(entries) != 8 {
			t.Errorf("the map has %d entries, want 8", len(entries))
		}
		if first, _ := e.Member(form, "first").Constant(); first != "a" {
			t.Errorf("its first entry is %q, want a", first)
		}
	}
}
