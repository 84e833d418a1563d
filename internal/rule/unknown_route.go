package rule

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// unknownRoutes is the part of unknown-reference that is about routes.
func unknownRoutes(in *Input) []Finding {
	var findings []Finding
	unknown := in.unknownRequests()
	for i, r := range in.Requests.Requests {
		if !unknown[i] {
			continue
		}
		// One call in a loop over paths is one fault.
		if last := len(findings) - 1; last >= 0 && findings[last].At == r.At {
			if id := resource.Route.ID(r.Path); !slices.Contains(findings[last].Resources, id) {
				findings[last].Resources = append(findings[last].Resources, id)
				findings[last].Message += "; nor " + r.Path
			}
			continue
		}
		f := Finding{
			Risk: report.Medium, At: r.At, Resources: r.Resources(), Message: fmt.Sprintf("no handler serves %s", r.Path),
			Fix: "Correct the path, or add the handler.",
		}
		if r.Nearest != "" {
			f.Message += "; the nearest is " + r.Nearest
		}
		findings = append(findings, f)
	}
	return findings
}

// unknownRequests tells, index for index, which requests are meant for this repository and match none of its handlers.
func unknownRequests(in *Input) []bool {
	requests := in.Requests.Requests
	// An unknown base may be anybody's server. It counts as ours in a file where most such paths match a handler.
	balance, isBased := map[*fact.File]int{}, map[fact.Place]bool{}
	// A place that can read in several ways is wrong only if all of them are.
	isServed := map[fact.Place]bool{}
	for _, r := range requests {
		isBased[r.At] = isBased[r.At] || r.Based
		isServed[r.At] = isServed[r.At] || !r.Match.Unknown
		switch {
		case !r.Based && r.Host == "":
		case r.Match.Handler != nil:
			balance[r.At.File]++
		default:
			balance[r.At.File]--
		}
	}
	unknown := make([]bool, len(requests))
	for i, r := range requests {
		unknown[i] = !isServed[r.At] && (!isBased[r.At] && r.Host == "" || balance[r.At.File] >= 0)
	}
	excuseMassFailures(in, unknown)
	return unknown
}

// So many unknown paths are no slips, if too few beside them match.
const (
	unknownInFile    = 3
	unknownInProject = 20
)

// excuseMassFailures clears the requests of a server's file in which none matches, which is the client of another
// server, and those of a project in which most fail, whose URLs something rewrites.
func excuseMassFailures(in *Input, unknown []bool) {
	type tally struct{ matched, unknown int }
	files, projects := map[*fact.File]*tally{}, map[*project.Project]*tally{}
	tallies := func(file *fact.File) (inFile, inProject *tally) {
		owner := in.Scan.Projects.Of(file.Path)
		files[file], projects[owner] = cmp.Or(files[file], &tally{}), cmp.Or(projects[owner], &tally{})
		return files[file], projects[owner]
	}
	for i, r := range in.Requests.Requests {
		if r.Link || r.At.File.Test {
			continue
		}
		switch inFile, inProject := tallies(r.At.File); {
		case unknown[i]:
			inFile.unknown, inProject.unknown = inFile.unknown+1, inProject.unknown+1
		case r.Match.Handler != nil:
			inFile.matched, inProject.matched = inFile.matched+1, inProject.matched+1
		}
	}
	for i, r := range in.Requests.Requests {
		if !unknown[i] || r.Link {
			continue
		}
		inFile, inProject := tallies(r.At.File)
		language := r.At.File.Language.Family()
		isClient := language != fact.JavaScript && language != fact.Template && inFile.matched == 0 && inFile.unknown >= unknownInFile
		unknown[i] = !isClient && (inProject.unknown < unknownInProject || inProject.unknown <= inProject.matched)
	}
}
