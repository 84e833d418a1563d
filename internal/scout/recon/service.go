package recon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/report"
)

// ways says how a service reaches another by each protocol.
var ways = map[string]string{
	"http": "calls %s by HTTP", "grpc": "calls %s by gRPC", "graphql": "calls %s by GraphQL",
	"queue": "sends to %s by a queue", "address": "has the address of %s",
}

// serviceMap describes each service that reaches another, and cites a line for each tie.
func (v surveyor) serviceMap() (claims []survey.Claim) {
	for _, service := range v.Report.Services {
		// Only a Dockerfile marks such a folder. Its scripts are no service beside the code that the image holds.
		isWrapper := service.Folder != "" && v.projectOf(service.Folder+"/") != service.Folder
		if isWrapper && slices.Contains(v.Stack.Projects, "") && len(v.Stack.Projects) == 1 {
			continue
		}
		claim := survey.Claim{Name: service.Name, Category: "service"}
		var ties []string
		for _, way := range survey.GroupBy(service.Calls, func(call report.ServiceCall) string { return call.By }) {
			var others []string
			for _, call := range way.Items {
				others = append(others, call.To)
				focus := ""
				if len(call.Via) > 0 {
					focus = resource.Bare(call.Via[0])
				}
				claim.Evidence = append(claim.Evidence, v.Sources.At(call.File, call.Line, focus)...)
			}
			ties = append(ties, fmt.Sprintf(cmp.Or(ways[way.Key], "reaches %s"), page.List(page.Codes(others), 8)))
		}
		if service.Folder != "" && service.Folder != "." {
			ties = append(ties, "its code is in "+page.Code(service.Folder+"/"))
		}
		if claim.Detail = strings.Join(ties, "; "); len(claim.Evidence) > 0 {
			claims = append(claims, claim)
		}
	}
	// Those with most ties say most of the whole.
	slices.SortStableFunc(claims, func(a, b survey.Claim) int { return len(b.Evidence) - len(a.Evidence) })
	return claims
}
