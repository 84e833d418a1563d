package query

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// candidate is SQL that an expression gives.
type candidate struct {
	// at is where it starts, and node the literal that starts it.
	at   fact.Place
	node fact.Node
	// end is the expression that holds all of it.
	end fact.Node
	// step is where it stands in a history: at its start, or at the call that gives a helper its names.
	step     fact.Node
	variants []*variant
	// pieces holds those of all variants, each once.
	pieces []*piece
	// certain is set when the text is certainly SQL, by its content or by the call that takes it.
	certain bool
	// fragment is set on text that is no whole statement.
	fragment bool
	// engine is the kind of database that it is sent to, where the code shows another than the application's own.
	engine string
	// clause and sources say what a fragment is, and of which query.
	clause  sql.Clause
	sources []sql.Source
}

// variant is one text of a candidate, and what it names.
type variant struct {
	*text
	statements []sql.Statement
}

// maxCompared bounds the candidates that each is compared with. Past it a repeat may stay, and nothing is lost.
const maxCompared = 300

// distinct drops each candidate that is only the start of another: a query that is logged before it is complete, or
// that was found both from its literal and from the call that takes it.
func distinct(all []*candidate) []*candidate {
	groups := map[fact.Place][]*candidate{}
	parts := map[*candidate]map[fact.Place]bool{}
	for i, c := range all {
		// The candidates belong to their files' parts, and one that is kept may become vouched for.
		c = new(*c)
		all[i], parts[c] = c, c.parts()
		groups[c.at] = append(groups[c.at], c)
	}
	dropped := map[*candidate]bool{}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *candidate) int { return len(parts[b]) - len(parts[a]) })
		var kept []*candidate
		for _, c := range group {
			i := slices.IndexFunc(kept, func(other *candidate) bool {
				return covers(parts[other], parts[c]) && (c.fragment || !other.fragment)
			})
			if dropped[c] = i >= 0; i >= 0 {
				kept[i].certain = kept[i].certain || c.certain
				kept[i].engine = cmp.Or(kept[i].engine, c.engine)
			} else if len(kept) < maxCompared {
				kept = append(kept, c)
			}
		}
	}
	return slices.DeleteFunc(all, func(c *candidate) bool { return dropped[c] })
}

// parts returns where the candidate's pieces stand.
func (c *candidate) parts() map[fact.Place]bool {
	parts := map[fact.Place]bool{}
	for _, p := range c.pieces {
		if p.isFromRequest() {
			parts[p.from.node.At()] = true
		}
		if p.isNamed() {
			parts[p.from.use.At()] = true
		}
		parts[p.at] = true
	}
	return parts
}

// gatherPieces sets pieces, once the candidate has all its variants. Those mostly repeat each other.
func (c *candidate) gatherPieces() {
	if c.pieces = slices.Clip(c.variants[0].pieces); len(c.variants) == 1 {
		return
	}
	seen := map[*piece]bool{}
	c.pieces = nil
	for _, v := range c.variants {
		for _, p := range v.pieces {
			if !seen[p] {
				seen[p], c.pieces = true, append(c.pieces, p)
			}
		}
	}
}

func covers(all, some map[fact.Place]bool) bool {
	for place := range some {
		if !all[place] {
			return false
		}
	}
	return true
}
