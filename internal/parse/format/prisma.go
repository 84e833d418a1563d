package format

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Prisma reads each block as a Class whose Base is its keyword ("model", "enum", "datasource"...). A field or setting
// is a Var; @map("a") is an annotation of its field, and @@map("a") of its block.
func Prisma(file *fact.File) error {
	r := expressionReader{cursor: newCursor(file), syntax: scriptSyntax}
	var classes []fact.ID
	for r.skipCode(); r.more(); r.skipCode() {
		keyword := r.name()
		r.skip(blank)
		name := r.name()
		if r.skip(space); !r.take("{") {
			r.at, file.Partial = name.End, true
			r.pass("\n")
			continue
		}
		fields, annotations := r.prismaBody()
		class := r.Named(fact.Class, span(keyword.Start, r.at), r.spelled(name), name.Start)
		r.Add(class, fact.Annotation, annotations...)
		r.Add(class, fact.Base, r.Leaf(fact.Type, keyword, r.spelled(keyword)))
		classes = append(classes, r.Add(class, fact.Body, fields...))
	}
	return r.Finish(classes...)
}

func (r *expressionReader) prismaBody() (fields, annotations []fact.ID) {
	for r.skipCode(); r.more() && !r.take("}"); r.skipCode() {
		switch {
		case r.take("@@"):
			annotations = append(annotations, r.annotation())
		case isLetter(r.peek()):
			fields = append(fields, r.prismaField())
		default:
			r.at++
		}
	}
	return fields, annotations
}

func (r *expressionReader) prismaField() fact.ID {
	name := r.name()
	var declared, value fact.ID
	if r.skip(blank); r.take("=") {
		r.skip(blank)
		value = r.operand(false)
	} else if written := r.name(); written.Start < written.End {
		declared = r.Leaf(fact.Type, written, r.spelled(written))
		if r.take("(") {
			r.list(')')
		}
		if r.take("[]") {
			declared = r.Add(r.Leaf(fact.Type, span(written.Start, r.at), "[]"), fact.TypeArg, declared)
		}
	}
	var annotations []fact.ID
	for r.skip(blank + "?"); !r.sees("@@") && r.take("@"); r.skip(blank) {
		annotations = append(annotations, r.annotation())
	}
	field := r.Named(fact.Var, span(name.Start, r.at), r.spelled(name), name.Start)
	return r.Add(r.Add(r.Add(field, fact.Annotation, annotations...), fact.Declared, declared), fact.Value, value)
}

func (r *expressionReader) annotation() fact.ID {
	value := r.operand(false)
	if value == 0 || r.KindOf(value) == fact.Call {
		return value
	}
	return r.Call(r.SpanOf(value), value)
}
