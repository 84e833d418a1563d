// Package depend draws a scan as a graph of files, or of folders, and the resources that they touch.
package depend

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Files returns the graph of the files that keep accepts, with the files and resources that those depend on.
func Files(result *engine.Result, keep func(*fact.File) bool) *graph.Graph {
	var edges []graph.Edge
	nodes := map[string]graph.Kind{}
	for _, file := range result.Scan.Files {
		if !keep(file) {
			continue
		}
		if file.Language.IsCode() {
			nodes[file.Path] = graph.File
		}
		for _, reference := range result.Scan.ReferencesIn(file) {
			if to := reference.To.File(); to != file {
				nodes[file.Path], nodes[to.Path] = graph.File, graph.File
				edges = append(edges, graph.Edge{From: file.Path, To: to.Path, Kind: kindOf(reference)})
			}
		}
	}
	for i, site := range result.Report.Sites {
		if keep(result.Sites[i].At.File) {
			nodes[site.File], nodes[site.Resource] = graph.File, graph.Resource
			edge := graph.Edge{From: site.File, To: site.Resource, Kind: string(site.Access), Ghost: site.Ghost}
			edges = append(edges, edge)
		}
	}
	list := make([]graph.Node, 0, len(nodes))
	for id, kind := range nodes {
		list = append(list, graph.Node{ID: id, Kind: kind})
	}
	return graph.New(list, edges)
}

func kindOf(reference resolve.Reference) string {
	from := reference.From
	switch {
	case from.Kind() == fact.Import || reference.To.Kind() == fact.Root:
		return "import"
	case from.Role() == fact.Base || from.Role() == fact.Callee && from.Parent().Role() == fact.Base:
		return "inherit"
	case from.Role() == fact.Callee:
		return "call"
	}
	return "reference"
}

// Modules returns the overview of a graph of files: a node for each folder, with columns folded into their tables.
// It leaves out the resources that nothing uses, and the keys that stay within one folder.
func Modules(files *graph.Graph) *graph.Graph {
	folded := files.Group(func(node graph.Node) graph.Node {
		if node.Kind == graph.File {
			return graph.Node{ID: moduleOf(node.ID), Kind: graph.Module}
		}
		node.ID = resource.TableOf(node.ID)
		return node
	})
	used, shared, lastUser := map[string]bool{}, map[string]bool{}, map[string]string{}
	for _, edge := range folded.Edges() {
		used[edge.To] = used[edge.To] || edge.Kind != "declare" && edge.Kind != "drop"
		shared[edge.To] = shared[edge.To] || lastUser[edge.To] != "" && lastUser[edge.To] != edge.From
		lastUser[edge.To] = edge.From
	}
	return folded.Group(func(node graph.Node) graph.Node {
		isPrivateKey := strings.HasPrefix(node.ID, resource.Key.ID("")) && !shared[node.ID]
		if node.Kind == graph.Resource && (!used[node.ID] || isPrivateKey || node.ID == resource.Table.ID("?")) {
			return graph.Node{}
		}
		return node
	})
}

// moduleOf returns a file's folder. Tools that give each migration a folder of its own still make one module.
func moduleOf(file string) string {
	folder := path.Dir(file)
	if parent := path.Dir(folder); path.Base(parent) == "migrations" {
		return parent
	}
	return folder
}
