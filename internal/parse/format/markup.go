package format

import (
	"html"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// openLimit bounds the elements that are open at once in a page, where many are never closed. Deeper elements become
// siblings, which loses nothing; a deeper loop loses its variable.
var openLimit = budget.Limit{Max: 200, What: "open elements around a loop"}

// frame is an element or a loop that is still open.
type frame struct {
	start int
	// name is the element's, and empty for a loop.
	name string
	kids []fact.ID
	// variable is the loop variable, also of an element that repeats itself.
	variable fact.ID
}

type markupReader struct {
	tagReader
	// open holds the page itself, then what is open in it.
	open []frame
	// blocks holds, for each open block of the template, its loop's index in open, or 0.
	blocks []int
	err    error
}

// Template reads a page: HTML with the tags of the template engine that its name suggests.
// An element is a Call+Markup of its attributes and children, and a loop a Block that starts with its variable.
// Of the text between elements only the template's expressions are kept.
func Template(file *fact.File) error {
	if isIndented(file.Path) {
		return readIndented(file)
	}
	b := fact.NewBuilder(file)
	return b.Finish(Markup(b, file, span(0, len(file.Source)))...)
}

// Markup reads a part of a file as Template does, and returns the statements in it.
// In Vue and Svelte files it passes over the scripts.
func Markup(b *fact.Builder, file *fact.File, part fact.Span) []fact.ID {
	c := cursor{Builder: b, file: file, text: file.Source[:part.End], at: part.Start}
	r := markupReader{tagReader: newTagReader(c, dialectOf(file.Path))}
	return r.read()
}

// XML reads each element as a Call+Markup of its attributes, its child elements and its text.
// It expands no entity that the file defines.
func XML(file *fact.File) error {
	r := markupReader{tagReader: newTagReader(newCursor(file), dialect{xml: true})}
	body := r.read()
	if r.err != nil {
		return r.err
	}
	return r.Finish(body...)
}

func (r *markupReader) read() []fact.ID {
	r.open = []frame{{}}
	for r.more() && r.err == nil {
		if r.xml {
			r.characters(r.until("<"))
		} else {
			r.add(r.inlinedMessages(r.until(tagStarts))...)
		}
		if found, ok := r.next(); ok {
			r.statement(found)
		} else if r.more() {
			r.node()
		}
	}
	r.closeFrom(1)
	return r.open[0].kids
}

func (r *markupReader) add(ids ...fact.ID) {
	top := &r.open[len(r.open)-1]
	top.kids = append(top.kids, ids...)
}

func (r *markupReader) characters(text fact.Span) {
	if strings.TrimLeft(r.spelled(text), space) != "" {
		r.add(r.Text(text, r.decoded(text)...))
	}
}

// decoded splits text at its character references.
func (r *markupReader) decoded(text fact.Span) []fact.ID {
	var pieces []fact.ID
	from := text.Start
	for at := from; at < text.End; at++ {
		if r.text[at] != '&' {
			continue
		}
		end := at + strings.IndexByte(r.text[at:min(at+10, text.End)], ';') + 1
		meaning := html.UnescapeString(r.text[at:end])
		if len(meaning) < end-at && !strings.HasSuffix(meaning[1:], ";") {
			if from < at {
				pieces = append(pieces, r.literal(span(from, at)))
			}
			pieces = append(pieces, r.Leaf(fact.Literal, span(at, end), meaning))
			from, at = end, end-1
		}
	}
	if from < text.End {
		pieces = append(pieces, r.literal(span(from, text.End)))
	}
	return pieces
}

func (r *markupReader) node() {
	switch {
	case r.sees("<!--"):
		r.comment("-->")
	case r.take("<![CDATA["):
		if r.xml {
			r.add(r.literal(span(r.at, r.find("]]>"))))
		}
		r.pass("]]>")
	case r.xml && r.sees("<!DOCTYPE"):
		r.doctype()
	case r.sees("<!") || r.sees("<?"):
		r.pass(">")
	case r.take("</"):
		name := r.spelled(r.until("<>" + space))
		r.take(">")
		r.closeElement(name)
	case r.peek() == '<' && isLetter(r.byteAt(r.at+1)):
		r.element()
	default:
		r.at++
	}
}

func (r *markupReader) element() {
	f := frame{start: r.at}
	r.at++
	f.name = r.spelled(r.until("/>{<" + space))
	selfClosed := r.attributes(&f)
	kind := ""
	if !r.xml {
		kind = strings.ToLower(f.name)
	}
	switch kind {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		// In a component, <Link> and <Input> may have children.
		selfClosed = selfClosed || f.name == kind || !r.component
	case "script", "style":
		if !selfClosed {
			f.kids = append(f.kids, r.script(f.name, kind == "script" && !r.component))
		}
	}
	if r.xml && len(r.open) > maxNesting {
		r.err = errTooDeep
	}
	r.open = append(r.open, f)
	if selfClosed || !r.xml && len(r.open) > openLimit.Max {
		r.closeFrom(len(r.open) - 1)
	}
}

// scriptLimit keeps out the libraries that are bundled into a page.
var scriptLimit = budget.Limit{Max: 100 << 10, What: "bytes in a script inside a page"}

func (r *markupReader) script(element string, wanted bool) fact.ID {
	start := r.at
	// A script of type text/ng-template holds markup, whose attributes would read as strings.
	if !r.component && strings.HasPrefix(strings.TrimLeft(r.text[start:], space), "<") {
		return 0
	}
	r.at = r.find("</" + element)
	if !wanted || !scriptLimit.AllowsAt(r.Builder, r.at-start, start) {
		return 0
	}
	c := r.cursor
	c.text, c.at = r.text[:r.at], start
	tags := newTagReader(c, r.dialect)
	reader := expressionReader{cursor: c, syntax: scriptSyntax, tags: &tags}
	return reader.whole()
}

func (r *markupReader) closeElement(name string) {
	for i := len(r.open) - 1; i > 0 && name != ""; i-- {
		if strings.EqualFold(r.open[i].name, name) {
			r.closeFrom(i)
			return
		}
	}
}

// closeFrom closes the frame at an index, and all that are open inside it.
func (r *markupReader) closeFrom(index int) {
	for len(r.open) > index {
		f := r.open[len(r.open)-1]
		r.open = r.open[:len(r.open)-1]
		whole, body := span(f.start, r.at), f.kids
		if f.name != "" {
			name := r.Leaf(fact.Name, span(f.start+1, f.start+1+len(f.name)), f.name)
			body = []fact.ID{r.Flag(r.Call(whole, name, f.kids...), fact.Markup)}
		}
		if f.variable != 0 {
			loop := r.Add(r.Flag(r.Node(fact.Block, whole), fact.Loop), fact.Body, f.variable)
			body = []fact.ID{r.Add(loop, fact.Body, body...)}
		}
		r.add(body...)
	}
}
