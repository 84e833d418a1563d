package graph

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Write prints the graph as "json", "dot" or "mermaid". In the two drawings, ghost edges are dashed.
func (g *Graph) Write(w io.Writer, format string) error {
	var text string
	switch format {
	case "json":
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(g)
	case "dot":
		text = g.dot()
	case "mermaid":
		text = g.mermaid()
	default:
		return fmt.Errorf("a graph has no format %q; use json, dot or mermaid", format)
	}
	_, err := io.WriteString(w, text)
	return err
}

// MarshalJSON gives {"version", "nodes", "edges"}.
func (g *Graph) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Version int    `json:"version"`
		Nodes   []Node `json:"nodes"`
		Edges   []Edge `json:"edges"`
	}{1, g.nodes, g.edges})
}

// arrow is all the solid, or all the dashed, edges between two nodes.
type arrow struct {
	from, to int
	ghost    bool
	label    string
}

// arrows labels only what leads to a resource or a service: between pieces of code, "import, call" on every arrow is
// clutter.
func (g *Graph) arrows() []arrow {
	var arrows []arrow
	for _, edge := range g.edges {
		next := arrow{from: g.index[edge.From], to: g.index[edge.To], ghost: edge.Ghost}
		if to := g.nodes[next.to].Kind; to == Resource || to == Service || g.nodes[next.from].Kind == Resource {
			next.label = edge.Kind
		}
		last := len(arrows) - 1
		switch {
		case last < 0 || !arrows[last].runsBeside(next):
			arrows = append(arrows, next)
		case next.label != "":
			arrows[last].label += ", " + next.label
		}
	}
	return arrows
}

func (g *Graph) dot() string {
	var out strings.Builder
	out.WriteString("digraph dependencies {\n  rankdir=LR;\n  node [shape=box];\n")
	for i, node := range g.nodes {
		shape := ""
		if node.Kind == Resource {
			shape = ", shape=ellipse"
		}
		fmt.Fprintf(&out, "  n%d [label=\"%s\"%s];\n", i, dotText(node.ID), shape)
	}
	for _, a := range g.arrows() {
		var attributes []string
		if a.label != "" {
			attributes = append(attributes, `label="`+dotText(a.label)+`"`)
		}
		if a.ghost {
			attributes = append(attributes, "style=dashed", "color=red")
		}
		fmt.Fprintf(&out, "  n%d -> n%d", a.from, a.to)
		if len(attributes) > 0 {
			fmt.Fprintf(&out, " [%s]", strings.Join(attributes, ", "))
		}
		out.WriteString(";\n")
	}
	return out.String() + "}\n"
}

func (g *Graph) mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	for i, node := range g.nodes {
		form := "  n%d[\"%s\"]\n"
		if node.Kind == Resource {
			form = "  n%d([\"%s\"])\n"
		}
		fmt.Fprintf(&out, form, i, mermaidText(node.ID))
	}
	for _, a := range g.arrows() {
		line := "-->"
		if a.ghost {
			line = "-.->"
		}
		if a.label != "" {
			line += `|"` + mermaidText(a.label) + `"|`
		}
		fmt.Fprintf(&out, "  n%d %s n%d\n", a.from, line, a.to)
	}
	return out.String()
}

// dotText keeps Graphviz from reading a quote, an escape such as \N or an entity in a name.
func dotText(text string) string {
	return escape(text, `"\&`, func(r rune) string {
		if r == '&' {
			return "&amp;"
		}
		return `\` + string(r)
	})
}

// mermaidText keeps Mermaid from reading HTML, Markdown, maths, an entity or a %% directive in a name.
func mermaidText(text string) string {
	return escape(text, "\"#&<>`%$*\\|[];", func(r rune) string { return fmt.Sprintf("#%d;", r) })
}

// escape rewrites the special characters of text, and replaces those that do not print.
func escape(text, special string, rewrite func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case strings.ContainsRune(special, r):
			out.WriteString(rewrite(r))
		case !unicode.IsPrint(r):
			out.WriteRune(unicode.ReplacementChar)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// runsBeside tells whether two arrows would be drawn alike between the same nodes.
func (a arrow) runsBeside(b arrow) bool {
	return a.from == b.from && a.to == b.to && a.ghost == b.ghost
}
