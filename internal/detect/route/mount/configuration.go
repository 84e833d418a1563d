package mount

import (
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Configuration holds the calls that apply to all routes of an application, such as one that sets a global prefix,
// by their names. The catalogue marks them with "does: configure".
type Configuration map[string][]fact.Node

// FindConfiguration gathers the calls that stand outside tests.
func FindConfiguration(scan *detect.Scan) Configuration {
	c := Configuration{}
	for _, file := range scan.Files {
		for _, match := range scan.Matches(file) {
			if route := match.Row.Route; route != nil && route.Does == catalog.Configures && !file.Test {
				c[match.Node.CallName()] = append(c[match.Node.CallName()], match.Node)
			}
		}
	}
	return c
}

// InProject returns the calls with one of the names that stand in the same project as a node.
func (c Configuration) InProject(e *resolve.Evaluator, n fact.Node, names ...string) []fact.Node {
	var calls []fact.Node
	own := e.Projects.Of(n.File().Path)
	for _, name := range names {
		for _, call := range c[name] {
			if e.Projects.Of(call.File().Path) == own {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// Nearest returns the one among the calls InProject that is nearest to the node, or the zero Node.
func (c Configuration) Nearest(e *resolve.Evaluator, n fact.Node, name string) fact.Node {
	return Nearest(n, c.InProject(e, n, name))
}

// Nearest returns the node whose file shares the longest folder with that of another, or the zero Node. Among equals,
// the shortest path wins.
func Nearest(from fact.Node, nodes []fact.Node) (nearest fact.Node) {
	longest := -1
	for _, n := range nodes {
		shared := sharedFolder(from.File().Path, n.File().Path)
		if shared > longest || shared == longest && len(n.File().Path) < len(nearest.File().Path) {
			nearest, longest = n, shared
		}
	}
	return nearest
}

// sharedFolder returns the length of the longest folder that two paths start with.
func sharedFolder(a, b string) (length int) {
	for at := 0; at < min(len(a), len(b)) && a[at] == b[at]; at++ {
		if a[at] == '/' {
			length = at + 1
		}
	}
	return length
}
