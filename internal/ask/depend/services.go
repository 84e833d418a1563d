package depend

import (
	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/report"
)

// Services returns the service map, with the calls of those services that keep accepts. No code graph leads from one
// service to another, so every edge is a ghost.
func Services(services []report.Service, keep func(report.Service) bool) *graph.Graph {
	var nodes []graph.Node
	var edges []graph.Edge
	for _, service := range services {
		if !keep(service) {
			continue
		}
		nodes = append(nodes, graph.Node{ID: service.Name, Kind: graph.Service})
		for _, call := range service.Calls {
			nodes = append(nodes, graph.Node{ID: call.To, Kind: graph.Service})
			edges = append(
				edges,
				graph.Edge{From: service.Name, To: call.To, Kind: call.By, Ghost: true, Count: len(call.Via)},
			)
		}
	}
	return graph.New(nodes, edges)
}
