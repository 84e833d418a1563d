package format

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Proto reads each service of a .proto file as a Class of Funcs, which is an Interface, and each message as a Class of
// Vars. An rpc has its request as a Param. Its option is an annotation whose arguments are the option's entries:
// (call google.api.http (pair "get" "/v1/{name}")).
func Proto(file *fact.File) error {
	r := expressionReader{cursor: newCursor(file), syntax: scriptSyntax}
	return r.Finish(r.protoBlock(map[string]func(int) fact.ID{"service": r.service, "message": r.message})...)
}

func (r *expressionReader) service(start int) fact.ID {
	name := r.name()
	if r.skipCode(); !r.take("{") {
		return 0
	}
	methods := r.protoBlock(map[string]func(int) fact.ID{"rpc": r.rpc})
	class := r.Named(fact.Class, span(start, r.at), r.spelled(name), name.Start)
	return r.Flag(r.Add(class, fact.Body, methods...), fact.Interface|fact.Abstract)
}

func (r *expressionReader) message(start int) fact.ID {
	name := r.name()
	if r.skipCode(); !r.take("{") {
		return 0
	}
	members := r.messageBody()
	return r.Add(r.Named(fact.Class, span(start, r.at), r.spelled(name), name.Start), fact.Body, members...)
}

// messageBody reads fields and inner messages up to the closing brace. The fields of a oneof are the message's own.
func (r *expressionReader) messageBody() (members []fact.ID) {
	if !r.mayNest() {
		r.protoBlock(nil)
		return nil
	}
	r.depth++
	// A field is the two words before an equals sign, in a statement that is no option.
	var words []fact.Span
	for r.skipCode(); r.more() && !r.take("}"); r.skipCode() {
		switch next := r.peek(); {
		case isLetter(next):
			if words = append(words, r.name()); len(words) == 1 && r.spelled(words[0]) == "message" {
				r.skipCode()
				members, words = append(members, r.message(words[0].Start)), nil
			}
		case next == '"' || next == '\'':
			r.string()
		case r.take("{"):
			if len(words) > 0 && r.spelled(words[0]) == "oneof" {
				members = append(members, r.messageBody()...)
			} else {
				r.protoBlock(nil)
			}
			words = nil
		case r.take("["):
			r.list(']')
		case r.take(";"):
			words = nil
		case r.take("=") && len(words) > 1 && r.spelled(words[0]) != "option":
			declared, name := words[len(words)-2], words[len(words)-1]
			field := r.Named(fact.Var, span(words[0].Start, r.at), r.spelled(name), name.Start)
			members = append(members, r.Add(field, fact.Declared, r.Leaf(fact.Type, declared, r.spelled(declared))))
		case next != '=':
			r.at++
		}
	}
	r.depth--
	return members
}

// protoBlock reads the statements that start with a keyword, up to the end of the block, and passes over the others.
func (r *expressionReader) protoBlock(readers map[string]func(start int) fact.ID) []fact.ID {
	var statements []fact.ID
	depth := 0
	for r.skipCode(); r.more() && depth >= 0; r.skipCode() {
		switch next := r.peek(); {
		case isLetter(next):
			if word := r.name(); depth == 0 && readers[r.spelled(word)] != nil {
				r.skipCode()
				statements = append(statements, readers[r.spelled(word)](word.Start))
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
	request, response := r.messageType(), r.messageType()
	var options []fact.ID
	if r.until("{;"); r.take("{") {
		options = r.protoBlock(map[string]func(int) fact.ID{"option": r.option})
	}
	method := r.Add(r.Named(fact.Func, span(start, r.at), r.spelled(name), name.Start), fact.Annotation, options...)
	if request != 0 {
		r.Add(method, fact.Parameter, r.Add(r.Node(fact.Param, r.SpanOf(request)), fact.Declared, request))
	}
	return r.Add(method, fact.Declared, response)
}

// messageType reads the last word between the next parentheses, as in (stream shop.Order).
func (r *expressionReader) messageType() fact.ID {
	if r.until("({;"); !r.take("(") {
		return 0
	}
	written := r.trimmed(r.until("){;"))
	written.Start += strings.LastIndexAny(r.spelled(written), "."+space) + 1
	return r.Leaf(fact.Type, written, r.spelled(written))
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
