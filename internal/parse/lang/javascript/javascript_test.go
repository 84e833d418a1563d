package javascript

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var (
	javascript = langtest.Reader{Path: "a.js", Read: Read}
	typescript = langtest.Reader{Path: "a.ts", Read: Read}
	vue        = langtest.Reader{Path: "a.vue", Read: Read}
)

var rows = []langtest.Row{
	{Source: `import a, {b as c} from "m"; import * as n from "./n"; import "s"`,
		Want: `(import a m default) (import c m b) (import n ./n) (import s)`},
	{Source: `export {a as b} from "m"; export * from "n"`,
		Want: `(import+exported b m a) (import+exported * n)`},
	{Source: `const a = 1; export {a, a as b}; export default function f() {}`,
		Want: `(var+exported+const a 1) (var+exported+synthetic b a) (func f) (var+exported+synthetic default f)`},
	{Source: `var app = module.exports = make(); exports.b = 1; function c() {}; exports.c = c`,
		Want: `(var app (call make)) (var+exported+synthetic module.exports app) (var+exported+synthetic b 1) ` +
			`(func+exported c)`},
	{Source: `const {a, b: [c], d = "x"} = require("m")`,
		Want: `(var+synthetic #1 (call require "m")) (var+const a (member a #1)) (var+synthetic #2 (member b ` +
			`#1)) (var+const c (index #2 0)) (var+const d (choice+fallback (member d #1) "x"))`},
	{Source: "f(`a${b}\\n` + c + \"d\"); sql`x ${y}`",
		Want: `(call f (text+plus (text "a" b "\n") c "d")) (call+tagged sql (text "x " y))`},
	{Source: `const f = async ({a}, ...b) => a?.b[0] ?? import.meta.env.X`,
		Want: `(var+const f (func (param+synthetic #p17) (param+rest b) (var a (member a #p17)) (return ` +
			`(choice+fallback (index (member b a) 0) (member X (member env (member meta import)))))))`},
	{Source: `class A extends b.B { static x = 1; constructor(a) { super(a); this.a = a } get u() { return 1 } }`,
		Want: `(class A base:(type b.B) (var+static x 1) (func+new constructor (param a) (call (self super) a) ` +
			`(assign (member a (self this)) a)) (func u annotation:(call+synthetic property) (return 1)))`},
	{Source: `x = {a, "b": 1, [c]: 2, m() {}, ...d}; s += t && "u"`,
		Want: `(assign x (map (pair "a" a) (pair "b" 1) (pair c 2) (pair "m" (func m)) (spread d))) ` +
			`(assign+append+plus s (choice test:t "u" (null+synthetic)))`},
	{Source: `if (a) b(); else if (c) { d() } else e()`,
		Want: `(block test:a (call b)) (block+else test:c (call d)) (block+else (call e))`},
	{Source: `for (const k in o) f(k); for (let i = 0; i < n; i++) { g() }`,
		Want: `(block+loop (var k (element+keys o)) (call f k)) (block+loop (var i 0) test:(operation < i n) ` +
			`(operation ++ i) (call g))`},
	{Source: `try { a() } catch (e) { b() } finally { c() }`,
		Want: `(block (call a)) (block+catch (var e) (call b)) (block (call c))`},
	{Source: `switch (a) { case "x": b(); break; default: c() }`,
		Want: `a (block+case test:"x" (call b)) (block+case (call c))`},
	{Source: `<A.B href="/x" on {...p}>text<b c={d}/>{e ? f : null}</A.B>`,
		Want: `(call+markup (member B A) (pair "href" "/x") (pair "on" true) (spread p) (call+markup b (pair ` +
			`"c" d)) (choice test:e f (null)))`},
	{Source: `import {a} from "m"; export {a}`,
		Want: `(import a m a) (var+exported+synthetic a a)`},
	{Source: `new URL("/a", base)`,
		Want: `(call+new URL "/a" base)`},
}

var typedRows = []langtest.Row{
	{Source: `const r = await api.get<User[]>("/a")`,
		Want: `(var+const r (call (member get api) typearg:(type [] typearg:(type User)) "/a"))`},
	{Source: `if (!await api.get<T>("/a")) x = b || await c.d<T>(e)`,
		Want: `(block test:(operation ! (call (member get api) typearg:(type T) "/a")) (assign x ` +
			`(choice+fallback b (call (member d c) typearg:(type T) e))))`},
	{Source: `@Controller("a") export class C extends B<T> implements I { @Column() id?: number; ` +
		`constructor(private readonly s: S, @Inject(X) x) {} @Get(":id") f(@Param("id") id: string): ` +
		`Promise<T> {} }`,
		Want: `(class+exported C annotation:(call Controller "a") base:(type B typearg:(type T)) base:(type I) ` +
			`(var id annotation:(call Column) declared:(type number)) (var s declared:(type S)) (func+new ` +
			`constructor (param s declared:(type S)) (param x annotation:(call Inject X)) (assign+synthetic ` +
			`(member s (self this)) s)) (func f annotation:(call Get ":id") (param id annotation:(call Param ` +
			`"id") declared:(type string)) declared:(type Promise typearg:(type T))))`},
	{Source: `export interface U extends V { id: string | null; f(): void }`,
		Want: `(class+exported+abstract+interface U base:(type V) (var id declared:(type string)) (func f ` +
			`declared:(type void)))`},
	{Source: `type A = B & { c: "x" | "y" }; type D = E`,
		Want: `(class+abstract A base:(type B) (var c declared:(type | typearg:(type "x") typearg:(type ` +
			`"y")))) (class+abstract D base:(type E))`},
	{Source: `enum E { A = "a", B }`,
		Want: `(class+enum E (var+static+const A "a") (var+static+const B 1))`},
	{Source: `const x = y! as T; const z = ["a"] as const`,
		Want: `(var+const x (cast y declared:(type T))) (var+const z (list "a"))`},
	{Source: `namespace N { export const a = 1 }`,
		Want: `(class+namespace N (var+exported+const a 1))`},
	{Source: `import x = require("m"); export = x`,
		Want: `(import x m) (var+exported+synthetic module.exports x)`},
}

func TestTree(t *testing.T) {
	javascript.Table(t, rows)
	typescript.Table(t, typedRows)
}

func TestPositions(t *testing.T) {
	javascript.Positions(t, "const é = `one\n\\ttwo ${hole} three`; x.four({five: <a b='six'/>})", "one", "two",
		"hole", "three", "four", "five", "six")
}

func TestComponentScripts(t *testing.T) {
	source := "<!-- <script>hidden()</script> -->\n<script>one() // c</script>\n" +
		"<script setup lang=\"ts\" generic=\"T extends A<B>\">\n(get<T>('/two'))\n</script><a :href=\"three\"/>"
	vue.Positions(t, source, "one", "/two", "three")
	vue.Table(t, []langtest.Row{{Source: source, Want: `(call one) (call get typearg:(type T) "/two") ` +
		`(call+markup script) ` +
		`(call+markup script (pair "setup" "") (pair "lang" "ts") (pair "generic" "T extends A<B>")) ` +
		`(call+markup a (pair "href" three))`}})
}

func TestSyntaxError(t *testing.T) {
	javascript.Positions(t, "first('one')\nfunction broken( { ]\nlast('two')\n", "one", "two")
}

func FuzzJavaScript(f *testing.F) { javascript.Fuzz(f, rows) }
func FuzzTypeScript(f *testing.F) { typescript.Fuzz(f, typedRows) }
func FuzzVue(f *testing.F) {
	vue.Fuzz(f, []langtest.Row{{Source: "<template><a :href=\"b\">{{ c }}</a></template><script>d()</script>"}})
}
