package rule

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var sqlInterpolated = rule{
	Rule: report.Rule{
		ID:      "sql-interpolated",
		Risk:    report.High,
		Summary: "SQL text takes in something that is not constant.",
		Explanation: "Whoever controls the spliced text controls the statement. The risk is high where the text " +
			"stands in a value's place, so that a parameter would do, or where it comes from a request; " +
			"it is medium for an identifier or clause of unknown origin. Constants and choices among " +
			"them, numbers, generated placeholders, what a library quoted and tagged templates that bind " +
			"do not count.",
		Example: "cursor.execute(f\"SELECT id FROM users WHERE name = '{name}'\")",
		Fix: "Pass values as parameters; choose identifiers and clauses from constants, or let the driver " +
			"quote them.",
		Security: true,
	},
	check: checkInterpolated,
}

type line struct {
	file   *fact.File
	number int
}

func lineOf(at fact.Place) line { return line{at.File, at.Line()} }

func isDangerous(s query.Splice) bool { return s.Role == sql.AsValue || s.Request.File != nil }

// checkInterpolated reports dangerous splices once for each string, and the others once for each statement.
// A helper that many statements share is reported once.
func checkInterpolated(in *Input) (findings []Finding) {
	covered := map[line]bool{}
	for _, dangerous := range []bool{true, false} {
		for _, s := range in.Data.Statements {
			reported := map[fact.Place]int{}
			for _, splice := range s.Splices {
				if isDangerous(splice) != dangerous || covered[lineOf(splice.At)] || !resource.IsLive(s.At) {
					continue
				}
				covered[lineOf(splice.At)] = true
				group := s.At
				if dangerous {
					group = stringAround(splice.At)
				}
				if i, seen := reported[group]; seen {
					findings[i].Related = append(findings[i].Related, Note{splice.At, "also spliced in"})
				} else {
					reported[group] = len(findings)
					findings = append(findings, interpolation(s, splice))
				}
			}
		}
	}
	return foldRepeats(findings)
}

// minRepeats is how often one file splices in the same name before that is one finding: a schema or a prefix of tables.
const minRepeats = 5

func foldRepeats(findings []Finding) (folded []Finding) {
	type key struct {
		file    *fact.File
		message string
	}
	counts, firsts := map[key]int{}, map[key]int{}
	for _, f := range findings {
		counts[key{f.At.File, f.Message}]++
	}
	for _, f := range findings {
		k := key{f.At.File, f.Message}
		if i, seen := firsts[k]; seen && f.Risk == report.Medium && counts[k] >= minRepeats {
			folded[i].Related = append(folded[i].Related, Note{f.At, "also spliced in"})
			continue
		}
		firsts[k] = len(folded)
		folded = append(folded, f)
	}
	return folded
}

// stringAround returns the start of the template or concatenation that holds a place, or else the place.
func stringAround(at fact.Place) fact.Place {
	if text := at.Node().Enclosing(fact.Text); text.OK() && at.File.Language.IsCode() {
		at.Offset = text.Span().Start
	}
	return at
}

// longestCode bounds the expression that a message quotes.
const longestCode = 60

func interpolation(s query.Statement, splice query.Splice) Finding {
	code := "`" + splice.Code + "`"
	if len(splice.Code) > longestCode || splice.Code == "" || strings.ContainsAny(splice.Code, "\n`*") {
		code = "text that is not constant"
	}
	f := Finding{At: splice.At, Resources: tableIDs(s.Tables)}
	switch splice.Role {
	case sql.AsValue:
		f.Message, f.Fix = code+" is spliced into SQL as a value", "Pass it as a parameter of the statement."
	case sql.AsIdentifier:
		f.Message = code + " is spliced into SQL as an identifier"
		f.Fix = "Choose it from constants, or let the driver quote it."
	case sql.AsClause:
		f.Message = code + " is spliced into SQL as a clause"
		f.Fix = "Build the clause from constants, and pass its values as parameters."
	}
	if !isDangerous(splice) {
		f.Risk = report.Medium
	}
	if from := splice.Request; from.File != nil {
		f.Message += ", and comes from a request"
		if lineOf(from) != lineOf(splice.At) {
			f.Related = append(f.Related, Note{from, "the request brings it here"})
		}
	}
	if lineOf(s.At) != lineOf(splice.At) {
		f.Related = append(f.Related, Note{s.At, "the statement starts here"})
	}
	return f
}
