// Package graph is a dependency graph of code and of the resources that the code names.
// It finds what depends on a node, ranks the nodes, and draws itself as JSON, dot or Mermaid.
package graph

import (
	"cmp"
	"slices"
)

// Kind says what a node stands for.
type Kind string

// The kinds of node.
const (
	// Module is a folder of files.
	Module Kind = "module"
	// File is one file.
	File Kind = "file"
	// Resource is a table, variable, route or anything else that code names by string.
	Resource Kind = "resource"
	// Service is a program, or a server that is deployed beside it.
	Service Kind = "service"
)

// Node is a piece of code or a resource.
type Node struct {
	// ID is a path or a resource id, and is unique in a graph.
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
}

// Edge says that From depends on To.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind says how: "import", "call", "read"...
	Kind string `json:"kind"`
	// Ghost is set where the dependency is a name in a string, which "find references" does not see.
	Ghost bool `json:"ghost,omitempty"`
	// Count is the number of places that the edge stands for. Zero counts as one.
	Count int `json:"count"`
}

// Graph is a set of nodes and edges. It never changes, and is safe for concurrent use.
type Graph struct {
	nodes []Node
	edges []Edge
	index map[string]int
}

// New makes a graph. Repeated nodes and edges are merged; loops, and edges that end outside nodes, are dropped.
func New(nodes []Node, edges []Edge) *Graph {
	g := &Graph{nodes: append([]Node{}, nodes...), edges: []Edge{}, index: map[string]int{}}
	slices.SortFunc(g.nodes, func(a, b Node) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Kind, b.Kind))
	})
	g.nodes = slices.CompactFunc(g.nodes, func(a, b Node) bool { return a.ID == b.ID })
	for i, node := range g.nodes {
		g.index[node.ID] = i
	}
	counts := map[Edge]int{}
	for _, edge := range edges {
		_, from := g.index[edge.From]
		_, to := g.index[edge.To]
		if from && to && edge.From != edge.To {
			counts[Edge{edge.From, edge.To, edge.Kind, edge.Ghost, 0}] += max(edge.Count, 1)
		}
	}
	for edge, count := range counts {
		edge.Count = count
		g.edges = append(g.edges, edge)
	}
	slices.SortFunc(g.edges, compareEdges)
	return g
}

func compareEdges(a, b Edge) int {
	order := cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	switch {
	case order != 0:
		return order
	case a.Ghost == b.Ghost:
		return cmp.Compare(a.Kind, b.Kind)
	case a.Ghost:
		return 1
	}
	return -1
}

// Nodes returns the nodes, in order of ID.
func (g *Graph) Nodes() []Node { return slices.Clone(g.nodes) }

// Edges returns the edges, in order of their ends.
func (g *Graph) Edges() []Edge { return slices.Clone(g.edges) }

// Group returns a coarser graph, in which each node is replaced by the one that into gives for it.
// The zero Node leaves it out.
func (g *Graph) Group(into func(Node) Node) *Graph {
	groups := make([]Node, len(g.nodes))
	for i, node := range g.nodes {
		groups[i] = into(node)
	}
	edges := g.Edges()
	for i, edge := range edges {
		edges[i].From, edges[i].To = groups[g.index[edge.From]].ID, groups[g.index[edge.To]].ID
	}
	return New(slices.DeleteFunc(groups, func(node Node) bool { return node == Node{} }), edges)
}
