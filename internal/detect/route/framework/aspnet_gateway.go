package framework

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readDotNetGateway adds the routes of Ocelot and YARP from their JSON settings.
func readDotNetGateway(_ *resolve.Evaluator, file *fact.File, found *mount.Found) {
	document := file.Root().Kid(fact.Body)
	if file.Language != fact.JSON {
		return
	}
	for route := range cmp.Or(document.Entry("Routes"), document.Entry("ReRoutes")).Kids(fact.Item) {
		upstream, downstream := route.Entry("UpstreamPathTemplate"), route.Entry("DownstreamPathTemplate")
		if upstream.OK() && downstream.OK() {
			found.Forward(ocelotForm(upstream), ocelotForm(downstream), downstream.At())
		}
	}
	for entry := range document.Entry("ReverseProxy").Entry("Routes").Kids(fact.Item) {
		route := entry.Kid(fact.Value)
		path := route.Entry("Match").Entry("Path")
		for _, from := range pattern.Forms(path.Name(), pattern.Braces) {
			if path.OK() {
				found.Forward(from, transformed(from, route.Entry("Transforms")), path.At())
			}
		}
	}
}

// ocelotForm reads a template. Any last placeholder takes the rest of the path, but only one named so is meant to.
func ocelotForm(template fact.Node) string {
	text, _, _ := strings.Cut(template.Name(), "?")
	for _, name := range []string{"everything", "catchAll", "url", "all", "path", "rest"} {
		text = strings.Replace(text, "{"+name+"}", "{*rest}", 1)
	}
	return cmp.Or(pattern.Forms(text, pattern.Braces)...)
}

// transformed returns the form that YARP's transforms make of another.
func transformed(form string, transforms fact.Node) string {
	for transform := range transforms.Kids(fact.Item) {
		form = strings.TrimPrefix(form, transform.Entry("PathRemovePrefix").Name())
		form = transform.Entry("PathPrefix").Name() + form
		if whole := cmp.Or(transform.Entry("PathPattern"), transform.Entry("PathSet")); whole.OK() {
			form = cmp.Or(pattern.Forms(whole.Name(), pattern.Braces)...)
		}
	}
	return form
}
