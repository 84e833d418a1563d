// Package framework holds what the catalogue's rows cannot say of each web framework, a file for each. A file either
// extends package calls or package controller, or reads its framework's routes itself.
package framework

import (
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/detect/route/framework/pages"
	"github.com/shadowscan/shadowscan/internal/detect/route/framework/ruby"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Reader adds what one file says of routes. It is safe for concurrent use.
type Reader interface {
	Read(e *resolve.Evaluator, file *fact.File, found *mount.Found)
}

// readerFunc is a Reader that needs to know nothing of the repository beforehand.
type readerFunc func(e *resolve.Evaluator, file *fact.File, found *mount.Found)

func (read readerFunc) Read(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	read(e, file, found)
}

// Readers returns the readers of all frameworks.
func Readers(scan *detect.Scan) []Reader {
	shared := calls.Shared{Tree: mount.NewTree(scan.Files), Configuration: mount.FindConfiguration(scan)}
	extensions := []calls.Extension{
		django, restFramework, flask, flaskRESTful, fastAPI, laravel, slim, fastify, goHandlers,
	}
	return []Reader{
		calls.NewReader(scan, shared, extensions), phpIncludes{shared.Tree},
		newJVM(scan, shared.Configuration), newASPNET(scan, shared.Configuration),
		nest{Configuration: shared.Configuration}, symfony{tree: shared.Tree},
		ruby.Reader{Tree: shared.Tree}, pages.NewReader(scan),
		readerFunc(readTornado), readerFunc(readBrowserRoutes), readerFunc(readOpenAPI), readerFunc(readProtobuf),
		readerFunc(readSpringGateway), readerFunc(readDotNetGateway), readerFunc(readScriptProxies),
		readerFunc(readIngress),
	}
}

// Static returns the files that a server hands out as they are, given the paths of all files.
func Static(paths []string) mount.Found { return pages.Static(paths) }

// Filters returns the functions that a framework runs around a handler, though the handler does not call them.
func Filters(program *resolve.Program, handler fact.Node) []fact.Node {
	return ruby.Filters(program, handler)
}
