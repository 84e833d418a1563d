package rule

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/report"
)

// unknownRoutes is the part of unknown-reference that is about routes.
func unknownRoutes(in *Input) []Finding {
	var findings []Finding
	unknown := unknownRequests(in)
	for i, r := range in.Requests.Requests {
		if !unknown[i] {
			continue
		}
		// One call in a loop over paths is one fault.
		if last := len(findings) - 1; last >= 0 && findings[last].At == r.At {
			if id := detect.Route.ID(r.Path); !slices.Contains(findings[last].Resources, id) {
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
	return unknown
}
