package scanner_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/scanner"
)

const shopModel = `from django.db import models

class Order(models.Model):
    total = models.IntegerField()
`

func shopView(number int) string {
	return fmt.Sprintf(`import os
from shop.models import Order
from shop.names import PORT

def view_%d():
    return Order.objects.filter(total=os.environ[PORT])
`, number)
}

const shopViews = 30

// shop opens a workspace of many views that share a model and a constant.
func shop(t *testing.T) *scanner.Workspace {
	files := map[string]string{
		"requirements.txt": "django==5.0\n", ".gitignore": "drafts/\n", "shop/__init__.py": "\n",
		"shop/models.py": shopModel, "shop/names.py": "PORT = 'SHOP_PORT'\n",
	}
	for i := range shopViews {
		files[fmt.Sprintf("shop/view_%d.py", i)] = shopView(i)
	}
	return must(scanner.OpenWorkspace(plain(writeTree(t, t.TempDir(), files))))
}

func setOverlay(t testing.TB, workspace *scanner.Workspace, name, text string) {
	t.Helper()
	if err := workspace.SetOverlay(name, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func inspect(t *testing.T, workspace *scanner.Workspace) *engine.Result {
	return must(engine.Inspect(t.Context(), must(workspace.Repository())))
}

// filesWith counts the files that have a site of a resource.
func filesWith(t *testing.T, repository *scanner.Repository, resource string) int {
	files := map[string]bool{}
	for _, site := range must(repository.Scan(t.Context())).Sites {
		if site.Resource == resource {
			files[site.File] = true
		}
	}
	return len(files)
}

func TestEditOfALeafRunsFewPartsAgain(t *testing.T) {
	workspace := shop(t)
	before := inspect(t, workspace)
	setOverlay(t, workspace, "shop/view_7.py", "# A note.\n"+shopView(7))
	after := inspect(t, workspace)
	for name, made := range after.Run.Made() {
		// The leaf's own part, and that of the model, which its join changes.
		if made > 2 {
			t.Errorf("pass %q made %d parts again", name, made)
		}
	}
	for i, file := range after.Scan.Files {
		if isNew := file != before.Scan.Files[i]; isNew != (file.Path == "shop/view_7.py") {
			t.Errorf("%s: parsed again is %t", file.Path, isNew)
		}
	}

	setOverlay(t, workspace, "shop/names.py", "PORT = 'DESK_PORT'\n")
	if made := inspect(t, workspace).Run.Made()["links"]; made != shopViews+1 {
		t.Errorf("an edit of the constant linked %d files again", made)
	}
}

func TestEditOfAServerOrADocumentRunsFewPartsAgain(t *testing.T) {
	const server = `import fares_pb2_grpc

class Fares(fares_pb2_grpc.FaresServicer):
    def GetFare(self, request, context):
        return request.zone
`
	const document = "query Zones { zones }\n"
	files := map[string]string{
		"fares.proto": "service Fares { rpc GetFare (Trip) returns (Trip); }\nmessage Trip { string zone = 1; }\n",
		"server.py":   server, "schema.graphql": "type Query { zones: [String] }\n", "zones.graphql": document,
		"a.py": "A = 1\n", "b.py": "B = 2\n",
	}
	workspace := must(scanner.OpenWorkspace(plain(writeTree(t, t.TempDir(), files))))
	inspect(t, workspace)
	setOverlay(t, workspace, "server.py", "# A note.\n"+server)
	setOverlay(t, workspace, "zones.graphql", "# A note.\n"+document)
	if made := inspect(t, workspace).Run.Made(); made["rpc calls"] != 2 || made["graphql uses"] != 2 {
		t.Errorf("the parts that were made again are %v", made)
	}
	if filesWith(t, must(workspace.Repository()), "rpc:Trip.zone") != 2 {
		t.Error("the handler no longer reads its request")
	}
}

func TestNewFileRunsFewPartsAgain(t *testing.T) {
	workspace := shop(t)
	setOverlay(t, workspace, "shop/late.py", "import os\nfrom shop.extra import KEY\nos.environ[KEY]\n")
	inspect(t, workspace)
	setOverlay(t, workspace, "shop/extra.py", "KEY = 'LATE_KEY'\n")
	// The new file, and the one whose import found nothing before.
	if made := inspect(t, workspace).Run.Made(); made["links"] != 2 || made["names"] != 2 {
		t.Errorf("the parts that were made again are %v", made)
	}
	if filesWith(t, must(workspace.Repository()), "env:LATE_KEY") != 2 {
		t.Error("the import does not find the new file")
	}
}

func TestRefreshOfTheSameBytesRunsNothing(t *testing.T) {
	workspace := shop(t)
	before := inspect(t, workspace)
	writeTree(t, workspace.Root, map[string]string{"shop/models.py": shopModel})
	workspace.Refresh()
	if inspect(t, workspace).Run != before.Run {
		t.Error("the scan was made again")
	}
}

func TestRepositoryOutlastsLaterEdits(t *testing.T) {
	workspace := shop(t)
	setOverlay(t, workspace, "shop/names.py", "PORT = 'FIRST_PORT'\n")
	first := must(workspace.Repository())
	setOverlay(t, workspace, "shop/names.py", "PORT = 'SECOND_PORT'\n")
	second := must(workspace.Repository())
	// The later state is asked first.
	if filesWith(t, second, "env:SECOND_PORT") != shopViews+1 || filesWith(t, first, "env:FIRST_PORT") != shopViews+1 {
		t.Error("a Repository does not show the state that it was made of")
	}
}

func TestCancelledScanLosesNothing(t *testing.T) {
	workspace := shop(t)
	inspect(t, workspace)
	setOverlay(t, workspace, "shop/names.py", "PORT = 'DESK_PORT'\n")
	repository := must(workspace.Repository())
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := repository.Scan(cancelled); err == nil {
		t.Error("a cancelled scan gave an answer")
	}
	if filesWith(t, repository, "env:DESK_PORT") != shopViews+1 {
		t.Error("the edit was lost")
	}
}

func TestOverlaysFollowTheRulesOfTheDisk(t *testing.T) {
	workspace := shop(t)
	read := func() int { return filesWith(t, must(workspace.Repository()), "env:DRAFT") }
	const draft = "import os\nos.environ['DRAFT']\n"
	setOverlay(t, workspace, filepath.Join(workspace.Root, "new", "folder", "a.py"), draft)
	setOverlay(t, workspace, "drafts/b.py", draft)
	counts := []int{read()}
	setOverlay(t, workspace, ".gitignore", "other/\n")
	counts = append(counts, read())
	if err := workspace.ClearOverlay("new/folder/a.py"); err != nil {
		t.Fatal(err)
	}
	if counts = append(counts, read()); !slices.Equal(counts, []int{1, 2, 1}) {
		t.Errorf("the files with the site number %v", counts)
	}
	for _, outside := range []string{"../a.py", filepath.Join(os.TempDir(), "a.py"), "", "."} {
		if err := workspace.SetOverlay(outside, nil); err == nil || !strings.Contains(err.Error(), "below the root") {
			t.Errorf("%q: got %v", outside, err)
		}
	}
}

func TestMemoryStaysFlatOverManyEdits(t *testing.T) {
	workspace := shop(t)
	// A version of a file that is kept by mistake costs at least this much.
	ballast := "# " + strings.Repeat("x ", 10_000) + "\n"
	edit := func(from, to int) float64 {
		for i := from; i < to; i++ {
			name, text := fmt.Sprintf("shop/view_%d.py", i%shopViews), shopView(i)
			if i%7 == 0 {
				name, text = "shop/models.py", shopModel+strings.Repeat("\n", i)
			}
			setOverlay(t, workspace, name, ballast+text)
			inspect(t, workspace)
		}
		return liveHeap()
	}
	const warmUp, edits = 2 * shopViews, 150
	before := edit(0, warmUp)
	if grown := edit(warmUp, warmUp+edits) - before; grown > float64(edits*len(ballast)/8) {
		t.Errorf("the heap grew by %.0f bytes in %d edits", grown, edits)
	}
	inspect(t, workspace)
}
