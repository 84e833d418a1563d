package manifest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

var samples = []struct{ path, content, want string }{
	{"package.json", "{\"scripts\": {\"jest\": \"jest\"}, \"engines\": [],\n\"devDependencies\": {\n\"jest\": \"^29\", \"db\": \"workspace:*\"}}",
		"db workspace:* 3 dev local, jest ^29 3 dev"},
	{"requirements-dev.txt", "# tools\n-e .\nhttps://example.com/a.zip\nblack==24.1 \\\n  --hash=sha256:1\nlib @ git+https://x", "black ==24.1 4 dev, lib  6 dev"},
	{"pyproject.toml", "[project]\nkeywords = [\"flask\"]\ndependencies = [\n  \"flask (>=2)\",\n]", "flask >=2 4"},
	{"Cargo.toml", "[package]\n[dependencies.serde]\nversion = \"1\"\n[dev-dependencies]\nkit = { path = \"../kit\" }", "serde 1 2, kit  5 dev local"},
	{"build.gradle", "plugins {\n id 'org.x' version '3'\n}\ntestImplementation group: 'a', name: 'b', version: '1'\napi project(':core')", "org.x 3 2, a:b 1 4 dev"},
	{"shop.gemspec", "s.add_dependency 'pg', '>= 1'\ns.add_development_dependency 'rake'", "pg >= 1 1, rake  2 dev"},
	{"go.mod", "module m\nfuture x\nrequire a.io/b v1.0.0", "a.io/b v1.0.0 3"},
	{"pom.xml", "<project><dependency><groupId>a</groupId><artifactId>b</artifactId></dependency><broken", "a:b  1"},
	{"composer.json", "{", ""},
}

func TestParse(t *testing.T) {
	for _, sample := range samples {
		var got []string
		for _, d := range Parse(sample.path, sample.content).Dependencies {
			got = append(got, fmt.Sprint(d.Name, " ", d.Version, " ", d.Line, map[bool]string{true: " dev"}[d.Dev], map[bool]string{true: " local"}[d.Local]))
		}
		if strings.Join(got, ", ") != sample.want {
			t.Errorf("%s: got %q, want %q", sample.path, got, sample.want)
		}
	}
	if Parse("notes.txt", "flask") != nil || Parse("app/setup.py", "def setup(): pass") != nil {
		t.Error("a file that is no manifest was read as one")
	}
}

func TestUTF16(t *testing.T) {
	tree := fstest.MapFS{"requirements.txt": {Data: []byte("\xff\xfer\x00q\x00\r\x00\n\x00")}}
	if got := ReadAll(tree, []string{"requirements.txt"})[0].Dependencies; len(got) != 1 || got[0].Name != "rq" {
		t.Errorf("got %v", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.content)
	}
	f.Add("a = " + strings.Repeat("[", 100_000))
	f.Add(strings.Repeat("<a>", 100_000) + "</b></a>")
	f.Fuzz(func(t *testing.T, content string) {
		for _, sample := range samples {
			for _, d := range Parse(sample.path, content).Dependencies {
				if d.Name == "" || d.Line > strings.Count(content, "\n")+1 {
					t.Errorf("%s gives %+v", sample.path, d)
				}
			}
		}
	})
}
