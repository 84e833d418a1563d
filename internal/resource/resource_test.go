package resource

import "testing"

func TestFits(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"APP_{}", "APP_PORT", true}, {"APP_{}", "PORT", false}, {"{}", "", true}, {"a{}a", "a", false},
		{"{}_{}_URL", "A_B_C_URL", true}, {"PORT", "PORTS", false},
	} {
		if got := Fits(c.pattern, c.name); got != c.want {
			t.Errorf("Fits(%q, %q) = %v", c.pattern, c.name, got)
		}
	}
}

func TestHandler(t *testing.T) {
	handlers := []string{"/{}/7", "/users/{}", "/users/me", "/files/{}.json"}
	for path, want := range map[string]string{
		"/users/7": "/users/{}", "/users/me": "/users/me", "/users/{}": "/users/{}", "/users/7/posts": "", "/users": "",
		"/files/a.json": "/files/{}.json", "/files/a.xml": "",
	} {
		if got := Handler(handlers, path); got != want {
			t.Errorf("Handler(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestParts(t *testing.T) {
	for id, want := range map[string][2]string{
		"column:billing.invoices.total": {"table:billing.invoices", "total"},
		"cache:session:{}":              {"cache:session:{}", "session:{}"},
		"service:api.stripe.com":        {"service:api.stripe.com", "api.stripe.com"},
		"Admin::User":                   {"Admin::User", "Admin::User"},
	} {
		if got := [2]string{TableOf(id), Bare(id)}; got != want {
			t.Errorf("the table and bare name of %s are %q, want %q", id, got, want)
		}
	}
}
