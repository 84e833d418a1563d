package link

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

// repo makes a report of sites that are written "ACCESS RESOURCE".
func repo(sites ...string) *report.Report {
	r := &report.Report{}
	for i, site := range sites {
		access, id, _ := strings.Cut(site, " ")
		r.Sites = append(r.Sites, report.Site{Resource: id, Access: report.Access(access), File: "main.py", Line: i + 1, Language: "python"})
	}
	return r
}

func TestContracts(t *testing.T) {
	for name, c := range map[string]struct {
		a, b *report.Report
		want string
	}{
		"a table read from outside":    {repo("declare table:orders"), repo("read table:orders"), "table:orders"},
		"a table in each database":     {repo("declare table:users", "read table:users"), repo("declare table:users", "read table:users"), ""},
		"a queue":                      {repo("write queue:votes"), repo("read queue:votes"), "queue:votes"},
		"a call by its own spelling":   {repo("declare route:/users/{}"), repo("call route:/users/7"), "route:/users/{}"},
		"a literal before a parameter": {repo("declare route:/users/{}", "declare route:/users/me"), repo("call route:/users/me"), "route:/users/me"},
		"a call of its own handler":    {repo("declare route:/users"), repo("declare route:/users", "call route:/users"), ""},
		"a catch-all":                  {repo("declare route:/{}"), repo("call route:/users"), ""},
		"a health check":               {repo("declare route:/health"), repo("call route:/health"), ""},
		"a common key":                 {repo("bind key:id"), repo("read key:id"), ""},
		"a key of a payload":           {repo("bind key:order_total"), repo("read key:order_total"), "key:order_total"},
		"each one's own variable":      {repo("declare env:DB_URL", "read env:DB_URL"), repo("read env:DB_URL"), ""},
		"a deployed variable":          {repo("declare env:DB_URL"), repo("read env:DB_URL"), "env:DB_URL"},
		"the same outside service":     {repo("call service:api.stripe.com"), repo("call service:api.stripe.com"), ""},
	} {
		var got []string
		for _, contract := range Join(map[string]*report.Report{"a": c.a, "b": c.b}).Contracts {
			got = append(got, contract.Resource)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: contracts are %v, want %q", name, got, c.want)
		}
	}
}

func TestBrokenReferences(t *testing.T) {
	owner := repo("declare table:users", "read column:users.mail")
	owner.Schema = map[string][]string{"users": {"email"}}
	owner.Dropped = []report.Dropped{
		{Resource: "column:users.mail", RenamedTo: "column:users.email", Cause: report.Place{File: "2.sql", Line: 1}},
		{Resource: "table:carts"}, {Resource: "column:carts.id"}, {Resource: "table:moved"},
	}
	other := repo("declare table:users", "read column:users.mail", "declare table:moved")
	other.Schema = map[string][]string{"moved": nil}
	client := repo("read column:users.mail", "read column:users.mail", "read column:users.email", "write table:carts",
		"read column:carts.id", "read table:moved")

	findings := Join(map[string]*report.Report{"owner": owner, "other": other, "client": client}).Findings
	var got []string
	for _, f := range findings {
		got = append(got, f.Repo+": "+f.Message)
	}
	renamed := "client: column users.mail was renamed to users.email by a migration of owner"
	if want := []string{renamed, renamed, "client: table carts was dropped by a migration of owner"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if findings[0].Fingerprint == findings[1].Fingerprint || findings[0].Cause.Repo != "owner" || findings[0].Cause.File != "2.sql" {
		t.Errorf("got %+v and %+v", findings[0], findings[1])
	}
}
