package fact

import (
	"errors"
	"strings"
	"testing"
)

func TestPlaceFindsItsNodeInAWideFile(t *testing.T) {
	const statement = "f(x)\n"
	file := &File{Source: strings.Repeat(statement, 2*wide)}
	b := NewBuilder(file)
	var calls []ID
	for at := 0; at < len(file.Source); at += len(statement) {
		calls = append(calls, b.Call(Span{at, at + 4}, b.Leaf(Name, Span{at, at + 1},
			"f"), b.Leaf(Name, Span{at + 2, at + 3}, "x")))
	}
	// One statement is out of source order, as a loop's variable or a heredoc is.
	calls[0], calls[wide] = calls[wide], calls[0]
	if err := b.Finish(calls...); err != nil {
		t.Fatal(err)
	}
	for offset := range len(file.Source) {
		want := []string{"f", "f(x)", "x", "f(x)", file.Source}[offset%len(statement)]
		got := (Place{file, offset}).Node()
		if got.Code() != want || got.Span().Start > offset || got.Span().End <= offset {
			t.Fatalf("offset %d is in %v at %v", offset, got.Kind(), got.Span())
		}
	}
}

func TestPositionCountsCharacters(t *testing.T) {
	file := &File{Source: "a\r\né = b"}
	if line, column := file.Position(strings.Index(file.Source, "b")); line != 2 || column != 5 {
		t.Errorf("b is at %d:%d, want 2:5", line, column)
	}
	if got := file.LineSpan(1); got != (Span{0, 1}) {
		t.Errorf("line 1 is %v, want it without its line end", got)
	}
}

func TestDepthIsBounded(t *testing.T) {
	b := NewBuilder(&File{})
	var list ID
	for range MaxDepth + 1 {
		list = b.Group(List, Span{}, list)
	}
	if err := b.Finish(list); !errors.Is(err, ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}
