package format

import (
	"regexp"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// loopForms returns the ways in which templates head a loop. Each has the groups "item" and "items".
var loopForms = sync.OnceValue(func() []*regexp.Regexp {
	var forms []*regexp.Regexp
	for _, form := range []string{
		`^(?:foreach|forelse)\s*\((?P<items>.+?)\s+as\s+(?:\$\w+\s*=>\s*)?(?P<item>\$\w+)`,
		`^#each\s+(?P<items>\S+)\s+as\s+\|?(?P<item>\w+)`,
		`^range\s+(?:(?:\$\w+\s*,\s*)?(?P<item>\$\w+)\s*:?=\s*)?(?P<items>.+)`,
		`^(?P<items>.+?)\.(?:each|find_each|each_with_index|reverse_each|map)\s+do\s*\|(?P<item>\w+)`,
		// Any other call with a block is read as a loop over what it yields: form_with(model: item) do |f|.
		`^(?P<items>.+?)\s+do\s*\|(?P<item>\w+)[^|]*\|$`,
		`^(?P<items>\S+?)\.forEach\(\s*(?:function\s*)?\(?\s*(?P<item>\w+)`,
		`^(?:for|foreach)\s*\(\s*[\w.<>?]+\s+(?P<item>\w+)\s+(?:in|of)\s+(?P<items>.+)\)`,
		`^(?:for\s+|let\s+)?\(?(?P<item>\w+)(?:\s*,\s*\w+)*\)?(?:\s+in\s|\s+of\s|\s*:)\s*(?P<items>.+)`,
	} {
		forms = append(forms, regexp.MustCompile("(?s)"+form))
	}
	return forms
})

// loopVariable returns the Var that the head of a loop defines, if code is one.
func (c *cursor) loopVariable(code fact.Span, s syntax) fact.ID {
	code = c.trimmed(code)
	for _, form := range loopForms() {
		match := form.FindStringSubmatchIndex(c.spelled(code))
		if match == nil {
			continue
		}
		group := func(name string) fact.Span {
			i := 2 * form.SubexpIndex(name)
			return span(code.Start+max(match[i], 0), code.Start+max(match[i+1], 0))
		}
		item, items := group("item"), c.withoutDollar(group("items"))
		if before, filters, _ := strings.Cut(c.spelled(items), "|"); s == tagSyntax && keepsItems(filters) {
			items.End = items.Start + len(before)
		}
		name := c.spelled(item)
		if name == "" {
			name = "."
		}
		element := c.Add(c.Node(fact.Element, items), fact.Object, expression(*c, items, s))
		return c.Add(c.Named(fact.Var, code, name, item.Start), fact.Value, element)
	}
	return 0
}

var (
	filtersForm = sync.OnceValue(func() *regexp.Regexp {
		// Filters that only sort or choose, and whose arguments hold no name: |sort(reverse=true)|slice:":5".
		const filter = `\w*(?:sort|order|reverse|slice|select|reject|unique|list|limit|shuffle)\w*`
		return regexp.MustCompile(`^(?:\s*` + filter + `(?::\s*(?:"[^"]*"|'[^']*'|\w+)|\([^().]*\))?\s*\|?)+$`)
	})
	regroupForm = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^regroup\s+([\w.]+)\S*\s+by\s+\S+\s+as\s+(\w+)`)
	})
)

// keepsItems tells whether a chain of filters gives items of the list that it is given.
func keepsItems(filters string) bool { return filtersForm().MatchString(filters) }

// regroup defines the variable of {% regroup items by key as groups %}, each of whose groups has some items as "list".
func (r *markupReader) regroup(found tag) {
	r.add(r.hole(found))
	match := regroupForm().FindStringSubmatchIndex(r.spelled(found.code))
	if match == nil || !openLimit.AllowsAt(r.Builder, len(r.open), found.whole.Start) {
		return
	}
	items := span(found.code.Start+match[2], found.code.Start+match[3])
	name := span(found.code.Start+match[4], found.code.Start+match[5])
	group := r.Group(fact.Map, items, r.Pair(items, r.Word(items, "list"), expression(r.cursor, items, found.syntax)))
	variable := r.Add(
		r.Named(fact.Var, found.code, r.spelled(name), name.Start),
		fact.Value,
		r.Group(fact.List, items, group),
	)
	r.open = append(r.open, frame{start: found.whole.Start, variable: variable})
}

// statement reads a tag that stands between elements, which may open or close a block.
func (r *markupReader) statement(found tag) {
	if found.isComment {
		return
	}
	code := r.spelled(found.code)
	first := code[:strings.IndexAny(code+" ", "("+space)]
	switch first {
	case "end", "endfor", "endforeach", "endforelse", "/each", "}", "})", "});":
		r.closeBlock()
		return
	case "for", "foreach", "forelse", "range", "#each":
		r.openBlock(found, true)
		return
	case "regroup":
		r.regroup(found)
		return
	}
	switch {
	case found.syntax == rubySyntax && strings.HasSuffix(code, " do"),
		found.syntax == rubySyntax && strings.HasSuffix(code, "|") && strings.Contains(code, " do"),
		found.syntax == scriptSyntax && !r.razor && !r.svelte && strings.HasSuffix(code, "{") && code[0] != '}':
		r.openBlock(found, true)
	case found.syntax == rubySyntax && (first == "if" || first == "unless" || first == "case" || first == "while"),
		found.syntax == tagSyntax && !found.isStatement && lex.Among(first, "if with define block"):
		r.openBlock(found, false)
	default:
		r.add(r.hole(found))
	}
}

func (r *markupReader) openBlock(found tag, mayLoop bool) {
	var variable fact.ID
	if mayLoop {
		variable = r.loopVariable(found.code, found.syntax)
	}
	if variable == 0 || !openLimit.AllowsAt(r.Builder, len(r.open), found.whole.Start) {
		r.blocks = append(r.blocks, 0)
		r.add(r.hole(found))
		return
	}
	r.blocks = append(r.blocks, len(r.open))
	r.open = append(r.open, frame{start: found.whole.Start, variable: variable})
}

func (r *markupReader) closeBlock() {
	if len(r.blocks) == 0 {
		return
	}
	loop := r.blocks[len(r.blocks)-1]
	r.blocks = r.blocks[:len(r.blocks)-1]
	// An end tag may have closed the loop already, with the element around it.
	if loop > 0 && loop < len(r.open) && r.open[loop].name == "" {
		r.closeFrom(loop)
	}
}
