// Package request finds the callers of routes and services: HTTP clients and their wrappers, links, form actions,
// redirects and health checks.
package request

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/request/client"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Result holds the requests and their sites.
type Result struct {
	resource.Found
	// Requests is sorted by file and position.
	Requests []Request
	// Unproven holds what would be sites if a handler matched, so that a diff can tell that one did.
	Unproven []resource.Site
}

// Request is one call of a route, a service or both.
type Request struct {
	At fact.Place
	// Call is the outermost call or element that spells a part of the URL, and Query what the URL's query names.
	Call   fact.Node
	Method string
	Query  []Parameter
	// Host is empty for loopback and where there is none; Path is empty for an outside host.
	Host, Path string
	// Outside is set for a host that is no part of the repository's own deployment or network.
	Outside bool
	// Link is set on what a browser follows.
	Link bool
	// Inherited is set where Call stands in a base class, and is another request for each subclass.
	Inherited bool
	// Based is set where the URL starts with something unknown. Configured is set where it starts with a setting, or
	// with a default that something else can replace.
	Based, Configured bool
	// Match is what the repository's routes say of Path.
	Match table.Match
	// Nearest is the route that an unknown Path was most likely meant to be, if any.
	Nearest string
}

// Resources returns the ids of what a request calls.
func (r Request) Resources() []string {
	var ids []string
	if r.Host != "" {
		ids = append(ids, resource.Service.ID(r.Host))
	}
	if r.Path != "" {
		ids = append(ids, resource.Route.ID(r.Path))
	}
	return ids
}

// Routes is what the repository serves.
type Routes interface {
	Match(method, path string) table.Match
	Nearest(path string) string
	APIPrefixes() []string
	// Registers tells whether a call registers a handler.
	Registers(call fact.Node) bool
}

// Detect finds every request.
func Detect(scan *detect.Scan, routes Routes, settings *setting.Result) *Result {
	bases := client.FindBases(scan)
	readWith := func(prefixes map[unknownBase]string, e *resolve.Evaluator, file *fact.File) inFile {
		f := finder{Evaluator: e, routes: routes, settings: settings, bases: bases, prefixes: prefixes}
		return f.readFile(file)
	}
	first := pass.New("requests", routes, settings, bases)
	files := resolve.EachFile(scan.Program, first, func(e *resolve.Evaluator, file *fact.File) inFile {
		return readWith(nil, e, file)
	})
	// The files whose unknown bases turn out to end with a prefix are read again.
	prefixes, prefixed := inferPrefixes(files, routes), map[*fact.File]bool{}
	for i, file := range scan.Files {
		if slices.ContainsFunc(files[i].based, func(b basedCall) bool { return prefixes[b.base] != "" }) {
			prefixed[file] = true
		}
	}
	if len(prefixed) == 0 {
		return merge(files)
	}
	second := pass.New("requests with prefixes", routes, settings, bases, prefixes, prefixed)
	again := resolve.EachFile(scan.Program, second, func(e *resolve.Evaluator, file *fact.File) (found inFile) {
		if prefixed[file] {
			found = readWith(prefixes, e, file)
		}
		return found
	})
	for i, file := range scan.Files {
		if prefixed[file] {
			files[i] = again[i]
		}
	}
	return merge(files)
}

func merge(files []inFile) *Result {
	all, guessed := &Result{}, &Result{}
	sites, requests := 0, 0
	for _, found := range files {
		sites += len(found.certain.Sites) + len(found.guessed.Sites)
		requests += len(found.certain.Requests) + len(found.guessed.Requests)
	}
	all.Sites, all.Requests = make([]resource.Site, 0, sites), make([]Request, 0, requests)
	for _, found := range files {
		all.Merge(found.certain.Found)
		guessed.Merge(found.guessed.Found)
		all.Requests = append(all.Requests, found.certain.Requests...)
		guessed.Requests = append(guessed.Requests, found.guessed.Requests...)
		all.Unproven = append(append(all.Unproven, found.certain.Unproven...), found.guessed.Unproven...)
	}
	all.addGuesses(guessed)
	slices.SortStableFunc(all.Requests, func(a, b Request) int { return a.At.Compare(b.At) })
	return all
}

// inFile is what one file holds.
type inFile struct {
	certain, guessed Result
	based            []basedCall
}

type finder struct {
	*resolve.Evaluator
	routes   Routes
	settings *setting.Result
	bases    client.Bases
	// prefixes holds the paths that unknown bases end with, and based the calls on any such base.
	prefixes map[unknownBase]string
	based    []basedCall
	result   Result
}

func (f *finder) readFile(file *fact.File) inFile {
	f.readCalls(file)
	f.readLinks(file)
	f.readHealthChecks(file)
	certain := f.result
	f.result = Result{}
	f.readGuesses(file)
	return inFile{certain, f.result, f.based}
}
