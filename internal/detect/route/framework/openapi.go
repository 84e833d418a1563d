package framework

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// addTemplate records a route at the path that a node spells as a URI template.
func addTemplate(found *mount.Found, path fact.Node, route mount.Route) {
	if text, _ := path.Constant(); strings.HasPrefix(text, "/") {
		text, _, _ = strings.Cut(text, "#")
		route.Path, route.At = pattern.Forms(text, pattern.Braces), path.At()
		found.Add(route)
	}
}

// readOpenAPI adds the operations that an OpenAPI or Swagger file describes.
func readOpenAPI(_ *resolve.Evaluator, file *fact.File, found *mount.Found) {
	document := file.Root().Kid(fact.Body)
	isData := file.Language == fact.YAML || file.Language == fact.JSON
	if !isData || !document.Entry("openapi").OK() && !document.Entry("swagger").OK() {
		return
	}
	route := mount.Route{Context: describedBasePath(document), Traits: table.Described}
	for entry := range document.Entry("paths").Kids(fact.Item) {
		route.Methods = nil
		for operation := range entry.Kid(fact.Value).Kids(fact.Item) {
			if verb := mount.Verb(operation.Kid(fact.Key).Name()); verb != "" {
				route.Methods = append(route.Methods, verb)
			}
		}
		addTemplate(found, entry.Kid(fact.Key), route)
	}
}

// describedBasePath returns Swagger's base path, or that of the first server with its variables at their defaults.
func describedBasePath(document fact.Node) string {
	base, _ := document.Entry("basePath").Constant()
	server := document.Entry("servers").Kid(fact.Item)
	if url, ok := server.Entry("url").Constant(); ok {
		var defaults []string
		for variable := range server.Entry("variables").Kids(fact.Item) {
			value, _ := variable.Kid(fact.Value).Entry("default").Constant()
			defaults = append(defaults, "{"+variable.Kid(fact.Key).Name()+"}", value)
		}
		url = strings.NewReplacer(defaults...).Replace(url)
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
