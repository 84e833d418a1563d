package graph

import "math"

const (
	damping    = 0.85
	rankRounds = 40
)

// Rank returns each node's PageRank, by ID: high for what much else depends on. The ranks sum to 1.
func (g *Graph) Rank() map[string]float64 {
	type link struct {
		from, to int
		weight   float64
	}
	links, out := make([]link, len(g.edges)), make([]float64, len(g.nodes))
	for i, edge := range g.edges {
		// A hundred calls of one helper say little more than ten do.
		links[i] = link{g.index[edge.From], g.index[edge.To], math.Sqrt(float64(edge.Count))}
		out[links[i].from] += links[i].weight
	}
	size := float64(len(g.nodes))
	rank, next := make([]float64, len(g.nodes)), make([]float64, len(g.nodes))
	for range rankRounds {
		clear(next)
		spare := 1.0
		for _, l := range links {
			share := damping * rank[l.from] * l.weight / out[l.from]
			next[l.to] += share
			spare -= share
		}
		for i := range next {
			next[i] += spare / size
		}
		rank, next = next, rank
	}
	byID := make(map[string]float64, len(g.nodes))
	for i, node := range g.nodes {
		byID[node.ID] = rank[i]
	}
	return byID
}
