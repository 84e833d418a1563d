package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	checkout = "../.."
	module   = "github.com/shadowscan/shadowscan/"
)

// layers lists the packages from top to bottom, without "internal/". None may import one of a higher layer.
var layers = [][]string{
	{"cmd", "tools"},
	{"serve"},
	{"scanner"},
	{"scout"},
	{"ask"},
	{"engine"},
	{"rule"},
	{"detect"},
	{"resolve"},
	{"pass"},
	{"repo/config", "repo/project", "resource"},
	{"catalog"},
	{"parse/quote", "parse/source", "repo/manifest"},
	{"parse/lang", "parse/format"},
	{"graph", "literal", "vector", "report"},
	{"parse/syntax", "parse/sql", "repo/walk", "repo/cache", "repo/overlay", "budget"},
	{"text", "parse/fact", "repo/git"},
}

// keepers names, for some outside packages, the only folder that may import them.
var keepers = map[string]string{
	"C":                                         "parse/syntax",
	"github.com/smacker/go-tree-sitter":         "parse/syntax",
	"github.com/blevesearch/bleve":              "vector",
	"github.com/blevesearch/bleve_index_api":    "vector",
	"github.com/blevesearch/scorch_segment_api": "vector",
	"github.com/blevesearch/zapx":               "vector",
	"github.com/spf13":                          "cmd",
	"github.com/modelcontextprotocol":           "serve",
	"go.lsp.dev/protocol":                       "serve",
}

// topFolder returns the name under which layers lists a path.
func topFolder(name string) string {
	top, rest, _ := strings.Cut(strings.TrimPrefix(name, "internal/"), "/")
	if below, _, _ := strings.Cut(rest, "/"); top == "parse" || top == "repo" {
		return top + "/" + below
	}
	return top
}

func layerOf(top string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, top) })
}

func TestImportsPointDown(t *testing.T) {
	err := fs.WalkDir(os.DirFS(checkout), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		case layerOf(topFolder(name)) < 0:
			t.Errorf("%s is in no layer; add its folder to layers", name)
			return fs.SkipDir
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(checkout, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			checkImport(t, name, imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkImport(t *testing.T, file, imported string) {
	from := topFolder(file)
	own, isOwn := strings.CutPrefix(imported, module)
	if layer := layerOf(topFolder(own)); isOwn && layer >= 0 && layer < layerOf(from) {
		t.Errorf("%s imports %s, which lies above it", file, own)
	}
	for outside, keeper := range keepers {
		if from != keeper && strings.HasPrefix(imported+"/", outside+"/") {
			t.Errorf("%s imports %s, which only %s may", file, imported, keeper)
		}
	}
}

func TestInternalHasFewFolders(t *testing.T) {
	const most = 14
	if folders, err := os.ReadDir(path.Join(checkout, "internal")); err != nil || len(folders) > most {
		t.Errorf("internal/ has %d folders, and may have %d; put new code below one of them (%v)",
			len(folders), most, err)
	}
}
