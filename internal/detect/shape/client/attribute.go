package client

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// attribute is a data attribute in which a template hands a script the URL of a route.
type attribute struct{ elementID, route string }

type attributeCall struct {
	call  fact.Node
	route string
}

// addFromAttributes adds the requests whose URL a script takes from such an attribute.
func (c calls) addFromAttributes(scan *detect.Scan, known []resource.Site) {
	attributes := map[string][]attribute{}
	for _, site := range known {
		if site.Kind != resource.Route || !site.Access.IsUse() || site.At.File.Language != fact.Template {
			continue
		}
		pair := site.At.Node().Enclosing(fact.Pair)
		for pair.OK() && !pair.Parent().Has(fact.Markup) {
			pair = pair.Enclosing(fact.Pair)
		}
		if name, isData := strings.CutPrefix(pair.Kid(fact.Key).Name(), "data-"); isData {
			attributes[name] = append(attributes[name], attribute{pair.Parent().Entry("id").Name(), site.Name})
		}
	}
	if len(attributes) == 0 {
		return
	}
	read := func(e *resolve.Evaluator, file *fact.File) (found []attributeCall) {
		if !file.Language.Traits().InBrowser {
			return nil
		}
		for _, match := range e.Matches(file) {
			if names := match.Row.Names; names == nil || names.Kind != "request" || names.Link {
				continue
			}
			for _, url := range e.Named(match.Node, match.Row, nil) {
				if route := routeIn(url, attributes); route != "" {
					found = append(found, attributeCall{match.Node, keys.Any + " " + route})
				}
			}
		}
		return found
	}
	parts := resolve.EachFile(scan.Program, pass.New("URLs in attributes", attributes), read)
	for _, found := range slices.Concat(parts...) {
		c[found.call] = withRoute(c[found.call], found.route)
	}
}

// routeIn returns the one route that a URL starts with by way of an attribute, or "".
func routeIn(url *resolve.Value, attributes map[string][]attribute) string {
	spellings := url.Spellings()
	if len(spellings) == 0 || len(spellings[0]) == 0 {
		return ""
	}
	start := spellings[0][0]
	candidates := attributes[attributeReadBy(start.Node)]
	picked := slices.DeleteFunc(slices.Clone(candidates), func(a attribute) bool {
		for link := range start.Chain() {
			if selector := link.Node.Arg(0).Name(); selector != "" && strings.TrimPrefix(selector, "#") == a.elementID {
				return false
			}
		}
		return true
	})
	if len(picked) == 0 {
		picked = candidates
	}
	if len(picked) == 0 || slices.ContainsFunc(picked, func(a attribute) bool { return a.route != picked[0].route }) {
		return ""
	}
	return picked[0].route
}

// attributeReadBy returns the name after "data-" in el.dataset.statusUrl, $el.data("status-url") and their kin.
func attributeReadBy(n fact.Node) string {
	switch {
	case n.Kind() == fact.Member && n.Kid(fact.Object).Name() == "dataset":
		return casing.Like("kebab-case", n.Name())
	case n.CallName() == "data":
		return casing.Like("kebab-case", n.Arg(0).Name())
	case n.CallName() == "attr" || n.CallName() == "getAttribute":
		return strings.TrimPrefix(n.Arg(0).Name(), "data-")
	}
	return ""
}
