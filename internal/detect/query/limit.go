package query

import "github.com/shadowscan/shadowscan/internal/budget"

// The limits on finding SQL. Where one is passed, the report lists the place.
var (
	piecesLimit   = budget.Limit{Max: 200_000, What: "pieces of SQL text in one file"}
	callsLimit    = budget.Limit{Max: 5000, What: "calls of the helpers that build one statement"}
	variantsLimit = budget.Limit{Max: 64, What: "variants of one statement"}
	bytesLimit    = budget.Limit{Max: 4 << 20, What: "bytes in the variants of one statement"}
	nestingLimit  = budget.Limit{Max: 12, What: "SQL templates inside each other"}
	flowLimit     = budget.Limit{Max: 400, What: "expressions that one SQL string flows into"}
	functionLimit = budget.Limit{Max: 5000, What: "expressions in a function that adds clauses to a statement"}
	insertsLimit  = budget.Limit{Max: 64, What: "INSERTs of one name in a SQL file"}
)

// The limits on proving that a spliced value is safe. Past them it counts as unsafe, so nothing is lost.
const (
	maxProofDepth = 12
	maxProofWork  = 4 << 20
	// maxGuarded bounds the nodes of a function whose conditions are read.
	maxGuarded = 5000
)
