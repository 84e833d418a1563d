package php

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/langtest"
)

var frontEnd = langtest.Reader{Path: "a.php", Read: Read}

var rows = []langtest.Row{
	{Source: `<?php namespace A; use B\C as D; use B\{E, F\G};`,
		Want: `(import D B C) (import E B E) (import G B.F G)`},
	{Source: `<?php #[ORM\Table(name: "t")] class K extends \A\M implements I { use T; const X = 1; protected ` +
		`static ?Foo $a = 2; }`,
		Want: `(class K annotation:(call (member Table ORM) (pair "name" "t")) base:(type A.M) base:(type T) ` +
			`base:(type I) (var+static+const X 1) (var+static a declared:(type Foo) 2))`},
	{Source: `<?php class K { function __construct(#[Y] private PDO $db) {} }`,
		Want: `(class K (var db annotation:(call Y) declared:(type PDO)) (func+new __construct (param $db ` +
			`declared:(type PDO)) (assign+synthetic (member+synthetic db (self)) $db)))`},
	{Source: `<?php return new class(1) extends M { function up() {} };`,
		Want: `(return (call+new M 1 (class base:(type M) (func up))))`},
	{Source: "<?php $q = <<<SQL\n  a {$b->c} $d[e]\n   f\n  SQL;",
		Want: `(var $q (text "a " (member c $b) " " (index $d "e") "\n" " f"))`},
	{Source: "<?php f(<<<'N'\n$a\\n\nN);",
		Want: `(call f "$a\\n")`},
	{Source: `<?php 'a' . B::C . "$d" . '';`,
		Want: `(text "a" (member+static C B) (text $d) "")`},
	{Source: `<?php [1, ...$a]; ['a', 'k' => X::class];`,
		Want: `(list 1 (spread $a)) (map (pair 0 "a") (pair "k" X))`},
	{Source: `<?php $a[] = 1; $a .= 'x'; $a ??= f() ?: 2;`,
		Want: `(assign+append $a 1) (assign+append $a "x") (var $a (choice+fallback $a (choice+fallback (call f) 2)))`},
	{Source: `<?php f(function ($a) use ($b) { return $a; }, fn () => parent::g());`,
		Want: `(call f (func (param $a) (return $a)) (func (return (call (member+static g (self super))))))`},
	{Source: `<?php foreach ($a as $k => $v) { f($v); }`,
		Want: `(block+loop (var+synthetic #1 $a) (var $k (element+keys #1)) (var $v (element #1)) (call f $v))`},
	{Source: `<?php [, $a] = f(); ['k' => $b] = $c;`,
		Want: `(var+synthetic #1 (call f)) (var $a (index #1 1)) (var+synthetic #2 $c) (var $b (index #2 "k"))`},
	{Source: `<?php if ($a) f(); else if ($b) g(); else h();`,
		Want: `(block test:$a (call f)) (block+else test:$b (call g)) (block+else (call h))`},
	{Source: `<?php define('T', 'users'); (int) $b; match ($a) { 1 => 'x', default => 'y' };`,
		Want: `(var+const T "users") (cast declared:(type int) $b) (choice test:$a test:1 "x" "y")`},
}

func TestTrees(t *testing.T) { frontEnd.Table(t, rows) }

func TestPositions(t *testing.T) {
	frontEnd.Positions(t, "<?php define('first', 1); $db->exec(<<<SQL\n  a\\t second\n  {$third} fourth\n  "+
		"SQL, 'it\\'s fifth');",
		"first", "exec", "second", "third", "fourth", "fifth")
}

func TestLimitsGiveErrors(t *testing.T) {
	for i, source := range []string{
		"<?php " + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000) + ";",
	} {
		if Read(&fact.File{Path: frontEnd.Path, Source: source}) == nil {
			t.Errorf("source %d was read", i)
		}
	}
}

func FuzzRead(f *testing.F) { frontEnd.Fuzz(f, rows) }
