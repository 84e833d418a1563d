package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// reader fills in the explanation of a line that has facts.
type reader struct {
	*Explanation
	result *engine.Result
	file   *fact.File
	e      *resolve.Evaluator
}

// nodes returns the facts that a person would point at on the line, from left to right.
func (r reader) nodes() (nodes []fact.Node) {
	line := r.file.LineSpan(r.Line)
	for id := range r.file.Len() {
		n := r.file.Node(id)
		isHere := line.Start <= n.At().Offset && n.At().Offset <= line.End
		if isText(n) {
			// A statement's text may start many lines above.
			isHere = n.Span().Start <= line.End && line.Start < n.Span().End
		}
		if isHere && isShown(n) {
			nodes = append(nodes, n)
		}
	}
	slices.SortStableFunc(nodes, func(a, b fact.Node) int { return a.At().Offset - b.At().Offset })
	return nodes
}

func isText(n fact.Node) bool { return n.Kind() == fact.Literal || n.Kind() == fact.Text }

// isShown leaves out what only holds other facts, and what the fact above it already tells.
func isShown(n fact.Node) bool {
	switch n.Kind() {
	case fact.Import, fact.Class, fact.Func, fact.Param, fact.Var:
		return n.Name() != "" && !n.Has(fact.Synthetic)
	case fact.Call, fact.Index:
		return true
	case fact.Name, fact.Member, fact.Self:
		return n.Role() != fact.Callee && n.Parent().Kind() != fact.Import && !strings.HasPrefix(n.Name(), "#")
	case fact.Literal, fact.Text:
		return n.Parent().Kind() != fact.Text
	}
	return false
}

func (r reader) describe(n fact.Node) Fact {
	_, column := r.file.Position(max(n.At().Offset, r.file.LineSpan(r.Line).Start))
	f := Fact{Column: column, Kind: n.Kind().String(), Name: nameOf(n)}
	switch {
	case isText(n) && n.Role() == fact.Key:
		f.Kind, f.Name = "key", visible(n.Name(), n.At())
	case isText(n):
		f.Kind, f.Value = "text", describeValue(r.e.Eval(n))
	case n.Kind() != fact.Class && n.Kind() != fact.Func:
		f.Value = describeValue(r.e.Eval(n))
	}
	for _, row := range r.rows(n) {
		f.Rows = append(f.Rows, describeRow(row))
	}
	f.Rows = slices.Compact(f.Rows)
	return f
}

func (r reader) rows(n fact.Node) []*catalog.Row {
	if kind := n.Kind(); kind != fact.Call && kind != fact.Index && kind != fact.Member {
		return nil
	}
	return r.e.Rows(n, nil)
}

// nameOf writes an expression by its names alone, so that no argument shows: db.execute(), row[].
func nameOf(n fact.Node) string {
	const mostParts = 4
	var parts []string
	for ; n.OK() && len(parts) < 2*mostParts; n = cmp.Or(n.Kid(fact.Callee), n.Kid(fact.Object)) {
		switch n.Kind() {
		case fact.Call:
			parts = append(parts, "()")
		case fact.Index:
			parts = append(parts, "[]")
		case fact.Member:
			parts = append(parts, "."+visible(n.Name(), n.At()))
		case fact.Self:
			parts = append(parts, cmp.Or(n.Name(), "self"))
		case fact.Literal, fact.Text:
		default:
			parts = append(parts, visible(n.Name(), n.At()))
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, "")
}

const hidden = "****"

// visible returns text that stands at a place, if a quote of that place would show it. So an explanation tells no
// more of a setting's value or a secret than any other output does.
func visible(text string, at fact.Place) string {
	const longest = 100
	var shown []string
	for line := range strings.Lines(text) {
		words := []rune(strings.TrimSpace(line))
		piece := string(words[:min(len(words), longest)])
		if piece != "" && (at.File == nil || !strings.Contains(quoteOfLine(at), piece)) {
			line = hidden
		} else if len(words) > longest {
			line = piece + "…"
		}
		shown = append(shown, line)
		if at.File != nil {
			next := strings.IndexByte(at.File.Source[min(at.Offset, len(at.File.Source)):], '\n')
			at = at.Plus(next + 1)
		}
	}
	if strings.Contains(text, "\n") {
		return strings.Join(strings.Fields(strings.Join(shown, " ")), " ")
	}
	return strings.ReplaceAll(strings.Join(shown, ""), "*****", "*")
}

// quoteOfLine quotes from the line's start, since a quote spares the URL or path that it is about.
func quoteOfLine(at fact.Place) string {
	return engine.Locate(fact.Place{File: at.File, Offset: firstWord(at.File, at.Line())}).Quote
}

var marks = map[resolve.Mark]string{
	resolve.Data: "data from outside", resolve.Request: "data from a request", resolve.Quoted: "quoted for SQL",
	resolve.Env: "an env variable", resolve.Config: "a config key",
}

func describeValue(v *resolve.Value) string {
	description := describeKind(v)
	if mark := marks[v.Mark]; mark != "" {
		description = strings.TrimSpace(mark + " " + v.Key)
	}
	if v.Type.OK() && v.Kind == resolve.Unknown {
		description += ", declared as " + v.Type.Name()
	}
	if v.Param.OK() && v.Kind == resolve.Unknown {
		description += ", from the parameter " + v.Param.Name()
	}
	return description
}

func describeKind(v *resolve.Value) string {
	switch v.Kind {
	case resolve.Null:
		return "null"
	case resolve.Number:
		return "a number or truth value"
	case resolve.Literal, resolve.Text, resolve.Optional, resolve.Repeat:
		return `"` + describeText(v) + `"`
	case resolve.Choice:
		const most = 5
		var options []string
		for _, option := range v.Items[:min(len(v.Items), most)] {
			options = append(options, describeValue(option))
		}
		if more := len(v.Items) - most; more > 0 {
			options = append(options, fmt.Sprintf("%d more", more))
		}
		return strings.Join(slices.Compact(options), " or ")
	case resolve.List:
		return "a list"
	case resolve.Map:
		return "a map"
	case resolve.Func:
		return "the function " + definition(v.Node)
	case resolve.Class:
		return "the class " + definition(v.Node)
	case resolve.Instance:
		return "an instance of " + definition(v.Node)
	case resolve.Module:
		return "a module of this repository"
	case resolve.External:
		return v.Text + ", from outside the repository"
	}
	return "not known"
}

// describeText writes each option of a text once, with "{}" for what is not constant.
func describeText(v *resolve.Value) string {
	const longest = 400
	var text strings.Builder
	for _, leaf := range v.Leaves() {
		switch {
		case text.Len() > longest:
			return text.String() + "…"
		case leaf.Kind == resolve.Literal:
			text.WriteString(visible(leaf.Text, leaf.At))
		default:
			text.WriteString("{}")
		}
	}
	return text.String()
}

func definition(n fact.Node) string {
	if !n.OK() {
		return "without a definition"
	}
	return strings.TrimSpace(fmt.Sprintf("%s (%s)", n.Qualified(), location(n.At())))
}

func location(at fact.Place) string { return fmt.Sprintf("%s:%d", at.File.Path, at.Line()) }

// describeRow says which library a row is of, and what it tells.
func describeRow(row *catalog.Row) string {
	var tells []string
	if row.Names != nil {
		tells = append(tells, "names a resource of kind "+row.Names.Kind)
	}
	for _, role := range []struct {
		has  bool
		says string
	}{
		{row.SQL != nil, "takes SQL"}, {row.Route != nil, "is a part of a router"},
		{row.Model != nil, "is a part of an ORM's query"}, {row.Setting != nil, "reads settings"},
		{row.Returns != "", "returns " + string(row.Returns)}, {row.Guess, "matched by spelling alone"},
	} {
		if role.has {
			tells = append(tells, role.says)
		}
	}
	library := "a helper in .shadowscan.yaml"
	if row.Library != nil && row.Library.File != "" {
		library = fmt.Sprintf("%s (%s)", row.Library.Name, row.Library.File)
	}
	return strings.TrimSuffix(library+": "+strings.Join(tells, ", "), ": ")
}
