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

// A detached clause is one whose way into a statement could not be followed: it goes to a builder that the catalogue
// lacks, or through a field or an interface. It gives sites only for the names that the schema has.

var clausePattern = regexp.MustCompile(`(?is)\(\s*select\s.*\sfrom\s|^\s*(\w+\s+){0,2}join\s+\S+\s.*\bon\b.*=|` +
	`^\s*(and\s|or\s|where\s)?[\s(]*\w+\.\w+\s*([<>!=]+|\s(not\s+)?(i?like|in))[\s(]*([?@:$]|%s)`)

// mayBeClause is a cheap test of every literal, before clausePattern.
func mayBeClause(content string) bool {
	const shortest = len("t.a = ?")
	if len(content) < shortest || !strings.Contains(content, " ") {
		return false
	}
	selects := strings.Contains(content, "elect") || strings.Contains(content, "ELECT")
	compares := strings.Contains(content, ".") && strings.ContainsAny(content, "=?<>")
	return selects || compares && !strings.Contains(content, "</")
}

// collectDetached reads the clauses that are part of none of this file's statements.
func (c *collector) collectDetached() {
	if !c.file.Language.IsCode() {
		return
	}
	statements := c.candidates
	c.candidates = nil
	for literal := range c.file.Root().Below(fact.Literal) {
		if !mayBeClause(literal.Name()) || c.covered[literal] || isMessage(literal) {
			continue
		}
		if clausePattern.MatchString(literal.Name()) && c.hasRoom(literal) {
			c.addDetached(literal)
		}
	}
	c.detached, c.candidates = c.candidates, statements
}

func (c *collector) addDetached(literal fact.Node) {
	whole := wholeText(literal)
	value := c.Eval(whole)
	if tag := whole.Parent(); tag.Has(fact.Tagged) {
		value = tagged(tag, nil)
	}
	texts := render(c.Evaluator, value, false)
	c.count(texts)
	first := len(c.candidates)
	c.add(whole, texts, func(t *text) *candidate {
		if t.head().at.File == nil {
			return nil
		}
		return &candidate{fragment: true, clause: clauseOf(t.sql), sources: []sql.Source{{}}}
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

// detachedSites returns the sites of the clauses that neither another file's statement nor an ORM has taken.
func (d *Detector) detachedSites() *outcome {
	r := &outcome{}
	if len(d.detached) == 0 {
		return r
	}
	for _, c := range d.candidates {
		d.cover(c)
	}
	for _, c := range d.detached {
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
		// Only values count: the code that takes the clause may check the identifiers in it.
		s := c.statement(tables)
		s.Splices = slices.DeleteFunc(s.Splices, func(s Splice) bool { return s.Role != sql.AsValue })
		if len(tables) > 0 {
			r.statements = append(r.statements, s)
		}
	}
	return r
}

// cover notes the literals of a candidate that could be taken for detached clauses.
func (d *Detector) cover(c *candidate) {
	for _, p := range c.pieces {
		if !p.hole && p.from != nil {
			if _, isClause := d.covered[p.from.node]; isClause {
				d.covered[p.from.node] = true
			}
		}
	}
}
