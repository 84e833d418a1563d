package rust

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var language = langtest.Reader{Path: "a.rs", Read: Read}

var rows = []langtest.Row{
	{Source: `pub use crate::a::{self, b as c, d::*}; mod x;`,
		Want: `(import+exported a crate a) (import+exported c crate.a b) (import+exported * crate.a.d)`},
	{Source: `#[cfg(test)] mod tests { #[test] fn f() {} }`,
		Want: `(class+namespace tests annotation:(call cfg test) (func f annotation:(call test)))`},
	{Source: "#[derive(A)]\n/// Doc.\n#[serde(rename = \"a\")] struct S { #[b] r#type: Option<String> }",
		Want: `(class S annotation:(call derive A) annotation:(call serde (pair "rename" "a")) (var type ` +
			`annotation:(call b) declared:(type Option typearg:(type String))))`},
	{Source: `impl T for S { const X: &str = r#"a"b"#; fn new(Json(b): Json<B>) -> Self { Self { b, c: 1 } } }`,
		Want: `(var+static+const X owner:(type S) declared:(type str) "a\"b") (func+static new owner:(type S) ` +
			`(param b declared:(type Json typearg:(type B))) declared:(type Self) (return (call+new (self) ` +
			`(pair "b" b) (pair "c" 1))))`},
	{Source: `fn f() -> u8 { let Some(x) = a::b::<T>(&y).await? else { return 0 }; if x { 1 } else { 2 } }`,
		Want: `(func f declared:(type u8) (var x (call (member+static b a) typearg:(type T) y)) (block (return ` +
			`0)) (block test:x (return 1)) (block+else (return 2)))`},
	{Source: "fn f() { let s = match g() { Ok(v) => v, Err(_) => return }; for (a, b) in s { a += \"x\\\n   y\"; } }",
		Want: `(func f (var s (choice (var+synthetic #1 (call g)) (choice (var v #1) v) test:#1 test:Err ` +
			`(block (return)))) (block+loop (var+synthetic #2 (element s)) (var a (index #2 0)) (var b (index ` +
			`#2 1)) (assign+append+plus a (text "x" "y"))))`},
	{Source: `fn f() { g(format!("{{a}} {} {b} {c:?} {0}", x, c = h())); }`,
		Want: `(func f (call g (text "{" "a" "}" " " x " " b " " (call h) " " x)))`},
	{Source: `fn f() { write!(out, "a {b}")?; g(vec![concat!("a", B)]); }`,
		Want: `(func f (call write out (text "a " b)) (call g (list (text "a" B))))`},
	{Source: `fn f() { sqlx::query_as!(R, "q", a.b()?, |x, y| x[0]).run(); }`,
		Want: `(func f (call (member run (call (member+static query_as sqlx) R "q" (call (member b a)) (func ` +
			`(param x) (param y) (return (index x 0)))))))`},
	{Source: `fn f() { g(json!({"a": [1], "b": {"c": d}})); }`,
		Want: `(func f (call g (call json (map (pair "a" (list 1)) (pair "b" (map (pair "c" d)))))))`},
	{Source: `diesel::table! { use diesel::sql_types::*; #[sql_name = "T"] s.t (id) { id -> Int4, #[sql_name = ` +
		`"type"] type_ -> Nullable<Text>, } }`,
		Want: `(class t annotation:(call sql_name "T") owner:(type s) (var id declared:(type Int4)) (var type_ ` +
			`annotation:(call sql_name "type") declared:(type Nullable)) annotation:(call (member+static table ` +
			`diesel) (operation (member+static sql_types diesel))))`},
	{Source: `lazy_static! { pub static ref U: String = env::var("U").unwrap(); }`,
		Want: `(var U (call (member unwrap (call (member+static var env) "U")))) (call lazy_static)`},
	{Source: `macro_rules! m { ($a:expr) => { f("x", $a) }; }`,
		Want: `(func m (call f "x" $a))`},
}

func TestRead(t *testing.T) { language.Table(t, rows) }

func TestPositions(t *testing.T) {
	language.Positions(t, "fn f() { g(format!(\"SELECT {{ first {third} \\\n  second\", ), "+
		"m!(a.fourth(r#\"fifth\"#))); }",
		"first", "second", "third", "fourth", "fifth")
}

func FuzzRead(f *testing.F) { language.Fuzz(f, rows) }
