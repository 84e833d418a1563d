package pattern

import (
	"strings"
	"testing"
)

var rows = []struct {
	syntax     Syntax
	text, want string
}{
	{Braces, "/a/{id:[0-9]{1,6}}/b/", "/a/{}/b"},
	{Braces, "a/{x}/{id:int?}", "/a/{} /a/{}/{}"},
	{Braces, "/{page=1}", "/ /{}"},
	{Braces, "/f/{rest...}", "/f/{*}"},
	{Braces, "/f/{p:path}", "/f/{*}"},
	{Braces, "/f/**", "/f/{*}"},
	{Braces, "/{$}", "/"},
	{Braces, "/v1/{name=shelves/*/books/*}:undelete", "/v1/shelves/{}/books/{}:undelete"},
	{Colons, `/a/:id(\d+)/:b?`, "/a/{} /a/{}/{}"},
	{Colons, "/a{/:id}/*splat", "/a/{*} /a/{}/{*}"},
	{Colons, "/a/:id{[0-9]+}/:path*", "/a/{}/{*}"},
	{Colons, "/a/:from-:to.json", "/a/{}-{}.json"},
	{Colons, "/a/(.*)", "/a/{*}"},
	{Angles, "a/<int:id>.<fmt>/<path:p>", "/a/{}.{}/{*}"},
	{Angles, "/a/<p..>?<q>", "/a/{*}"},
	{Parentheses, "/top(/:n(/page/:p))", "/top /top/{} /top/{}/page/{}"},
	{Parentheses, "/~:user/*rest", "/~{}/{*}"},
	{Brackets, "/news[/{year}[/{month}]]", "/news /news/{} /news/{}/{}"},
	{Regexp, `^a/(?P<id>[^/]+)/b\.json/?$`, "/a/{}/b.json"},
	{Regexp, `^(?:issues|groups)/(\d+)/(?:page-\d+/)?$`, "/issues/{} /issues/{}/page-{} /groups/{} /groups/{}/page-{}"},
	{Regexp, `^files/.*`, "/files/{*}"},
}

func TestForms(t *testing.T) {
	for _, row := range rows {
		forms := Forms(row.text, row.syntax)
		for i := range forms {
			forms[i] = Clean(forms[i])
		}
		if got := strings.Join(forms, " "); got != row.want {
			t.Errorf("%s %s: got %s, want %s", row.syntax, row.text, got, row.want)
		}
	}
}

func FuzzForms(f *testing.F) {
	for _, row := range rows {
		f.Add(row.text, string(row.syntax))
	}
	f.Fuzz(func(t *testing.T, text, syntax string) {
		if forms := Forms(text, Syntax(syntax)); len(forms) > MaxForms+1 {
			t.Errorf("%q has %d forms", text, len(forms))
		}
	})
}
