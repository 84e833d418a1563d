package engine

import (
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// faultyTree panics when one file is opened.
type faultyTree struct {
	fs.FS
	name string
}

func (f faultyTree) Open(name string) (fs.File, error) {
	if name == f.name {
		panic("a fault in a join")
	}
	return f.FS.Open(name)
}

func TestAFaultInAJoinIsAnErrorAndNoResult(t *testing.T) {
	in := listArchive(t, txtar.Parse([]byte("-- app.py --\nimport os\nos.getenv('PORT')\n-- .gitmodules --\n")))
	in.Tree = faultyTree{in.Tree, ".gitmodules"}
	result, err := Run(t.Context(), in)
	if result != nil || err == nil || !strings.Contains(err.Error(), "please report it") {
		t.Errorf("got a result: %t, and the error %v", result != nil, err)
	}
}
