// Package client finds the keys that the callers of a route read from its response and put in its request.
//
// A call has the type "response of this route", which the evaluator carries to wherever a key is read. Where a response
// meets a hand-written type, that type is bound to the route, and so are the reads of any value that has the type.
// Nothing here knows what the handler does, so a client's sites are the same with or without its server.
package client

import (
	"path"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/request"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/report"
)

// calls holds the routes that each call requests, as flow.routes does.
type calls map[fact.Node]string

// index is what every file's reader is given.
type index struct {
	// calls holds those of each file, and readers the files that a response may reach, by path.
	calls   resolve.Lookup[calls]
	readers resolve.Lookup[bool]
	// inherited holds each file's calls in base classes, whose response may be that of any subclass's route.
	inherited resolve.Lookup[[]fact.Node]
	// scripts holds the files with requests, by folder.
	scripts resolve.Lookup[[]*fact.File]
	// components holds the files that show each of Vue's components.
	components resolve.Lookup[[]*fact.File]
}

// use is a key at one place, on some routes.
type use struct {
	name   string
	at     fact.Place
	access report.Access
	scopes []keys.Scope
	// assumed is set where the place may as well mean something else, and field where it is the field of a type.
	assumed bool
	field   fact.Node
}

// typedRead is a read of a member from a value that has a class.
type typedRead struct {
	class fact.Node
	name  string
	at    fact.Place
}

// binding ties a class to the objects that its values stand for.
type binding struct {
	class  fact.Node
	scopes []keys.Scope
}

// found is one file's part.
type found struct {
	uses     []use
	reads    []typedRead
	bindings []binding
	// stored holds the keys that a client sets in a response itself, which the handler then need not send.
	stored []use
}

// Detect returns the sites at which clients use the keys of routes. known holds the sites that were found so far.
func Detect(scan *detect.Scan, requests []request.Request, known []resource.Site) []resource.Site {
	made, inherited := calls{}, map[string][]fact.Node{}
	var all found
	for _, r := range requests {
		if r.Outside || r.Path == "" || !detect.HasWord(r.Path) || !r.Call.OK() {
			continue
		}
		scope := keys.Scope{Method: r.Method, Path: r.Path, Side: keys.Request}
		for _, parameter := range r.Query {
			all.uses = append(
				all.uses,
				use{name: parameter.Name, at: parameter.At, access: report.Write, scopes: []keys.Scope{scope}},
			)
		}
		if !r.Link || r.Call.CallName() == "form" {
			made[r.Call] = withRoute(made[r.Call], r.Method+" "+r.Path)
		}
		if r.Inherited {
			inherited[r.Call.File().Path] = append(inherited[r.Call.File().Path], r.Call)
		}
	}
	made.addFromAttributes(scan, known)
	if len(made) > 0 {
		x := newIndex(scan, made, inherited)
		for _, part := range resolve.EachFile(scan.Program, pass.New("keys of clients"), x.read) {
			all.uses, all.reads = append(all.uses, part.uses...), append(all.reads, part.reads...)
			all.bindings, all.stored = append(all.bindings, part.bindings...), append(all.stored, part.stored...)
		}
	}
	return all.sites()
}

func newIndex(scan *detect.Scan, made calls, inherited map[string][]fact.Node) index {
	byFile, scripts := map[string]calls{}, map[string][]*fact.File{}
	for call, routes := range made {
		if byFile[call.File().Path] == nil {
			byFile[call.File().Path] = calls{}
		}
		byFile[call.File().Path][call] = routes
	}
	for _, file := range scan.Files {
		if byFile[file.Path] != nil && file.Language.IsCode() && file.Language.Traits().InBrowser {
			scripts[path.Dir(file.Path)] = append(scripts[path.Dir(file.Path)], file)
		}
	}
	return index{
		calls:      resolve.NewLookup(scan.Program, "requests of a file", byFile),
		readers:    resolve.NewLookup(scan.Program, "reached by responses", findReaders(scan, made)),
		inherited:  resolve.NewLookup(scan.Program, "requests of base classes", inherited),
		scripts:    resolve.NewLookup(scan.Program, "scripts with requests", scripts),
		components: resolve.NewLookup(scan.Program, "users of components", componentsIn(scan.Files)),
	}
}

// findReaders picks the files to read. A page keeps responses in stores and hands them down as props, so each file of
// its project counts. Elsewhere a response goes to the callers of the function that got it.
func findReaders(scan *detect.Scan, made calls) map[string]bool {
	readers := map[string]bool{}
	projects, holders := map[string]bool{}, []fact.Node{}
	for call := range made {
		readers[call.File().Path] = true
		if call.Traits().InBrowser && !call.File().Test && call.File().Language.IsCode() {
			projects[scan.Projects.Of(call.File().Path).Dir] = true
		} else {
			holders = append(holders, call.Definition())
		}
	}
	for _, file := range scan.Files {
		if file.Language.Traits().InBrowser && projects[scan.Projects.Of(file.Path).Dir] {
			readers[file.Path] = true
		}
	}
	seen := map[fact.Node]bool{}
	for i := 0; i < len(holders); i++ {
		if holder := holders[i]; holder.Kind() == fact.Func && !seen[holder] {
			seen[holder] = true
			for _, call := range scan.Callers(holder) {
				readers[call.File().Path] = true
				if call.Role() == fact.Value && call.Parent().Kind() == fact.Return {
					holders = append(holders, call.Definition())
				}
			}
		}
	}
	return readers
}

// sites joins the parts: each read through a bound class becomes a use, and the uses at one place become one site.
func (f *found) sites() []resource.Site {
	bound := map[fact.Node][]keys.Scope{}
	for _, b := range f.bindings {
		bound[b.class] = append(bound[b.class], b.scopes...)
	}
	for class, scopes := range bound {
		bound[class] = keys.Split(keys.Join(scopes))
	}
	for _, read := range f.reads {
		if scopes := bound[read.class]; scopes != nil {
			f.uses = append(
				f.uses,
				use{
					name:    read.name,
					at:      read.at,
					access:  report.Read,
					scopes:  scopes,
					assumed: true,
					field:   read.class,
				},
			)
		}
	}
	type spot struct {
		name   string
		at     fact.Place
		access report.Access
	}
	storedIn := map[string][]keys.Scope{}
	for _, u := range f.stored {
		storedIn[u.name] = append(storedIn[u.name], u.scopes...)
	}
	var sites []resource.Site
	var scopes [][]keys.Scope
	positions := map[spot]int{}
	for _, u := range f.uses {
		if !key.IsKey(u.name) || u.at.File == nil || u.at.File.Generated {
			continue
		}
		i, known := positions[spot{u.name, u.at, u.access}]
		if !known {
			i, positions[spot{u.name, u.at, u.access}] = len(sites), len(sites)
			sites, scopes = append(sites, u.site()), append(scopes, nil)
		}
		sites[i].AssumeIf(u.assumed || slices.ContainsFunc(u.scopes, func(s keys.Scope) bool {
			return slices.Contains(storedIn[u.name], s)
		}))
		scopes[i] = slices.Concat(scopes[i], u.scopes)
	}
	for i := range sites {
		sites[i].Scope = keys.Join(scopes[i])
	}
	return sites
}

func (u use) site() resource.Site {
	return resource.Site{
		Kind: resource.Key, Name: u.name, Access: u.access, At: u.at, Evidence: resource.Typed,
		Symbol: u.field, Tracked: u.field.OK() && u.access.IsUse(),
	}
}
