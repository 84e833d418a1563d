package graph_test

import (
	"fmt"
	"log"
	"os"
	"path"

	"github.com/shadowscan/shadowscan/graph"
)

func shop() *graph.Graph {
	return graph.New([]graph.Node{
		{ID: "app/models.py", Kind: graph.File},
		{ID: "app/views.py", Kind: graph.File},
		{ID: "reports/monthly.go", Kind: graph.File},
		{ID: "table:users", Kind: graph.Resource},
	}, []graph.Edge{
		{From: "app/views.py", To: "app/models.py", Kind: "import"},
		{From: "app/models.py", To: "table:users", Kind: "bind"},
		{From: "reports/monthly.go", To: "table:users", Kind: "read", Ghost: true},
	})
}

func ExampleGraph_Dependents() {
	for distance, ids := range shop().Dependents("table:users") {
		fmt.Println(distance+1, ids)
	}
	// Output:
	// 1 [app/models.py reports/monthly.go]
	// 2 [app/views.py]
}

func ExampleGraph_Rank() {
	rank := shop().Rank()
	fmt.Println(rank["table:users"] > rank["app/models.py"], rank["app/models.py"] > rank["app/views.py"])
	// Output: true true
}

func ExampleGraph_Group() {
	byFolder := shop().Group(func(node graph.Node) graph.Node {
		if node.Kind == graph.File {
			return graph.Node{ID: path.Dir(node.ID), Kind: graph.Module}
		}
		return node
	})
	if err := byFolder.Write(os.Stdout, "mermaid"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// flowchart LR
	//   n0["app"]
	//   n1["reports"]
	//   n2(["table:users"])
	//   n0 -->|"bind"| n2
	//   n1 -.->|"read"| n2
}
