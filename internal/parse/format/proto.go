package format

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Proto reads each service of a .proto file as a Class of Funcs. An rpc's option is an annotation whose arguments are
// the option's entries: (call google.api.http (pair "get" "/v1/{name}")).
func Proto(file *fact.File) error {
	r := expressionReader{cursor: newCursor(file), syntax: scriptSyntax}
	services := r.protoBlock("service", func(start int) fact.ID {
		name := r.name()
		if r.skipCode(); !r.take("{") {
			return 0
		}
		methods := r.protoBlock("rpc", r.rpc)
		return r.Add(r.Named(fact.Class, span(start, r.at), r.spelled(name), name.Start), fact.Body, methods...)
	})
	return r.Finish(services...)
}

// protoBlock reads the statements that start with a keyword, up to the end of the block, and passes over the others.
func (r *expressionReader) protoBlock(keyword string, read func(start int) fact.ID) []fact.ID {
	var statements []fact.ID
	depth := 0
	for r.skipCode(); r.more() && depth >= 0; r.skipCode() {
		switch next := r.peek(); {
		case isLetter(next):
			if word := r.name(); depth == 0 && r.spelled(word) == keyword {
				r.skipCode()
				statements = append(statements, read(word.Start))
			}
		case next == '"' || next == '\'':
			r.string()
		case r.take("{"):
			depth++
		case r.take("}"):
			depth--
		default:
			r.at++
		}
	}
	return statements
}

func (r *expressionReader) rpc(start int) fact.ID {
	name := r.name()
	var options []fact.ID
	if r.until("{;"); r.take("{") {
		options = r.protoBlock("option", r.option)
	}
	return r.Add(r.Named(fact.Func, span(start, r.at), r.spelled(name), name.Start), fact.Annotation, options...)
}

func (r *expressionReader) option(start int) fact.ID {
	r.take("(")
	name := r.until(")=;" + space)
	r.skip(")" + space)
	var entries []fact.ID
	if r.take(".") {
		entries = append(entries, r.item(false))
	} else if r.skip("=" + space); r.take("{") {
		entries = r.list('}')
	}
	return r.Call(span(start, r.at), r.Leaf(fact.Name, name, r.spelled(name)), entries...)
}
