// Package route finds the routes that the repository serves.
//
// Each package below it reads one way of declaring routes. Package mount then gives them their prefixes, and package
// table matches calls to them.
package route

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/browser"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/files"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/ruby"
	"github.com/shadowscan/shadowscan/internal/detect/route/spec"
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
	calls map[fact.Node]bool
}

// Detect finds every handler.
func Detect(scan *detect.Scan) *Table {
	byCalls, byControllers, byFiles := calls.NewReader(scan), controller.NewReader(scan), files.NewReader(scan)
	readers := []func(*resolve.Evaluator, *fact.File, *mount.Found){
		byCalls.Read, byControllers.Read, ruby.Reader{Scan: scan}.Read, byFiles.Read,
		calls.Tornado, browser.Read, spec.Read,
	}
	all := files.Static(scan.Paths)
	routes := pass.New("routes", byCalls, byControllers, byFiles)
	all.Merge(resolve.EachFile(scan.Program, routes, func(e *resolve.Evaluator, file *fact.File) (found mount.Found) {
		for _, read := range readers {
			read(e, file, &found)
		}
		return found
	})...)

	t := &Table{calls: map[fact.Node]bool{}}
	for _, call := range all.Calls {
		t.calls[call] = true
	}
	for _, at := range all.Lost {
		t.Lost(resource.Route, at, "{}")
	}
	handlers := withoutStaleEntries(all.Handlers(scan.Program))
	for _, h := range handlers {
		if h.Traits&table.Implied == 0 {
			stem, isOpen := strings.CutSuffix(h.Pattern, "/"+pattern.Rest)
			isCatchAll := isOpen && (stem == "" || table.IsAPI(stem[strings.LastIndexByte(stem, '/'):]))
			t.Add(resource.Site{Kind: resource.Route, Name: h.Path(), Access: report.Declare, At: h.At, Method: h.Method, CatchAll: isCatchAll})
		}
	}
	// What a test serves is no part of the application.
	handlers = slices.DeleteFunc(handlers, func(h table.Handler) bool { return h.At.File != nil && resource.IsTest(h.At) })
	t.Table = table.New(handlers)
	t.Incomplete = lacksSubmodule(scan, handlers)
	for _, link := range all.Links {
		t.addLink(link)
	}
	return t
}

// addLink records the target of a rewrite as a call.
func (t *Table) addLink(link mount.Route) {
	for _, form := range link.Path {
		name := pattern.Clean(strings.ReplaceAll(form, pattern.Rest, pattern.Parameter))
		if handler := t.Match(table.AnyMethod, name).Handler; handler != nil {
			name = handler.Path()
		}
		t.Add(resource.Site{Kind: resource.Route, Name: name, Access: report.Call, At: link.At, Method: table.AnyMethod})
	}
}

// Registers tells whether a call registers, groups or mounts routes, and so is no request.
func (t *Table) Registers(call fact.Node) bool { return t.calls[call] }
