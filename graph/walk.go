package graph

import "slices"

// Walk goes outward from some nodes, nearest first, and returns those that it reaches by distance. It suits a graph
// that is too large to build for one question: next finds a node's neighbours when the walk gets there. It is called
// once for each node, with the distance at which those neighbours lie, from 1.
func Walk[N comparable](start []N, next func(node N, distance int) []N) (levels [][]N) {
	seen := map[N]bool{}
	addUnseen := func(level, nodes []N) []N {
		for _, node := range nodes {
			if !seen[node] {
				seen[node], level = true, append(level, node)
			}
		}
		return level
	}
	for level := addUnseen(nil, start); ; {
		var further []N
		for _, node := range level {
			further = addUnseen(further, next(node, len(levels)+1))
		}
		if len(further) == 0 {
			return levels
		}
		levels, level = append(levels, further), further
	}
}

// Dependents returns what depends on any of the nodes, by distance: first the IDs one edge away, then two, and so on.
func (g *Graph) Dependents(ids ...string) [][]string {
	users := map[string][]string{}
	for _, edge := range g.edges {
		users[edge.To] = append(users[edge.To], edge.From)
	}
	levels := Walk(ids, func(id string, _ int) []string { return users[id] })
	for _, level := range levels {
		slices.Sort(level)
	}
	return levels
}
