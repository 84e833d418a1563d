// Package topology draws the service map: who calls whom by HTTP, gRPC, GraphQL and queue, and who is given whose
// address. It works on a report's sites, so link draws the same map across repositories.
package topology

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/deploy"
	"github.com/shadowscan/shadowscan/report"
)

// atlas is a map in the making.
type atlas struct {
	deployed *deploy.Result
	// byFolder holds the services that have code, and byHost all of them under each name that they answer to.
	byFolder, byHost map[string]*report.Service
	all              []*report.Service
}

func newAtlas(deployed *deploy.Result) *atlas {
	return &atlas{deployed: deployed, byFolder: map[string]*report.Service{}, byHost: map[string]*report.Service{}}
}

// Draw returns the map of one repository. A project that nothing deploys counts as a service too.
func Draw(scan *detect.Scan, sites []report.Site, deployed *deploy.Result) []report.Service {
	a := newAtlas(deployed)
	a.addDeployed()
	a.addAddresses(sites)
	if len(a.all) > 1 {
		a.addConnections(scan)
	}
	a.addCalls(sites)
	return a.connected()
}

// Between returns the map of linked repositories, each project of which is a service.
func Between(sites []report.Site) []report.Service {
	a := newAtlas(&deploy.Result{})
	a.addCalls(sites)
	return a.connected()
}

// connected returns the services that call another or are called, by name.
func (a *atlas) connected() []report.Service {
	isCalled := map[string]bool{}
	for _, service := range a.all {
		for _, call := range service.Calls {
			isCalled[call.To] = true
		}
	}
	var services []report.Service
	for _, service := range a.all {
		if isCalled[service.Name] || len(service.Calls) > 0 {
			service.Calls = merged(service.Calls)
			services = append(services, *service)
		}
	}
	slices.SortFunc(services, func(a, b report.Service) int { return strings.Compare(a.Name, b.Name) })
	return services
}

// addDeployed makes one service of all that run the same code, or that have the same name.
func (a *atlas) addDeployed() {
	// The first service of a folder names it, so one that is named after the folder comes before its tests and workers.
	rank := func(d *deploy.Service) int {
		isNamesake := deploy.NamedAfter([]string{d.Folder}, []string{d.Name}) != ""
		return slices.Index([]bool{isNamesake, d.Folder != "" && !d.Guessed, d.Folder != "", true}, true)
	}
	services := slices.Clone(a.deployed.Services)
	slices.SortStableFunc(services, func(a, b *deploy.Service) int { return rank(a) - rank(b) })
	for _, d := range services {
		service := a.serviceOf(d)
		if service == nil {
			service = a.add(d.Name, d.Folder)
			service.File, service.Line = d.At.File.Path, d.At.Line()
		}
		for _, host := range append([]string{d.Name}, d.Hosts...) {
			host = strings.ToLower(host)
			a.byHost[host] = cmp.Or(a.byHost[host], service)
		}
	}
}

func (a *atlas) serviceOf(d *deploy.Service) *report.Service {
	if d.Folder != "" {
		return a.byFolder[d.Folder]
	}
	return a.byHost[strings.ToLower(d.Name)]
}

// add makes a service. One whose name is taken goes by its folder too.
func (a *atlas) add(name, folder string) *report.Service {
	if slices.ContainsFunc(a.all, func(s *report.Service) bool { return s.Name == name }) {
		name += " (" + folder + ")"
	}
	service := &report.Service{Name: name, Folder: folder}
	if a.all = append(a.all, service); folder != "" {
		a.byFolder[folder] = service
	}
	return service
}

// at returns the service whose code holds a site.
func (a *atlas) at(site *report.Site) *report.Service {
	folder := a.deployed.FolderOf(site.File)
	if folder == "" || folder == "." {
		folder = path.Join(".", site.Repo, site.Project)
	}
	if service := a.byFolder[folder]; service != nil {
		return service
	}
	switch {
	case site.Repo != "":
		return a.add(folder, folder)
	case folder == ".":
		return a.add("root", folder)
	}
	return a.add(path.Base(folder), folder)
}

// answering returns the service that a host names, also with a cluster's domain after it, or nil.
func (a *atlas) answering(host string) *report.Service {
	name, domain, _ := strings.Cut(host, ".")
	isInCluster := !strings.Contains(domain, ".") || strings.Contains(domain, ".svc")
	if service := a.byHost[host]; service != nil || !isInCluster {
		return service
	}
	return a.byHost[name]
}

// namedAfter returns the service that a gRPC service or an undeclared host is named after, or nil.
func (a *atlas) namedAfter(name string) *report.Service {
	return a.byFolder[deploy.NamedAfter(slices.Sorted(maps.Keys(a.byFolder)), []string{name})]
}

func connect(from, to *report.Service, call report.ServiceCall) {
	if from != nil && to != nil && from != to {
		call.To = to.Name
		from.Calls = append(from.Calls, call)
	}
}

// merged makes one call of those to the same service in the same way, at the first of their places. An address only
// adds its variable to a call that the code shows.
func merged(calls []report.ServiceCall) (all []report.ServiceCall) {
	isAddress := func(call report.ServiceCall) int {
		if call.By == byAddress {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(calls, func(a, b report.ServiceCall) int {
		return cmp.Or(cmp.Compare(a.To, b.To), isAddress(a)-isAddress(b), cmp.Compare(a.By, b.By))
	})
	for _, call := range calls {
		i := slices.IndexFunc(all, func(other report.ServiceCall) bool {
			return other.To == call.To && (other.By == call.By || call.By == byAddress && other.By != byQueue)
		})
		if i < 0 {
			all = append(all, call)
		} else if !slices.Contains(all[i].Via, call.Via[0]) {
			all[i].Via = append(all[i].Via, call.Via[0])
		}
	}
	return all
}
