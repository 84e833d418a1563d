package graph

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

func written(t *testing.T, g *Graph, format string) string {
	t.Helper()
	var out strings.Builder
	if err := g.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNewMergesAndDrops(t *testing.T) {
	g := New([]Node{{"b", File}, {"a", File}, {"b", File}}, []Edge{
		{From: "a", To: "b", Kind: "call"}, {From: "a", To: "b", Kind: "call", Count: 2},
		{From: "a", To: "a", Kind: "call"}, {From: "a", To: "nowhere", Kind: "call"},
	})
	if want := []Edge{{"a", "b", "call", false, 3}}; !reflect.DeepEqual(g.Edges(), want) || len(g.Nodes()) != 2 {
		t.Errorf("got %v and %v", g.Nodes(), g.Edges())
	}
}

func TestCycle(t *testing.T) {
	g := New([]Node{{"a", File}, {"b", File}, {"c", File}},
		[]Edge{{From: "a", To: "b"}, {From: "b", To: "c"}, {From: "c", To: "a"}})
	if got, want := g.Dependents("a"), [][]string{{"c"}, {"b"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("dependents = %v, want %v", got, want)
	}
	for id, rank := range g.Rank() {
		if math.Abs(rank-1.0/3) > 1e-9 {
			t.Errorf("rank of %s = %v, want a third", id, rank)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	g := New([]Node{{"key:\"]<b>\\N&lt;%%\n\x1b", Resource}}, nil)
	for format, want := range map[string]string{
		"dot":     `label="key:\"]<b>\\N&amp;lt;%%��"`,
		"mermaid": `(["key:#34;#93;#60;b#62;#92;N#38;lt#59;#37;#37;��"])`,
	} {
		if got := written(t, g, format); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", format, want, got)
		}
	}
}

func TestDotDashesGhostsOnly(t *testing.T) {
	got := written(t, New([]Node{{"a", File}, {"table:t", Resource}}, []Edge{
		{"a", "table:t", "write", true, 1}, {"a", "table:t", "bind", false, 1}, {"a", "table:t", "read", true, 1},
	}), "dot")
	want := "  n0 -> n1 [label=\"bind\"];\n  n0 -> n1 [label=\"read, write\", style=dashed, color=red];\n"
	if !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestEmptyGraphAndUnknownFormat(t *testing.T) {
	g := New(nil, nil)
	if got := written(t, g, "json"); !strings.Contains(got, `"nodes": []`) || !strings.Contains(got, `"edges": []`) {
		t.Errorf("got %s", got)
	}
	if err := g.Write(&strings.Builder{}, "png"); err == nil {
		t.Error("png is no format, yet there is no error")
	}
}

func TestWalkAsksOnceAboutEachNode(t *testing.T) {
	var asked [][2]int
	levels := Walk([]int{1, 1}, func(n, distance int) []int {
		asked = append(asked, [2]int{n, distance})
		return []int{n * 2 % 7, n * 3 % 7}
	})
	if got := fmt.Sprint(levels, asked); got != "[[2 3] [4 6] [5]] [[1 1] [2 2] [3 2] [4 3] [6 3] [5 4]]" {
		t.Error(got)
	}
}
