package rule

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// routeNamespace answers for routes. A call has the id of the handler that it matches, so the plain set knows the
// live ones, and only the route table can tell which of the others are unknown.
type routeNamespace struct {
	*resource.Set
	unknown map[routeCall]resource.Verdict
}

type routeCall struct {
	at   fact.Place
	path string
}

func newRouteNamespace(in *Input, declared *resource.Set) routeNamespace {
	n := routeNamespace{declared, map[routeCall]resource.Verdict{}}
	var last routeCall
	for i, r := range in.Requests.Requests {
		if !in.unknownRequests()[i] {
			continue
		}
		// One call in a loop over paths is one fault.
		if verdict, id := n.unknown[last], resource.Route.ID(r.Path); last.at == r.At {
			if !slices.Contains(verdict.Resources, id) {
				verdict.Resources, verdict.Problem = append(verdict.Resources, id), verdict.Problem+"; nor "+r.Path
				n.unknown[last] = verdict
			}
			continue
		}
		last = routeCall{r.At, r.Path}
		n.unknown[last] = resource.Verdict{
			State: resource.Unknown, Resources: r.Resources(), Problem: "no handler serves " + r.Path,
			Fix: "Correct the path, or add the handler.", Nearest: func() string { return r.Nearest },
		}
	}
	return n
}

func (n routeNamespace) Lookup(site resource.Site) resource.Verdict {
	if verdict, isUnknown := n.unknown[routeCall{site.At, site.Name}]; isUnknown {
		return verdict
	}
	if verdict := n.Declared(site); verdict.State == resource.Live {
		return verdict
	}
	return resource.Verdict{}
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
	excuseOtherSites(in, unknown)
	return unknown
}

// excuseOtherSites clears the links of a project that serves nothing and reaches no other page than the root. It is a
// site of its own, such as the manual's.
func excuseOtherSites(in *Input, unknown []bool) {
	isOurs, links := map[*project.Project]bool{}, map[*project.Project]int{}
	for _, h := range in.Routes.Handlers {
		isOurs[in.Scan.Projects.Of(h.At.File.Path)] = true
	}
	for i, r := range in.Requests.Requests {
		owner := in.Scan.Projects.Of(r.At.File.Path)
		isOurs[owner] = isOurs[owner] || r.Match.Handler != nil && r.Path != "/"
		if r.Link && unknown[i] {
			links[owner]++
		}
	}
	for i, r := range in.Requests.Requests {
		if owner := in.Scan.Projects.Of(r.At.File.Path); r.Link && !isOurs[owner] && links[owner] >= unknownInFile {
			unknown[i] = false
		}
	}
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
		isClient := language != fact.JavaScript && language != fact.Template && inFile.matched == 0 &&
			inFile.unknown >= unknownInFile
		unknown[i] = !isClient && (inProject.unknown < unknownInProject || inProject.unknown <= inProject.matched)
	}
}
