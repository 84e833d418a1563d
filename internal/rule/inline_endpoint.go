package rule

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/request"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var inlineEndpoint = rule{
	Rule: report.Rule{
		ID: "inline-endpoint", Risk: report.Medium,
		Summary: "A hard-coded URL or API path in a request",
		Explanation: "A request spells its URL or path in place, so nothing tells this code when the endpoint moves. " +
			"The risk is low where the path matches a handler in the repository, since `shadowscan diff` then " +
			"notices, and where the base URL is given elsewhere. A path on a base that is read from env or " +
			"settings is no finding of this rule.",
		Example:     `fetch("/telemetry/v2/beat")`,
		Fix:         "Take the base URL from a setting, and keep the paths in one client.",
		Descriptive: true,
	},
	check: inlineEndpoints,
}

func inlineEndpoints(in *Input) []Finding {
	var findings []Finding
	unknown := in.unknownRequests()
	// A place that reads in several ways has one finding, for the reading that is best known.
	at, isExempt := map[fact.Place]int{}, map[fact.Place]bool{}
	for _, r := range in.Requests.Requests {
		isExempt[r.At] = isExempt[r.At] || isUntracked(in, r) || r.Configured && r.Host != ""
	}
	for i, r := range in.Requests.Requests {
		isExcused := r.Configured || isExempt[r.At] || request.IsReserved(r.Host)
		if r.Link || unknown[i] || isExcused || !resource.IsLive(r.At) {
			continue
		}
		f := describeEndpoint(in, r)
		first, seen := at[r.At]
		if !seen {
			at[r.At], findings = len(findings), append(findings, f)
			continue
		}
		ids := findings[first].Resources
		if f.Risk == report.Low && findings[first].Risk != report.Low {
			findings[first], ids = f, slices.Concat(f.Resources, ids)
		}
		for _, id := range f.Resources {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		findings[first].Resources = ids
	}
	return findings
}

func describeEndpoint(in *Input, r request.Request) Finding {
	f := Finding{At: r.At, Resources: r.Resources()}
	switch handler := r.Match.Handler; {
	case handler != nil:
		f.Risk, f.Related = report.Low, []Note{{handler.At, "the handler"}}
		f.Message = fmt.Sprintf("spells the path of %s, whose handler is in %s", r.Path, handler.At.File.Path)
		f.Fix = "Change this call along with its handler; `shadowscan diff` checks that they still agree."
	case r.Host != "":
		f.Message = fmt.Sprintf("spells the URL of %s in the request", r.Host)
	case r.Match.Served:
		f.Risk, f.Message = report.Low, fmt.Sprintf("spells the path %s in the request", r.Path)
	case r.Based:
		f.Message = fmt.Sprintf("spells the path %s, on a base URL that is given elsewhere", r.Path)
	case in.Routes.Incomplete:
		f.Message = "spells the path " + r.Path + ", whose handler may be in a submodule that is not checked out"
	default:
		f.Message = fmt.Sprintf("spells the path %s, which no handler in this repository serves", r.Path)
	}
	if r.Based && r.Host == "" || isBuildOrDocumentation(r.At.File) {
		f.Risk = report.Low
	}
	return f
}
