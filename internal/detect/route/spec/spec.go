// Package spec reads the files that describe an API: OpenAPI, and the HTTP annotations of protocol buffers.
package spec

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Read adds the routes of one file.
func Read(_ *resolve.Evaluator, file *fact.File, found *mount.Found) {
	switch file.Language {
	case fact.YAML, fact.JSON:
		if document := file.Root().Kid(fact.Body); document.Entry("openapi").OK() || document.Entry("swagger").OK() {
			openAPI(document, found)
		}
	case fact.Proto:
		for annotation := range file.Root().Below(fact.Call) {
			if annotation.CallName() == "http" {
				protoRule(annotation, found)
			}
		}
	}
}

// add records a route at the path that a node spells.
func add(found *mount.Found, path fact.Node, route mount.Route) {
	if text, _ := path.Constant(); strings.HasPrefix(text, "/") {
		text, _, _ = strings.Cut(text, "#")
		route.Path, route.At = pattern.Forms(text, pattern.Braces), path.At()
		found.Add(route)
	}
}

func openAPI(document fact.Node, found *mount.Found) {
	context := basePath(document)
	for entry := range document.Entry("paths").Kids(fact.Item) {
		var methods []string
		for operation := range entry.Kid(fact.Value).Kids(fact.Item) {
			if verb := mount.Verb(operation.Kid(fact.Key).Name()); verb != "" {
				methods = append(methods, verb)
			}
		}
		add(found, entry.Kid(fact.Key), mount.Route{Methods: methods, Context: context, Traits: table.Described})
	}
}

// basePath returns Swagger's base path, or the path of the first server with its variables at their defaults.
func basePath(document fact.Node) string {
	base, _ := document.Entry("basePath").Constant()
	server := document.Entry("servers").Kid(fact.Item)
	if url, ok := server.Entry("url").Constant(); ok {
		for variable := range server.Entry("variables").Kids(fact.Item) {
			value, _ := variable.Kid(fact.Value).Entry("default").Constant()
			if len(url) < 1000 {
				url = strings.Replace(url, "{"+variable.Kid(fact.Key).Name()+"}", value, 1)
			}
		}
		if _, rest, hasHost := strings.Cut(url, "//"); hasHost {
			url = rest
		}
		_, base, _ = strings.Cut(url, "/")
	}
	if strings.Contains(base, "{") {
		return ""
	}
	return strings.TrimSuffix(pattern.Clean(base), "/")
}

// protoRule reads google.api.http, with its additional bindings.
func protoRule(annotation fact.Node, found *mount.Found) {
	for pair := range annotation.Below(fact.Pair) {
		switch key := pair.Kid(fact.Key).Name(); {
		case mount.Verb(key) != "":
			add(found, pair.Kid(fact.Value), mount.Route{Methods: []string{mount.Verb(key)}})
		case key == "path":
			add(found, pair.Kid(fact.Value), mount.Route{Methods: mount.VerbsIn(pair.Parent().Entry("kind").Name())})
		}
	}
}
