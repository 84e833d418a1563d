// Package rpc finds gRPC's methods and message fields: their declarations in .proto files, the calls of stubs, and
// the handlers of servers. Generated code is known by the names that the generators derive from a service's, so it
// need not be committed, and a stale copy of it keeps nothing alive.
package rpc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// method is one rpc, with the names of its messages.
type method struct{ service, name, request, response string }

// servedBy gives the rpc that each of some functions handles.
type servedBy map[fact.Node]method

// field is one field of a message, with the name of its type.
type field struct{ name, holds string }

// index is what the .proto files declare. Methods and fields go by their folded names.
type index struct {
	services map[string]map[string]method
	messages map[string]map[string]field
	// members holds the folded names of all methods and fields.
	members map[string]bool
}

func fold(name string) string { return catalog.FoldedSpelling.Key(name) }

// Detect finds the sites of every service and message.
func Detect(scan *detect.Scan) resource.Found {
	known, found := readProtos(scan)
	for _, names := range resolve.EachFile(scan.Program, pass.New("imported rpc services"), importedServices) {
		for _, name := range names {
			if known.services[name] == nil {
				known.services[name] = map[string]method{}
			}
		}
	}
	if len(known.services)+len(known.messages) == 0 {
		return found
	}
	byFile, projects := map[string]servedBy{}, map[string]bool{}
	read := func(e *resolve.Evaluator, file *fact.File) served { return readServers(e, known, file) }
	for i, part := range resolve.EachFile(scan.Program, pass.New("rpc servers", known), read) {
		found.Merge(part.Found)
		for _, h := range part.handlers {
			path := h.function.File().Path
			if byFile[path] == nil {
				byFile[path] = servedBy{}
			}
			byFile[path][h.function] = h.method
		}
		if part.mentions {
			projects[scan.Projects.Of(scan.Files[i].Path).Dir] = true
		}
	}
	handlers := resolve.NewLookup(scan.Program, "rpc handlers of a file", byFile)
	calls := pass.New("rpc calls", known, projects)
	found.Merge(scan.EachFile(calls, func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if isWritten(file) && projects[e.Projects.Of(file.Path).Dir] {
			readCalls(e, known, handlers, file, found)
		}
	}))
	assignCopies(scan, found.Sites)
	return found
}

func isWritten(file *fact.File) bool { return file.Language.IsCode() && !file.Generated }

func readProtos(scan *detect.Scan) (*index, resource.Found) {
	known := &index{map[string]map[string]method{}, map[string]map[string]field{}, map[string]bool{}}
	var found resource.Found
	for _, file := range scan.Files {
		if file.Language != fact.Proto {
			continue
		}
		for class := range file.Root().Below(fact.Class) {
			for member := range class.Kids(fact.Body) {
				if member.Kind() != fact.Class {
					known.add(class.Name(), member)
					found.Add(site(class.Name(), member.Name(), report.Declare, member.At()))
				}
			}
		}
	}
	return known, found
}

func (x *index) add(owner string, member fact.Node) {
	name, declared := member.Name(), member.Kid(fact.Declared).Name()
	x.members[fold(name)] = true
	if member.Kind() == fact.Func {
		if x.services[owner] == nil {
			x.services[owner] = map[string]method{}
		}
		x.services[owner][fold(name)] = method{
			owner,
			name,
			member.Kid(fact.Parameter).Kid(fact.Declared).Name(),
			declared,
		}
		return
	}
	if x.messages[owner] == nil {
		x.messages[owner] = map[string]field{}
	}
	x.messages[owner][fold(name)] = field{name, declared}
}

// method finds a method by any language's spelling: GetFare, getFare, get_fare, GetFareAsync.
func (x *index) method(service, spelled string) (method, bool) {
	if m, ok := x.services[service][fold(spelled)]; ok {
		return m, true
	}
	spelled = strings.TrimSuffix(spelled, "Async")
	if m, ok := x.services[service][fold(spelled)]; ok {
		return m, true
	}
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(spelled, func(c rune) bool { return c == '_' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return method{service: service, name: name.String()}, false
}

func site(owner, name string, access report.Access, at fact.Place) resource.Site {
	return resource.Site{Kind: resource.RPC, Name: owner + "." + name, Access: access, At: at}
}

// assignCopies holds each use to the copies of a .proto file that decide it, since services often keep one each: that
// of the server, and that of the use's own project or else the outermost. The first that lacks the name is its scope.
func assignCopies(scan *detect.Scan, sites []resource.Site) {
	projectOf := func(s resource.Site) string { return cmp.Or(scan.Projects.Of(s.At.File.Path).Dir, ".") }
	ownerOf := func(s resource.Site) string { return s.Name[:strings.IndexByte(s.Name, '.')] }
	copies, servers, declared := map[string][]string{}, map[string]string{}, map[[2]string]bool{}
	for i, s := range sites {
		switch owner, project := ownerOf(s), projectOf(s); {
		case s.Access == report.Declare:
			sites[i].Scope, declared[[2]string{project, s.Name}] = project, true
			if !slices.Contains(copies[owner], project) && !s.At.File.Test {
				copies[owner] = append(copies[owner], project)
			}
		case s.Access == report.Bind && s.IsLive():
			servers[owner] = project
		}
	}
	for i, s := range sites {
		all, own := copies[ownerOf(s)], projectOf(s)
		if s.Access == report.Declare || len(all) == 0 {
			continue
		}
		if !slices.Contains(all, own) {
			own = slices.MinFunc(all, func(a, b string) int { return len(a) - len(b) })
		}
		server := servers[ownerOf(s)]
		if sites[i].Scope = own; s.Access == report.Call && slices.Contains(all, server) &&
			declared[[2]string{own, s.Name}] {
			sites[i].Scope = server
		}
	}
}
