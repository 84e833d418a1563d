package framework

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readIngress adds the rewrites of an Ingress of ingress-nginx, and of an HTTPRoute of the Gateway API.
func readIngress(_ *resolve.Evaluator, file *fact.File, found *mount.Found) {
	if file.Language != fact.YAML {
		return
	}
	for document := range file.Root().Kids(fact.Body) {
		for rule := range document.Entry("spec").Entry("rules").Kids(fact.Item) {
			switch document.Entry("kind").Name() {
			case "Ingress":
				annotations := document.Entry("metadata").Entry("annotations")
				addIngressRule(found, rule, annotations.Entry("nginx.ingress.kubernetes.io/rewrite-target").Name())
			case "HTTPRoute":
				addHTTPRouteRule(found, rule)
			}
		}
	}
}

// addIngressRule reads paths such as /shop(/|$)(.*), whose target is /$2.
func addIngressRule(found *mount.Found, rule fact.Node, target string) {
	for entry := range rule.Entry("http").Entry("paths").Kids(fact.Item) {
		path := entry.Entry("path")
		if prefix, _, hasGroups := strings.Cut(path.Name(), "("); hasGroups && strings.Contains(target, "$") {
			found.ForwardByRegexp(strings.TrimSuffix(prefix, "?"), "^"+path.Name(), target, path.At())
		}
	}
}

func addHTTPRouteRule(found *mount.Found, rule fact.Node) {
	for filter := range rule.Entry("filters").Kids(fact.Item) {
		to, ok := filter.Entry("urlRewrite").Entry("path").Entry("replacePrefixMatch").Constant()
		for match := range rule.Entry("matches").Kids(fact.Item) {
			if from := match.Entry("path").Entry("value"); ok && from.Kind() == fact.Literal {
				found.Forward(from.Name()+"/"+pattern.Rest, to+"/"+pattern.Rest, from.At())
			}
		}
	}
}
