package route_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// TestHandlers checks that each route leads to what serves it. A line of the archive's header is a method, a path, and
// the handler: a definition's name, FILE:LINE for a function without one, or FILE for a whole file.
func TestHandlers(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/handlers.txtar")
	if err != nil {
		t.Fatal(err)
	}
	tree := fstest.MapFS{}
	for _, file := range archive.Files {
		tree[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	routes := scan(t, tree).Found.Routes
	for line := range strings.Lines(string(archive.Comment)) {
		words := strings.Fields(line)
		serving := routes.Serving(words[0], words[1])
		if len(serving) != 1 {
			t.Errorf("%s %s has %d handlers", words[0], words[1], len(serving))
		} else if got := describe(serving[0].Func); got != words[2] {
			t.Errorf("%s %s is served by %s, want %s", words[0], words[1], got, words[2])
		}
	}
}

func describe(handler fact.Node) string {
	switch {
	case !handler.OK():
		return "nothing"
	case handler.Kind() == fact.Root:
		return handler.File().Path
	case handler.Name() == "":
		return fmt.Sprintf("%s:%d", handler.File().Path, handler.At().Line())
	}
	return handler.Qualified()
}
