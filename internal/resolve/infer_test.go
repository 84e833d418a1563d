package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// spelledTypes is the smallest detector: make("a") has the type a, and each hook writes down what it was asked.
func spelledTypes() resolve.Hooks[string] {
	return resolve.Hooks[string]{
		Expression: func(x resolve.Expression[string]) []string {
			if x.Kind() == fact.Call && x.CallName() == "make" {
				return []string{x.Arg(0).Name()}
			}
			return x.Follow()
		},
		Field: func(object, name string, at fact.Node) []string {
			if at.Role() == fact.Callee {
				return nil
			}
			return []string{object + "." + name}
		},
		Element: func(collection string, _ int) []string {
			if element, ok := strings.CutSuffix(collection, "[]"); ok {
				return []string{element}
			}
			return nil
		},
		List:   func(element string) []string { return []string{element + "[]"} },
		Passed: func(passed string) []string { return []string{passed} },
		Merge:  func(a, b string) (string, bool) { return a, a == b },
	}
}

// Each call want(EXPRESSION, "types") in the archive states the types that the expression must have.
func TestTypesTravel(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/types.txtar")
	if err != nil {
		t.Fatal(err)
	}
	program, checked := link(t, archive), 0
	for _, file := range program.Files {
		inference := resolve.Infer(program.NewEvaluator(), spelledTypes())
		for call := range file.Root().Below(fact.Call) {
			if call.CallName() != "want" {
				continue
			}
			checked++
			want, _ := call.Arg(1).Constant()
			got := strings.Join(slices.Sorted(slices.Values(inference.TypesAt(nil, call.Arg(0)))), " ")
			if got != want {
				t.Errorf("%s:%d: %s is %q, want %q", file.Path, call.At().Line(), call.Arg(0).Code(), got, want)
			}
		}
	}
	if written := strings.Count(string(txtar.Format(archive)), "want("); checked != written {
		t.Errorf("checked %d values of %d", checked, written)
	}
}
