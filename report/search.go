package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
)

// RenderSearch writes the results of a search, which come best first, as text or json.
func RenderSearch(w io.Writer, results []Place, options Options) error {
	if options.Format == "json" {
		// Unlike a Place, a result always has its symbol and score.
		type result struct {
			Place
			Symbol string  `json:"symbol"`
			Score  float64 `json:"score"`
		}
		return encodeJSON(w, struct {
			Version int      `json:"version"`
			Results []result `json:"results"`
		}{Version, rowsOf(results, func(p Place) result { return result{p, p.Symbol, p.Score} })})
	}
	found := list(pen{options.Color}, "Similar code, best first", results, 1, func(p Place) []cell {
		return []cell{{dim, fmt.Sprintf("%5.2f", p.Score)}, {cyan, p.location()},
			{"", cmp.Or(p.Symbol, quoteBeside(p.Quote, p.location()))}}
	})
	if len(results) == 0 {
		found = fixed("No code matches. Try other words, as the code would spell them, or FILE:LINE.")
	}
	return buffered(w, func(w *bufio.Writer) error { return writePage(w, []section{found}, options) })
}
