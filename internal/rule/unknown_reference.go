package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var unknownReference = rule{
	Rule: report.Rule{
		ID:      UnknownReference,
		Risk:    report.Medium,
		Summary: "Code uses a name that nothing in the repository declares.",
		Explanation: "It fires only where the declarations are known to be complete: on a column that its table " +
			"lacks, when every step that made the table could be read; on a table that the schema lacks, in a file " +
			"whose other tables are all known; on a route under a prefix that the repository serves; and on a name " +
			"of another kind that no dependency may declare. Most are typing mistakes, or names whose declaration " +
			"was never committed.",
		Example: "db.Query(\"SELECT emial FROM users\")",
		Fix:     unknownFix,
	},
	check: func(in *Input) []Finding { return oncePerLine(Unknown(withoutOtherReadings(in))) },
}

const unknownFix = "Correct the name, or declare it."

// withoutOtherReadings leaves out a table or column that is one of several readings of a fragment, if another exists.
// The code that chooses the fragment is not followed, so the unknown reading may never be put together.
func withoutOtherReadings(in *Input) []Reference {
	return slices.DeleteFunc(slices.Clone(in.missing()), func(r Reference) bool {
		site := r.Site
		if site.Kind != resource.Table && site.Kind != resource.Column {
			return false
		}
		for _, other := range resource.SitesAt(in.Sites, site.At) {
			// A table's name with an empty value in it is the start of the other readings.
			isCut := site.Kind == resource.Table && strings.HasPrefix(other.Name, site.Name)
			isReading := other.Kind == site.Kind && (isCut || isInFragment(site.At))
			if isReading && in.Namespaces.Lookup(other).State == resource.Live {
				return true
			}
		}
		return false
	})
}

// isInFragment tells whether a place stands in a string that starts no statement.
func isInFragment(at fact.Place) bool {
	text := at.Node()
	for text.Parent().Kind() == fact.Text {
		text = text.Parent()
	}
	for piece := range text.All() {
		if piece.Kind() == fact.Literal && strings.TrimSpace(piece.Name()) != "" {
			start := strings.ToLower(strings.TrimSpace(piece.Name()))
			return !lex.StartsWith(start, "select", "insert", "update", "delete", "with")
		}
	}
	return false
}

// Unknown returns a finding for each reference to a name that was never declared.
func Unknown(references []Reference) []Finding {
	return judged(UnknownReference, unknownFix, references, func(r Reference) (Finding, bool) {
		isDoubtful := r.Verdict.Doubtful || r.Site.Evidence.IsAssumed()
		if r.Verdict.State != resource.Unknown || r.Kind.Rules.Unknown == "" || isDoubtful {
			return Finding{}, false
		}
		f := Finding{Risk: r.Kind.Rules.Unknown, Message: cmp.Or(r.Verdict.Problem, "nothing declares "+r.subject())}
		if r.Verdict.Nearest == nil {
			return f, true
		}
		if nearest := r.Verdict.Nearest(); nearest != "" {
			f.Replacement = nearest
			f.Message += fmt.Sprintf("; the nearest is %q", nearest)
			f.Fix = fmt.Sprintf("Use %s if that is meant, or declare the %s.", nearest, r.Kind.Called())
		}
		return f, true
	})
}
