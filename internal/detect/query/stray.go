package query

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// A stray is a clause whose way into a statement could not be followed: it goes to a builder that the catalogue
// lacks, or through a field or an interface. It gives the sites that the schema vouches for.

var strayClause = regexp.MustCompile(`(?is)\(\s*select\s.*\sfrom\s|^\s*(\w+\s+){0,2}join\s+\S+\s.*\bon\b.*=|` +
	`^\s*(and\s|or\s|where\s)?[\s(]*\w+\.\w+\s*([<>!=]+|\s(not\s+)?(i?like|in))[\s(]*([?@:$]|%s)`)

// mayStray is a cheap test of every literal, before strayClause.
func mayStray(content string) bool {
	const shortest = len("t.a = ?")
	if len(content) < shortest || !strings.Contains(content, " ") {
		return false
	}
	return strings.Contains(content, "elect") || strings.Contains(content, "ELECT") ||
		strings.Contains(content, ".") && strings.ContainsAny(content, "=?<>") && !strings.Contains(content, "</")
}

// collectStrays reads the clauses that are part of none of this file's statements.
func (c *collector) collectStrays() {
	if !c.file.Language.IsCode() {
		return
	}
	statements := c.candidates
	c.candidates = nil
	for literal := range c.file.Root().Below(fact.Literal) {
		if !mayStray(literal.Name()) || c.covered[literal] || c.pieces > maxPieces || isMessage(literal) {
			continue
		}
		if strayClause.MatchString(literal.Name()) {
			c.addStray(literal)
		}
	}
	c.strays, c.candidates = c.candidates, statements
}

func (c *collector) addStray(literal fact.Node) {
	whole := wholeText(literal)
	value := c.Eval(whole)
	if tag := whole.Parent(); tag.Has(fact.Tagged) {
		value = tagged(tag, nil)
	}
	texts := render(c.Evaluator, value, false)
	for _, t := range texts {
		c.pieces += len(t.pieces)
	}
	first := len(c.candidates)
	c.add(whole, texts, func(t *text) *candidate {
		if t.head().at.File == nil {
			return nil
		}
		return &candidate{fragment: true, clause: clauseOf(t.String()), sources: []sql.Source{{}}}
	})
	for _, added := range c.candidates[first:] {
		added.node = literal
	}
}

var joinStart = regexp.MustCompile(`(?i)^\s*(\w+\s+){0,2}join\s`)

func clauseOf(text string) sql.Clause {
	if joinStart.MatchString(text) {
		return sql.Sources
	}
	return sql.Condition
}

// addStrays adds the sites of the strays that neither another file's statement nor an ORM has taken.
func (d *Detector) addStrays(r *Result) {
	if len(d.strays) == 0 {
		return
	}
	for _, c := range d.candidates {
		d.cover(c)
	}
	for _, c := range d.strays {
		if d.covered[c.node] || d.migrations[c.node.File()] {
			continue
		}
		var found resource.Found
		d.sites(c, &found)
		view := d.view(c.at.File)
		var tables []string
		for _, site := range found.Sites {
			state := view.Table(site.Name).State
			if cut := strings.LastIndexByte(site.Name, '.'); site.Kind == resource.Column {
				state = view.Column(site.Name[:cut], site.Name[cut+1:]).State
			}
			if state != schema.Live {
				continue
			}
			if r.Add(site); site.Kind == resource.Table && !slices.Contains(tables, site.Name) {
				tables = append(tables, site.Name)
			}
		}
		// Whatever else it takes in may have been checked by the code that it goes to.
		s := c.statement(tables)
		if s.Splices = slices.DeleteFunc(s.Splices, func(s Splice) bool { return s.Role != sql.AsValue }); len(tables) > 0 {
			r.Statements = append(r.Statements, s)
		}
	}
}

// cover notes the literals of a candidate that could be taken for strays.
func (d *Detector) cover(c *candidate) {
	for _, v := range c.variants {
		for _, p := range v.pieces {
			if !p.hole && p.value != nil {
				if _, strays := d.covered[p.value.Node]; strays {
					d.covered[p.value.Node] = true
				}
			}
		}
	}
}
