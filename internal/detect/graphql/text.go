package graphql

import (
	"errors"
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// text is a file or a string that may be GraphQL.
type text struct {
	detect.Passage
	node fact.Node
	// isSchema tells a schema from a document. isMarked is set where a tag or the file's name says that it is GraphQL.
	isSchema, isMarked bool
}

const (
	documentWords = "query mutation subscription fragment"
	schemaWords   = "type extend schema interface input enum scalar union directive"
	tags          = "gql graphql gqlV1 gqlV2 buildSchema"
	// placeholder stands for a hole inside braces. It is valid as a field, a fragment and a value.
	placeholder = "__typename"
)

// opening matches what stands before the first word of a text, and that word.
var opening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[\s,]|#.*)*(\w+|[{"])`) })

// texts yields a file's GraphQL, which is known by its first word.
func texts(file *fact.File) iter.Seq[text] {
	return func(yield func(text) bool) {
		if file.Language != fact.GraphQL && (!file.Language.IsCode() || file.Generated) {
			return
		}
		var last fact.Node
		for piece := range file.Root().Below(fact.Literal) {
			if last.Contains(piece) || !strings.Contains(piece.Name(), "{") && file.Language != fact.GraphQL {
				continue
			}
			for last = piece; last.Parent().Kind() == fact.Text; {
				last = last.Parent()
			}
			if t, ok := textAt(last); ok && !yield(t) {
				return
			}
		}
	}
}

func textAt(n fact.Node) (text, bool) {
	t := text{node: n, isMarked: n.File().Language == fact.GraphQL || lex.Among(n.Parent().CallName(), tags)}
	depth, seen := 0, 0
	t.Passage = detect.PassageOf(n, func(before string) string {
		depth += strings.Count(before[seen:], "{") - strings.Count(before[seen:], "}")
		if seen = len(before); depth > 0 {
			return placeholder
		}
		return " "
	})
	start := strings.TrimLeft(t.Text, " \t\r\n")
	if !t.isMarked &&
		!lex.StartsWith(start, "query", "mutation", "subscription", "fragment", "type ", "extend ", "schema", "#") {
		return t, false
	}
	match := opening().FindStringSubmatch(t.Text)
	if match == nil {
		return t, false
	}
	t.isMarked = t.isMarked || strings.HasPrefix(start, "#graphql")
	t.isSchema = lex.Among(match[1], schemaWords) || match[1] == `"` && t.isMarked
	return t, t.isSchema || lex.Among(match[1], documentWords) || match[1] == "{" && t.isMarked
}

// source returns the text in ASCII, since the parser counts characters and places count bytes.
func (t text) source() *ast.Source {
	plain := []byte(t.Text)
	for i, c := range plain {
		if c >= 0x80 {
			plain[i] = ' '
		}
	}
	return &ast.Source{Input: string(plain)}
}

// placeOf returns where a name stands. A definition's position is that of its description, if it has one.
func (t text) placeOf(position *ast.Position, name string) fact.Place {
	at := min(position.Start, len(t.Text))
	if !strings.HasPrefix(t.Text[at:], name) {
		at = min(position.End, len(t.Text))
		at += max(strings.Index(t.Text[at:], name), 0)
	}
	return t.Place(at)
}

// placeOfError returns the start of the line that the parser stopped at.
func (t text) placeOfError(err error) fact.Place {
	at := 0
	if syntax := new(gqlerror.Error); errors.As(err, &syntax) && len(syntax.Locations) > 0 {
		for range syntax.Locations[0].Line - 1 {
			at += strings.IndexByte(t.Text[at:], '\n') + 1
		}
	}
	return t.Place(at)
}

func (d *declared) readText(t text) {
	if !t.isSchema {
		d.hasDocuments = true
		return
	}
	document, err := parser.ParseSchema(t.source())
	if err != nil {
		if t.isMarked {
			d.Unread(resource.GraphQL, t.placeOfError(err), resource.Hole)
		}
		return
	}
	// Other languages have types and enums too, so an unmarked string must have a field of GraphQL's own kind.
	if !t.isMarked && !lex.ContainsAny(t.Text, "!", "Query", "String", "ID") {
		return
	}
	for _, definition := range document.Definitions {
		d.definitions = append(d.definitions, t.definition(definition, true))
	}
	for _, extension := range document.Extensions {
		d.definitions = append(d.definitions, t.definition(extension, false))
	}
	for _, roots := range append(document.Schema, document.SchemaExtension...) {
		for _, root := range roots.OperationTypes {
			d.root(string(root.Operation), root.Type)
		}
	}
}

func (d *declared) root(operation, name string) {
	if d.roots == nil {
		d.roots = map[string]string{}
	}
	d.roots[operation] = name
}

func (t text) definition(written *ast.Definition, isWhole bool) definition {
	d := definition{name: written.Name, isWhole: isWhole}
	for _, directive := range written.Directives {
		d.isGenerative = d.isGenerative || !strings.HasPrefix(directive.Name, "go")
	}
	for _, f := range written.Fields {
		read := field{name: f.Name, holds: f.Type.Name(), at: t.placeOf(f.Position, f.Name)}
		for _, a := range f.Arguments {
			read.arguments = append(
				read.arguments,
				field{name: a.Name, holds: a.Type.Name(), at: t.placeOf(a.Position, a.Name)},
			)
		}
		// Such a directive gives its field other arguments, and a type that no file has.
		if f.Directives.ForName("paginate") != nil || f.Directives.ForName("connection") != nil {
			read.holds, read.arguments = "", nil
		}
		d.fields = append(d.fields, read)
	}
	for _, value := range written.EnumValues {
		d.fields = append(d.fields, field{name: value.Name, at: t.placeOf(value.Position, value.Name)})
	}
	return d
}
