package topology

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// The ways in which one service reaches another.
const (
	byHTTP    = "http"
	byGRPC    = "grpc"
	byGraphQL = "graphql"
	byQueue   = "queue"
	byAddress = "address"
)

// hostInValue matches a host after a scheme, credentials or a connection string's key, before a port, or alone.
var hostInValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?:://(?:[^@/\s]*@)?|(?:host|server|source)=)([\w.-]+)|(?:^|,)([\w.-]+):[\d{$]|^([\w.-]+)$`,
	)
})

// addAddresses connects each service to those whose hosts its variables hold.
func (a *atlas) addAddresses(sites []report.Site) {
	readers := map[string][]string{}
	for _, site := range sites {
		if kind, name := resource.Split(
			site.Resource,
		); kind == resource.Env && site.Access != report.Declare &&
			!site.Test {
			readers[name] = append(readers[name], a.deployed.FolderOf(site.File))
		}
	}
	holders := map[fact.Place][]string{}
	for _, d := range a.deployed.Services {
		for _, entry := range d.Entries {
			holders[entry.At] = append(holders[entry.At], d.Folder)
		}
	}
	for _, d := range a.deployed.Services {
		for _, entry := range d.Entries {
			// A ConfigMap gives all its addresses to each service, though it is for those that read them.
			isReader := func(folder string) bool { return folder != "" && slices.Contains(readers[entry.Name], folder) }
			if !isReader(d.Folder) && slices.ContainsFunc(holders[entry.At], isReader) {
				continue
			}
			isAddress := lex.ContainsAny(
				strings.ToLower(entry.Name),
				"host",
				"addr",
				"url",
				"uri",
				"endpoint",
				"server",
			)
			for _, match := range hostInValue().FindAllStringSubmatch(strings.ToLower(entry.Value), -1) {
				// A lone word may as well be the name of a user or a database.
				if match[3] == "" || isAddress {
					connect(a.serviceOf(d), a.answering(match[1]+match[2]+match[3]), report.ServiceCall{
						By:   byAddress,
						Via:  []string{resource.Env.ID(entry.Name)},
						File: entry.At.File.Path,
						Line: entry.At.Line(),
					})
				}
			}
		}
	}
}

// side returns how a site ties services, and whether it is the side that answers. The way is "" for other sites.
func side(site *report.Site) (by string, answers bool) {
	kind, name := resource.Split(site.Resource)
	isCode := fact.Language(site.Language).IsCode()
	switch {
	case site.Test || site.Generated:
	case kind == resource.Route && isCode && detect.HasWord(name):
		return byHTTP, site.Access == report.Declare
	case kind == resource.RPC && (site.Access == report.Call || site.Access == report.Bind):
		return byGRPC, site.Access == report.Bind
	case kind == resource.GraphQL && lex.StartsWith(name, "Query.", "Mutation.", "Subscription."):
		return byGraphQL, !site.Access.IsUse()
	case kind == resource.Queue && site.Access != report.Declare && detect.HasWord(name):
		return byQueue, site.Access == report.Read
	}
	return "", false
}

// addCalls connects the code that uses a name to the code that answers it.
func (a *atlas) addCalls(sites []report.Site) {
	answering := map[string][]*report.Service{}
	for i := range sites {
		if by, answers := side(&sites[i]); by != "" && answers {
			if id, service := sites[i].Resource, a.at(&sites[i]); !slices.Contains(answering[id], service) {
				answering[id] = append(answering[id], service)
			}
		}
	}
	for i := range sites {
		site := &sites[i]
		kind, name := resource.Split(site.Resource)
		call := report.ServiceCall{File: site.File, Line: site.Line}
		switch by, answers := side(site); {
		case kind == resource.Service && site.Access.IsUse() && !site.Test && fact.Language(site.Language).IsCode():
			// A connection to a database has no method.
			if call.By, call.Via = byHTTP, []string{site.Resource}; site.Method == "" {
				call.By = byAddress
			}
			connect(a.at(site), a.called(name), call)
		case by != "" && !answers:
			from := a.at(site)
			call.By, call.Via = by, []string{site.Resource}
			for _, to := range a.targets(from, by, name, answering[site.Resource]) {
				connect(from, to, call)
			}
		}
	}
}

func (a *atlas) called(host string) *report.Service {
	if service := a.answering(host); service != nil || strings.Contains(host, ".") {
		return service
	}
	return a.namedAfter(host)
}

// targets returns those of the services which answer a name that one call reaches. Each consumer of a queue may get a
// message, while a request goes to one service: the caller itself, or else the one whose address it has.
func (a *atlas) targets(from *report.Service, by, name string, answering []*report.Service) []*report.Service {
	switch {
	case by == byGRPC && len(answering) == 0:
		// The server is in a language that is not read.
		owner, _, _ := strings.Cut(name, ".")
		return []*report.Service{a.namedAfter(owner)}
	case by == byQueue || len(answering) == 1:
		return answering
	case slices.Contains(answering, from):
		return nil
	}
	return slices.DeleteFunc(slices.Clone(answering), func(to *report.Service) bool {
		return !slices.ContainsFunc(from.Calls, func(call report.ServiceCall) bool { return call.To == to.Name })
	})
}
