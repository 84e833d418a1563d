package format

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// syntax says which language's habits an embedded expression has.
type syntax uint8

const (
	// tagSyntax is that of Jinja, Django, Twig, Go and Handlebars, where a space may separate arguments.
	tagSyntax syntax = iota
	rubySyntax
	phpSyntax
	// scriptSyntax is that of JavaScript and C#, Prisma and Protocol Buffers.
	scriptSyntax
)

// delimiter is one way in which a template engine marks its code.
type delimiter struct {
	open, close            string
	syntax                 syntax
	isComment, isStatement bool
}

// dialect is the template engines that a kind of file may be written for.
type dialect struct {
	// delimiters are tried in order.
	delimiters []delimiter
	// Razor and Blade start code with "@", and Svelte with a single brace.
	razor, blade, svelte bool
	// controlFlow is set where a page may be Angular's, whose blocks start with "@".
	controlFlow bool
	// component is set for Vue and Svelte, whose scripts another reader takes.
	component bool
	xml       bool
}

func percentTags(s syntax) []delimiter {
	return []delimiter{
		{open: "<%--", close: "--%>", isComment: true},
		{open: "<%#", close: "%>", isComment: true},
		{open: "<%=", close: "%>", syntax: s},
		{open: "<%", close: "%>", syntax: s, isStatement: true},
	}
}

var (
	braceTags = []delimiter{
		{open: "{{!--", close: "--}}", isComment: true},
		{open: "{{!", close: "}}", isComment: true},
		{open: "{{/*", close: "}}", isComment: true},
		{open: "{{- /*", close: "}}", isComment: true},
		{open: "{{{", close: "}}}"},
		{open: "{{", close: "}}"},
		{open: "{% comment", close: "endcomment %}", isComment: true},
		{open: "{%", close: "%}", isStatement: true},
		{open: "{#", close: "#}", isComment: true},
	}
	bladeTags = []delimiter{
		{open: "{{--", close: "--}}", isComment: true},
		{open: "{{", close: "}}", syntax: phpSyntax},
		{open: "{!!", close: "!!}", syntax: phpSyntax},
		{open: "<?php", close: "?>", syntax: phpSyntax, isStatement: true},
		{open: "<?=", close: "?>", syntax: phpSyntax},
	}
	yamlDialect = dialect{delimiters: append(percentTags(rubySyntax), braceTags...)}
)

func dialectOf(name string) dialect {
	switch path.Ext(strings.ToLower(name)) {
	case ".erb", ".rhtml", ".eex", ".heex", ".leex":
		return dialect{delimiters: percentTags(rubySyntax)}
	case ".ejs", ".jsp", ".aspx", ".ascx":
		hole := delimiter{open: "${", close: "}", syntax: scriptSyntax}
		return dialect{delimiters: append(percentTags(scriptSyntax), hole)}
	case ".ftl", ".ftlh", ".vm", ".mako":
		comment := delimiter{open: "<#--", close: "-->", isComment: true}
		return dialect{delimiters: []delimiter{comment, {open: "${", close: "}", syntax: scriptSyntax}}}
	case ".php":
		return dialect{delimiters: bladeTags, blade: true}
	case ".cshtml", ".razor", ".vbhtml":
		return dialect{delimiters: []delimiter{{open: "@*", close: "*@", isComment: true}}, razor: true}
	case ".vue":
		return dialect{delimiters: []delimiter{{open: "{{", close: "}}", syntax: scriptSyntax}}, component: true}
	case ".svelte", ".astro":
		return dialect{svelte: true, component: true}
	case ".html":
		return dialect{delimiters: append(percentTags(scriptSyntax), braceTags...), controlFlow: true}
	}
	return dialect{delimiters: append(percentTags(scriptSyntax), braceTags...)}
}

// tag is one piece of code in a template.
type tag struct {
	whole, code            fact.Span
	syntax                 syntax
	isComment, isStatement bool
}

type tagReader struct {
	cursor
	dialect
	// unclosed holds the closing marks that the rest of the text lacks, so that none is sought twice.
	unclosed map[string]bool
}

func newTagReader(c cursor, d dialect) tagReader { return tagReader{c, d, map[string]bool{}} }

// tagStarts holds the first characters of all tags.
const tagStarts = "<{@$"

// next reads the tag that starts here, if one does.
func (r *tagReader) next() (tag, bool) {
	for _, d := range r.delimiters {
		if r.sees(d.open) {
			if found, ok := r.delimited(d); ok {
				return found, true
			}
		}
	}
	start := r.at
	switch {
	case r.svelte && r.peek() == '{':
		r.balanced()
		code := r.trimmed(span(start+1, max(r.at-1, start+1)))
		return tag{whole: span(start, r.at), code: code, syntax: scriptSyntax}, true
	case r.peek() != '@' || lex.IsWordByte(r.byteAt(start-1)) || r.byteAt(start-1) == '@':
	case r.razor:
		return r.razorTag()
	case r.blade && isLetter(r.byteAt(start+1)):
		return r.bladeTag()
	case r.controlFlow:
		return r.controlFlowTag()
	}
	return tag{}, false
}

// controlFlowTag reads the head of one of Angular's blocks: @if (a; as b), @for (item of items; track item.id).
// A loop's variable is taken to last until the element around it ends.
func (r *tagReader) controlFlowTag() (tag, bool) {
	ahead := *r
	isLoop := ahead.take("@for")
	if !isLoop && !slices.ContainsFunc([]string{"@if", "@else if", "@switch", "@case"}, ahead.take) {
		return tag{}, false
	}
	if ahead.skip(space); ahead.peek() != '(' {
		return tag{}, false
	}
	first := ahead.at + 1
	ahead.balanced()
	head, _, _ := strings.Cut(r.text[first:max(ahead.at-1, first)], ";")
	found := tag{whole: span(r.at, ahead.at), code: r.trimmed(span(first, first+len(head))), syntax: scriptSyntax}
	if isLoop {
		found.code.Start, found.isStatement = r.at+1, true
	}
	r.at = ahead.at
	return found, true
}

func (r *tagReader) delimited(d delimiter) (tag, bool) {
	if r.unclosed[d.close] {
		return tag{}, false
	}
	start := r.at + len(d.open)
	size := strings.Index(r.text[start:], d.close)
	if size < 0 {
		r.unclosed[d.close] = true
		return tag{}, false
	}
	found := tag{span(r.at, start+size+len(d.close)), span(start, start+size), d.syntax, d.isComment, d.isStatement}
	r.at = found.whole.End
	if d.isComment {
		r.Comment(found.whole)
	}
	// These marks only steer white space and escaping.
	code := strings.TrimLeft(r.spelled(found.code), "-~=+")
	found.code.Start = found.code.End - len(code)
	found.code = r.trimmed(span(found.code.Start, found.code.Start+len(strings.TrimRight(code, "-~"))))
	return found, true
}

// balanced passes over a bracket and all up to its match.
func (r *tagReader) balanced() {
	open := r.peek()
	closer := ")]}"[strings.IndexByte("([{", open)]
	for depth := 0; r.more(); {
		switch next := r.peek(); next {
		case open:
			depth++
		case closer:
			depth--
		case '"', '\'', '`':
			end := closingQuote(r.text, r.at, min(r.at+maxQuoted, len(r.text)), true)
			if end > 0 && !strings.Contains(r.text[r.at:end], "\n") {
				r.at = end
			}
		}
		if r.at++; depth == 0 {
			return
		}
	}
}

// maxQuoted bounds the search for a closing quote where an apostrophe may be prose.
const maxQuoted = 500

func (r *tagReader) bladeTag() (tag, bool) {
	start := r.at
	r.at++
	name := r.spelled(r.name())
	end := r.at
	switch r.skip(" "); {
	case r.peek() == '(':
		r.balanced()
	case name == "php":
		r.at = start
		return r.delimited(delimiter{open: "@php", close: "@endphp", syntax: phpSyntax, isStatement: true})
	case r.peek() == '=' || r.peek() == '.':
		// Vue's and Alpine's @click="..." is an attribute.
		r.at = start
		return tag{}, false
	default:
		r.at = end
	}
	return tag{whole: span(start, r.at), code: span(start+1, r.at), syntax: phpSyntax, isStatement: true}, true
}

func (r *tagReader) razorTag() (tag, bool) {
	start := r.at
	r.at++
	found := tag{syntax: scriptSyntax}
	switch name := r.spelled(r.name()); name {
	case "page", "model", "inject", "attribute", "layout", "inherits", "implements", "namespace":
		// A directive takes the rest of its line, without parentheses.
		r.until("\n")
		found.syntax, found.isStatement = tagSyntax, true
	case "if", "foreach", "for", "while", "switch", "using", "code", "functions":
		r.skip(space)
		found.isStatement = true
		if r.peek() == '(' || r.peek() == '{' {
			r.balanced()
		}
	case "":
		if r.peek() != '(' && r.peek() != '{' {
			r.at = start
			return tag{}, false
		}
		r.balanced()
	default:
		if name == "await" && r.take(" ") {
			r.name()
		}
		r.razorChain()
	}
	found.whole, found.code = span(start, r.at), span(start+1, r.at)
	return found, true
}

func (r *tagReader) razorChain() {
	for {
		switch {
		case r.peek() == '(' || r.peek() == '[':
			r.balanced()
		case r.peek() == '.' && isLetter(r.byteAt(r.at+1)), r.sees("?."):
			r.pass(".")
			r.name()
		default:
			return
		}
	}
}
