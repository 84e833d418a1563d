// Package route finds the routes that the repository serves.
//
// Package framework has a reader for each framework. Two ways of declaring routes are so common that the catalogue
// describes them: package calls reads calls on a router, and package controller annotated classes. Package mount then
// gives the routes their prefixes, and package table matches requests to them.
package route

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/framework"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Table holds the routes that are served, with their declare sites.
type Table struct {
	resource.Found
	*table.Table
	// Handlers has an entry for each declare site of a route, those in tests too.
	Handlers []table.Handler
	calls    map[fact.Node]bool
	names    names
}

// Detect finds every handler.
func Detect(scan *detect.Scan) *Table {
	all := read(scan)
	t := &Table{calls: map[fact.Node]bool{}}
	for _, call := range all.Calls {
		t.calls[call] = true
	}
	for _, at := range all.Lost {
		t.Lost(resource.Route, at, "{}")
	}
	served := all.Enumerate(scan.Program)
	handlers := withoutStaleEntries(served.Handlers)
	for _, h := range handlers {
		if !h.Has(table.Implied) {
			t.declare(h)
		}
	}
	// What a test serves is no part of the application.
	isInTest := func(h table.Handler) bool { return h.At.File != nil && resource.IsTest(h.At) }
	handlers = slices.DeleteFunc(handlers, isInTest)
	t.Table = table.New(handlers)
	t.SetRewrites(all.Rewrites)
	t.Incomplete = lacksSubmodule(scan, handlers)
	for _, link := range all.Links {
		t.addLink(link)
	}
	t.declareNames(served.Names)
	t.Merge(framework.NameUses(scan, t.declaredNames()))
	return t
}

// read runs every framework's reader on every file.
func read(scan *detect.Scan) mount.Found {
	readers := framework.Readers(scan)
	readFile := func(e *resolve.Evaluator, file *fact.File) (found mount.Found) {
		for _, reader := range readers {
			reader.Read(e, file, &found)
		}
		return found
	}
	all := framework.Static(scan.Paths)
	all.Merge(resolve.EachFile(scan.Program, pass.New("routes", readers), readFile)...)
	return all
}

func (t *Table) declare(h table.Handler) {
	t.Handlers = append(t.Handlers, h)
	t.Add(resource.Site{
		Kind: resource.Route, Name: h.Path(), Access: report.Declare, At: h.At, Evidence: h.Evidence,
		Method: h.Method, CatchAll: h.IsCatchAll(),
	})
}

// addLink records the target of a rewrite as a call.
func (t *Table) addLink(link mount.Route) {
	for _, form := range link.Path {
		name := pattern.Clean(strings.ReplaceAll(form, pattern.Rest, pattern.Parameter))
		if handler := t.Match(table.AnyMethod, name).Handler; handler != nil {
			name = handler.Path()
		}
		t.Add(resource.Site{
			Kind: resource.Route, Name: name, Access: report.Call, At: link.At, Evidence: link.Evidence,
			Method: table.AnyMethod,
		})
	}
}

// Serving returns the handlers that may serve a request, such as "GET" and "/api/orders/7". There are several where
// services of one repository have the same route, or where the method is table.AnyMethod.
func (t *Table) Serving(method, path string) []table.Handler {
	best := t.Match(method, path).Handler
	if best == nil {
		return nil
	}
	var serving []table.Handler
	for _, h := range t.Handlers {
		if h.Takes(method) && h.Path() == best.Path() && !resource.IsTest(h.At) {
			serving = append(serving, h)
		}
	}
	return serving
}

// Registers tells whether a call registers, groups or mounts routes, and so is no request.
func (t *Table) Registers(call fact.Node) bool { return t.calls[call] }
