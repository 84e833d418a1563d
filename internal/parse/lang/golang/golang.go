// Package golang lowers Go source to facts. It uses go/parser, which is faster than tree-sitter and knows today's
// syntax.
package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// stubClause lets a part of a file be parsed on its own.
const stubClause = "package _;"

type reader struct {
	*fact.Builder
	file *fact.File
	// shift turns a position of the text being parsed into an offset in the file.
	shift int
	// receiver is the name of the enclosing method's receiver.
	receiver string
	depth    int
	tooDeep  bool
	// types holds the named types, and constantTypes the names of those that a constant is declared with.
	types         []fact.ID
	constantTypes map[string]bool
}

// Read builds the tree of a Go file.
func Read(file *fact.File) error {
	r := &reader{Builder: fact.NewBuilder(file), file: file, constantTypes: map[string]bool{}}
	var body []fact.ID
	if parsed, err := r.parse(file.Source, 0); err == nil {
		body = r.declarations(parsed)
	} else {
		file.Partial = true
		body = r.salvage()
	}
	if r.tooDeep {
		return fact.ErrTooDeep
	}
	r.markEnums()
	return r.Finish(body...)
}

// parse reads text, whose first byte stands at an offset of the file.
func (r *reader) parse(text string, offset int) (*ast.File, error) {
	files := token.NewFileSet()
	r.shift = offset - files.Base()
	parsed, err := parser.ParseFile(files, "", text, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	if err != nil && strings.Contains(err.Error(), "exceeded max nesting depth") {
		r.tooDeep = true
	}
	return parsed, err
}

// salvage parses each top-level declaration on its own, so that one unclosed brace does not cost all that follows.
func (r *reader) salvage() []fact.ID {
	var body []fact.ID
	source := r.file.Source
	for start := 0; start < len(source) && !r.tooDeep; {
		end := start + declarationLength(source[start:])
		parsed, _ := r.parse(source[start:end], start)
		if parsed.Name.Name == "" {
			parsed, _ = r.parse(stubClause+source[start:end], start-len(stubClause))
		}
		body = append(body, r.declarations(parsed)...)
		start = end
	}
	return body
}

// declarationLength returns the offset of the next line that starts a top-level declaration.
func declarationLength(text string) int {
	length := 0
	for line := range strings.Lines(text) {
		word, _, _ := strings.Cut(line, " ")
		if length > 0 && (word == "func" || word == "type" || word == "var" || word == "const" || word == "import") {
			break
		}
		length += len(line)
	}
	return length
}

func (r *reader) declarations(parsed *ast.File) []fact.ID {
	if name := parsed.Name.Name; r.file.Package == "" && name != "_" {
		r.file.Package = name
	}
	for _, group := range parsed.Comments {
		for _, comment := range group.List {
			r.Comment(r.commentSpan(comment))
		}
	}
	var body []fact.ID
	for _, declaration := range parsed.Decls {
		body = append(body, r.declaration(declaration)...)
	}
	return body
}

// commentSpan measures a comment in the source, since the parser drops its carriage returns.
func (r *reader) commentSpan(comment *ast.Comment) fact.Span {
	if strings.HasPrefix(comment.Text, "/*") {
		return r.closedBy(r.offset(comment.Pos()), len("/*"), "*/")
	}
	return r.span(comment)
}

// closedBy returns the span from start to the end of the first closing mark after the opening one.
func (r *reader) closedBy(start, opening int, closing string) fact.Span {
	source := r.file.Source
	from := min(start+opening, len(source))
	if length := strings.Index(source[from:], closing); length >= 0 {
		return fact.Span{Start: start, End: from + length + len(closing)}
	}
	return fact.Span{Start: start, End: len(source)}
}

func (r *reader) offset(position token.Pos) int {
	return min(max(int(position)+r.shift, 0), len(r.file.Source))
}

func (r *reader) span(n ast.Node) fact.Span {
	return fact.Span{Start: r.offset(n.Pos()), End: r.offset(n.End())}
}

// define makes a node that spans whole and is named by name.
func (r *reader) define(kind fact.Kind, whole ast.Node, name *ast.Ident) fact.ID {
	return r.Named(kind, r.span(whole), name.Name, r.offset(name.Pos()))
}

// descend counts a level of nesting, and tells whether lowering may go on. Each success is paired with ascend.
func (r *reader) descend() bool {
	r.tooDeep = r.tooDeep || r.depth >= fact.MaxDepth
	if !r.tooDeep {
		r.depth++
	}
	return !r.tooDeep
}

func (r *reader) ascend() { r.depth-- }
