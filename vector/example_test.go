package vector_test

import (
	"fmt"
	"log"

	"github.com/shadowscan/shadowscan/vector"
)

var documents = []vector.Document{
	{Name: "WineBarrel", Text: "class WineBarrel: vintage: int; grape: str"},
	{Name: "oldest", Text: `cursor.execute("SELECT vintage, grape FROM wine_barrels")`},
	{Name: "sendInvoice", Text: "mailer.send(customer.emailAddress, invoice)"},
}

func ExampleIndex_Search() {
	hits, err := vector.New(documents).Search("sending invoices by email", 10)
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits {
		fmt.Println(documents[hit.Document].Name)
	}
	// Output: sendInvoice
}

func ExampleIndex_Like() {
	hits, err := vector.New(documents).Like(10, 0)
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits[0] {
		fmt.Println(documents[hit.Document].Name)
	}
	// Output: oldest
}
