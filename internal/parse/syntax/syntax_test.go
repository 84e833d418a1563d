package syntax

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
)

func TestFlatTreeEqualsTheBindingsCursor(t *testing.T) {
	samples := map[*Grammar]string{
		Python:     "def f(a, b=1):\n    return os.getenv(f'{a}é')\nfor x in\n",
		JavaScript: "const {a} = require('x'); <a href={`/${a}`}>b</a>",
		TypeScript: "export class A<T> { @B() c?: string = `x` }",
		TSX:        "const a: B = <b c='d' />",
		Java:       "class A { @B(c = 1) int d() { return 1; } }",
		Kotlin:     "object A : B(\"c\") { val d = \"$e\" }",
		CSharp:     "class A(int b) { string C => $\"{b}\"; }",
		Ruby:       "a <<~B do |c|\n d\nB\nend",
		PHP:        "<?php echo \"$a\"; ?> b",
		Rust:       "fn a() { b!(\"c\"); }",
	}
	for grammar, source := range samples {
		tree, err := grammar.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for n := range tree.All() {
			kids := len(slices.Collect(n.Children()))
			got = append(got, fmt.Sprint(n.Kind(), n.FieldName(), n.Start(), n.End(), n.IsNamed(), kids))
		}
		if want := walkWithCursor(t, grammar, source); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", source, got, want)
		}
	}
}

func walkWithCursor(t *testing.T, grammar *Grammar, source string) []string {
	root, err := sitter.ParseCtx(context.Background(), []byte(source), grammar.load())
	if err != nil {
		t.Fatal(err)
	}
	cursor := sitter.NewTreeCursor(root)
	defer cursor.Close()
	var lines []string
	for {
		n := cursor.CurrentNode()
		field := cursor.CurrentFieldName()
		lines = append(lines, fmt.Sprint(n.Type(), field, n.StartByte(), n.EndByte(), n.IsNamed(), n.ChildCount()))
		if cursor.GoToFirstChild() {
			continue
		}
		for !cursor.GoToNextSibling() {
			if !cursor.GoToParent() {
				return lines
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for want, source := range map[string]string{
		"nested deeper": strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5000),
		"times over":    strings.Repeat("/* a", 10_000),
	} {
		if _, err := JavaScript.Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
