package schema

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

var (
	// A dump may hold a million INSERTs.
	usesLimit  = budget.Limit{Max: 50_000, What: "uses of tables and columns in one history"}
	depthLimit = budget.Limit{Max: sql.MaxDepth, What: "levels of nesting in a SQL statement"}
)

// OverrunsOf returns the limits that reading a statement passed.
func OverrunsOf(statement sql.Statement, place func(offset int) fact.Place) []budget.Overrun {
	if !statement.TooDeep {
		return nil
	}
	return []budget.Overrun{{At: place(statement.Start), Limit: depthLimit}}
}

// withinLimit returns the uses that a history keeps. Past its limit, those are the first of each name and access.
func (r *replay) withinLimit(uses []Site) []Site {
	if len(r.sites) < usesLimit.Max {
		return uses
	}
	if r.usedPastLimit == nil {
		r.usedPastLimit = map[Site]bool{}
		r.overruns = append(r.overruns, budget.Overrun{At: r.placeOf(Step{}), Limit: usesLimit})
	}
	return slices.DeleteFunc(uses, func(use Site) bool {
		use.At = fact.Place{}
		repeats := r.usedPastLimit[use]
		r.usedPastLimit[use] = true
		return repeats
	})
}
