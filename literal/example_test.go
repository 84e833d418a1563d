package literal_test

import (
	"fmt"

	"github.com/shadowscan/shadowscan/literal"
)

func ExampleScan() {
	fmt.Println(literal.Scan("SELECT u.email FROM users u"))
	fmt.Println(literal.Scan(`get("https://Rates.test/v1", os.environ["TOKEN"])["price"]`))
	fmt.Println(literal.Scan(`cp /var/data/a.csv $OUT && curl /api/v1/load`))
	// Output:
	// [{column:users.email 9} {table:users 20}]
	// [{service:rates.test 13} {env:TOKEN 41} {key:price 51}]
	// [{file:/var/data/a.csv 3} {env:OUT 20} {route:/api/v1/load 32}]
}

func ExampleSecrets() {
	text := "url: postgres://clerk:b4dger@db/books"
	secrets := literal.Secrets(text, true)
	fmt.Println(secrets[0].What, "for", secrets[0].Host)
	fmt.Println(literal.Mask(text, secrets))
	// Output:
	// password for db
	// url: postgres://clerk:******@db/books
}

func ExampleVariables() {
	for _, v := range literal.Variables("${HOST}:${PORT:-80} costs $$5, see ${app.name:shop} and %env(int:LIMIT)%") {
		fmt.Println(v.Name, v.Fallback)
	}
	// Output:
	// HOST false
	// PORT true
	// app.name true
	// LIMIT false
}

func ExampleHosts() {
	fmt.Println(literal.Hosts("http://billing:8080/v1,SMTP.Relay.test:25"))
	// Output: [billing smtp.relay.test]
}
