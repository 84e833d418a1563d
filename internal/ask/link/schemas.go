package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// schemas knows whose .proto file or GraphQL schema counts. A client often keeps a copy, which keeps nothing alive
// that the server has lost.
type schemas struct {
	// members holds, for each service or type, the members that each repository declares.
	members map[string]map[string][]string
	// serves and calls say what a repository does with a kind: it answers its names, or asks for them.
	serves, calls map[owned]bool
}

func ownerOf(id string) (owner, member string) {
	owner, member, _ = strings.Cut(id, ".")
	return owner, member
}

// roleKey returns what a repository may be the server of: one gRPC service, or the whole GraphQL schema.
func roleKey(repo, id string) owned {
	if kind, _ := resource.Split(id); kind == resource.GraphQL {
		return owned{repo, string(kind)}
	}
	owner, _ := ownerOf(id)
	return owned{repo, owner}
}

func newSchemas(sites []report.Site) schemas {
	s := schemas{map[string]map[string][]string{}, map[owned]bool{}, map[owned]bool{}}
	for _, site := range sites {
		kind, _ := resource.Split(site.Resource)
		if kind != resource.RPC && kind != resource.GraphQL || site.Test {
			continue
		}
		owner, member := ownerOf(site.Resource)
		switch role := roleKey(site.Repo, site.Resource); site.Access {
		case report.Declare:
			if s.members[owner] == nil {
				s.members[owner] = map[string][]string{}
			}
			s.members[owner][site.Repo] = append(s.members[owner][site.Repo], member)
			s.serves[role] = s.serves[role] || strings.HasSuffix(site.Scope, " code")
		case report.Bind:
			s.serves[role] = true
		default:
			s.calls[role] = true
		}
	}
	return s
}

// lookup holds a use to the declarations of the repositories that serve its service or type.
func (s schemas) lookup(repo string, site resource.Site) resource.Verdict {
	id := site.Resource()
	owner, member := ownerOf(id)
	if s.serves[roleKey(repo, id)] && s.members[owner][repo] != nil || !site.IsLive() {
		return resource.Verdict{}
	}
	var declared []string
	for other, members := range s.members[owner] {
		// A repository that only declares may serve in a language whose handlers are not read.
		if role := roleKey(other, id); other != repo && (s.serves[role] || !s.calls[role]) {
			declared = append(declared, members...)
		}
	}
	isSame := func(name string) bool {
		return name == member || site.Kind == resource.RPC && strings.EqualFold(name, member)
	}
	if len(declared) == 0 || slices.ContainsFunc(declared, isSame) {
		return resource.Verdict{}
	}
	return resource.Verdict{
		State: resource.Unknown, Problem: fmt.Sprintf("the repository that serves it declares no %s", site.Name),
		Nearest: func() string { return near.Name(member, declared) },
	}
}

// followPaths names the fields that a client without a schema asks for. Its scan knows only their paths from the root,
// such as Query.trail.height, and the declarations say which type each step leads to.
func followPaths(sites []report.Site) {
	holds := map[string]string{}
	for _, site := range sites {
		if kind, _ := resource.Split(site.Resource); kind == resource.GraphQL && site.Access == report.Declare {
			holds[site.Resource] = site.Carries
		}
	}
	for i, site := range sites {
		if kind, _ := resource.Split(site.Resource); kind != resource.GraphQL || site.Access == report.Declare {
			continue
		}
		for strings.Count(sites[i].Resource, ".") > 1 {
			steps := strings.SplitN(sites[i].Resource, ".", 3)
			next := holds[steps[0]+"."+steps[1]]
			// A type's name has no dot, so each step shortens the path.
			if next == "" || strings.Contains(next, ".") {
				// The step before is the one to report.
				sites[i].Evidence = resource.NameOnly.String()
				break
			}
			sites[i].Resource = next + "." + steps[2]
		}
	}
}
