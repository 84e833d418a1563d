package shell

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var frontEnd = langtest.Reader{Path: "a.sh", Read: Read}

var rows = []langtest.Row{
	{Source: "# note\nexport A=\"x$B\" C=1; local d; E+=y",
		Want: `(var+exported A (text "x" B)) (var+exported C "1") (var d) (assign+append E "y")`},
	{Source: `P=$Q psql "$URL" -c 'a b' > out 2>&1`,
		Want: `(call psql URL "-c" "a b" (pair "P" Q) (pair ">" "out") (pair ">&" "1"))`},
	{Source: "psql <<-SQL | tee log\n\tuse $T \\$x\n\tSQL\nls",
		Want: `(call psql (pair "<<" (text "\tuse " T " " "$x\n"))) (call tee "log") (call ls)`},
	{Source: "q=$(cat <<'A'\n$raw\nA\n)\nread -r -d '' s <<B\nb\nB",
		Want: `(var q "$raw\n") (call read "-r" "-d" "" "s") (var s "b\n")`},
	{Source: `echo ${A:-d} ${B:=e} ${C:?no} ${D%x} ${E:+y}`,
		Want: `(call echo (choice+fallback A "d") (var B (choice+fallback B "e")) C (operation D "%x") (choice ` +
			`test:(choice+fallback E (null)) "y"))`},
	{Source: "n=$((a + $B)) d=`date` e=(x \"$y\")",
		Want: `(var n (cast declared:(type int) (operation B))) (var d (call date)) (var e (list "x" y))`},
	{Source: "run() { psql -c \"$2\"; }\nfunction g {\n run a\n}",
		Want: `(func run (param+synthetic 1) (param+synthetic 2) (call psql "-c" 2)) (func g (call run "a"))`},
	{Source: `if [[ $A =~ (a|b) ]]; then b; elif c; then d; else e && f; fi`,
		Want: `(block test:(call [[ A "=~" "(a|b)") (call b)) (block+else test:(call c) (call d)) (block+else ` +
			`(call e) (block (call f)))`},
	{Source: "for t in a b; do f $t; done\nwhile g; do h; done",
		Want: `(block+loop (var t (element (list "a" "b"))) (call f t)) (block+loop test:(call g) (call h))`},
	{Source: "case $1 in\n a|b) f ;;\n *) g\nesac",
		Want: `1 (block test:"a" test:"b" (call f)) (block test:"*" (call g))`},
	{Source: ". ./lib.sh\ndiff <(a) a#b",
		Want: `"./lib.sh" (import * ./lib.sh) (call diff (call a) "a#b")`},
}

func TestTrees(t *testing.T) { frontEnd.Table(t, rows) }

func TestPositions(t *testing.T) {
	frontEnd.Positions(t, "psql -c \"a \\\" first\" <<SQL\nsecond ${third:-fourth}\nSQL",
		"psql", "first", "second", "third", "fourth")
}

func TestLimitsGiveErrors(t *testing.T) {
	for i, source := range []string{
		strings.Repeat("$(", 100_000),
		strings.Repeat("${a:-", 100_000),
		strings.Repeat("f() ", 100_000),
	} {
		if Read(&fact.File{Path: frontEnd.Path, Source: source}) == nil {
			t.Errorf("source %d was read", i)
		}
	}
}

func FuzzRead(f *testing.F) { frontEnd.Fuzz(f, rows) }
