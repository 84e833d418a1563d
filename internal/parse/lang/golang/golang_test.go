package golang

import (
	"errors"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var golang = langtest.Reader{Path: "a.go", Read: Read}

var rows = []langtest.Row{
	{Source: `package p; import ("net/http"; "github.com/go-chi/chi/v5"; _ "a/b"; y "gopkg.in/yaml.v3"; ` +
		`"github.com/nats-io/nats.go")`,
		Want: `(import http net/http) (import chi github.com/go-chi/chi/v5) (import a/b) (import y ` +
			`gopkg.in/yaml.v3) (import nats github.com/nats-io/nats.go)`},
	{Source: "package p; const (A = \"a\" + B + `c\\n`; D = iota; E)",
		Want: `(var+const A (text+plus "a" B "c\\n")) (var+const D iota) (var+const E iota)`},
	{Source: "package p; type U struct { gorm.Model; ID, N int `json:\"id,omitempty\" db:\"x\"`; P *[]T }",
		Want: `(class U base:(type gorm.Model) (var ID annotation:(call json "id,omitempty") annotation:(call ` +
			`db "x") declared:(type int)) (var N declared:(type int)) (var P declared:(type [] typearg:(type ` +
			`T))))`},
	{Source: `package p; type I interface { J; F(a string) error }; type S = string`,
		Want: `(class+abstract+interface I base:(type J) (func F (param a declared:(type string)) ` +
			`declared:(type error))) (class S base:(type string))`},
	{Source: `package p; func (s *S[T]) F(a string, b ...int) (n *N, err error) { return s.x, g(b...) }`,
		Want: `(func F owner:(type S typearg:(type T)) (param a declared:(type string)) (param+rest b ` +
			`declared:(type [] typearg:(type int))) declared:(type N) (var n declared:(type N)) (var err ` +
			`declared:(type error)) (return (member x (self s)) (call g (spread b))))`},
	{Source: `package p; func f() { a, err := g(); a.b += "x"; _ = h(); m["k"], c = 1, 2 }`,
		Want: `(func f (var a (call g)) (var err) (assign+append+plus (member b a) "x") (call h) (assign ` +
			`(index m "k") 1) (assign c 2))`},
	{Source: `package p; func f() { if v, ok := m[k]; ok { a() } else { b() } }`,
		Want: `(func f (block (var v (index m k)) (var ok) (block test:ok (call a)) (block+else (call b))))`},
	{Source: `package p; func f() { for k, v := range m { a(k, v) }; for _, x := range xs {} }`,
		Want: `(func f (block+loop (var+synthetic #1 m) (var k (element+keys #1)) (var v (element #1)) (call a ` +
			`k v)) (block+loop (var x (element xs))))`},
	{Source: `package p; func f() { switch a { case "x": b(); default: c() } }`,
		Want: `(func f a (block+case test:"x" (call b)) (block+case (call c)))`},
	{Source: `package p; var v = []*R{{P: "/a"}}; var m = map[string]int{K: 1}; var h = &gin.H{"a": nil}`,
		Want: `(var v (list declared:(type [] typearg:(type R)) (call+new R (pair "P" "/a")))) (var m (map ` +
			`declared:(type map typearg:(type string) typearg:(type int)) (pair K 1))) (var h ` +
			`(call+new+address (member H gin) (pair "a" (null))))`},
	{Source: `package p; var t = []struct{ m, p string }{{"GET", "/a"}}`,
		Want: `(var t (list declared:(type [] typearg:(class (var m declared:(type string)) (var p ` +
			`declared:(type string)))) (map (pair "m" "GET") (pair "p" "/a"))))`},
	{Source: `package p; var a, b, c, d = []byte(s), Decode[User](r), new(User), make([]string, 0)`,
		Want: `(var a (cast s declared:(type [] typearg:(type byte)))) (var b (call Decode typearg:(type User) ` +
			`r)) (var c (call+new User)) (var d (list declared:(type [] typearg:(type string)) test:0))`},
	{Source: `package p; func (s S) F() { go func(s int) { g(s) }(s.n) }`,
		Want: `(func F owner:(type S) (call (func (param s declared:(type int)) (call g s)) (member n (self s))))`},
}

func TestTree(t *testing.T) { golang.Table(t, rows) }

func TestPositions(t *testing.T) {
	source := "package p\r\ntype T struct{ É int `json:\"one\" db:\"two\"` }\r\nvar q = `three\r\nfour` + \"\\tfive\""
	golang.Positions(t, source, "one", "two", "three", "four", "five")
}

func TestSyntaxError(t *testing.T) {
	source := "package p\nfunc a() { first(\"one\")\nif x {\nfunc b() { last(\"two\") }\n"
	golang.Positions(t, source, "one", "two")
	file := golang.File(t, source)
	if !file.Partial || file.Package != "p" || file.Root().Nth(fact.Body, 1).Name() != "b" {
		t.Errorf("partial %v, package %q, tree %v", file.Partial, file.Package, file.Root())
	}
}

func TestDeepNesting(t *testing.T) {
	for _, levels := range []int{5_000, 150_000} {
		for _, code := range []string{
			"var x = " + strings.Repeat("f(", levels) + strings.Repeat(")", levels),
			"var x = a" + strings.Repeat(".b()", levels),
			"func f() " + strings.Repeat("{", levels) + strings.Repeat("}", levels),
		} {
			if err := Read(&fact.File{Source: "package p\n" + code}); !errors.Is(err, fact.ErrTooDeep) {
				t.Errorf("%d levels of %.16s: error is %v", levels, code, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) { golang.Fuzz(f, rows) }
