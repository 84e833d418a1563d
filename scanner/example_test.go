package scanner_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

func open(root string) *scanner.Repository {
	repository, err := scanner.Open(scanner.Options{Root: root, NoCache: true})
	if err != nil {
		log.Fatal(err)
	}
	return repository
}

func ExampleScan() {
	result, err := scanner.Scan(context.Background(), scanner.Options{Root: "testdata/shop", NoCache: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, site := range result.Sites {
		if site.Ghost {
			fmt.Printf("%s:%d %s %s\n", site.File, site.Line, site.Access, site.Resource)
		}
	}
	// Output:
	// app/orders.py:2 read column:orders.total
	// app/orders.py:2 read table:orders
}

func ExampleWorkspace() {
	workspace, err := scanner.OpenWorkspace(scanner.Options{Root: "testdata/shop", NoCache: true})
	if err != nil {
		log.Fatal(err)
	}
	// An editor calls SetOverlay as the user types, and Refresh when files change on the disk.
	for _, column := range []string{"total", "totl"} {
		text := "def daily_total(cursor):\n    cursor.execute('SELECT " + column + " FROM orders')\n"
		if err := workspace.SetOverlay("app/orders.py", []byte(text)); err != nil {
			log.Fatal(err)
		}
		repository, err := workspace.Repository()
		if err != nil {
			log.Fatal(err)
		}
		result, err := repository.Scan(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		for _, finding := range result.Findings {
			fmt.Println(column, finding.Rule)
		}
	}
	// Output:
	// total raw-sql
	// totl raw-sql
	// totl unknown-reference
}

func ExampleRepository_Impact() {
	impact, err := open("testdata/shop").Impact(context.Background(), "orders.total")
	if err != nil {
		log.Fatal(err)
	}
	for _, site := range impact.Sites {
		fmt.Println(site.Access, site.File)
	}
	for _, dependent := range impact.Dependents {
		fmt.Println("depth", dependent.Depth, dependent.Symbol)
	}
	// Output:
	// read app/orders.py
	// declare migrations/001_orders.sql
	// depth 1 send_daily_summary
}

func ExampleRepository_Search() {
	results, err := open("testdata/shop").Search(context.Background(), "sending summaries", 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].File, results[0].Symbol)
	// Output: app/mail.py send_daily_summary
}

func ExampleRepository_Graph() {
	modules, err := open("testdata/shop").Graph(context.Background(), scanner.ByModule)
	if err != nil {
		log.Fatal(err)
	}
	if err := modules.Write(os.Stdout, "mermaid"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// flowchart LR
	//   n0["app"]
	//   n1["migrations"]
	//   n2(["table:orders"])
	//   n0 -.->|"read"| n2
	//   n1 -->|"declare, drop"| n2
}

func ExampleLink() {
	reports := map[string]*report.Report{}
	for _, name := range []string{"shop", "billing"} {
		scan, err := open("testdata/" + name).Scan(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		reports[name] = scan
	}
	joined, err := scanner.Link(reports, "")
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range joined.Findings {
		fmt.Printf("%s/%s: %s\n", finding.Repo, finding.File, finding.Message)
	}
	// Output: billing/report.js: column orders.coupon was dropped by a migration of shop
}
