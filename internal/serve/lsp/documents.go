package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// documents translates between the editor's addresses and paths below the root, and holds the open buffers.
type documents struct {
	// root has no links in it, and shownRoot is the same folder as the editor knows it.
	root, shownRoot string

	mutex sync.Mutex
	open  map[string]buffer
	// refreshes counts the times that the disk may have changed.
	refreshes int
}

type buffer struct {
	address uri.URI
	text    string
}

func newDocuments(root, folder string) *documents {
	d := &documents{root: root, shownRoot: root, open: map[string]buffer{}}
	real, err := filepath.EvalSymlinks(folder)
	if err != nil || folder == "" {
		return d
	}
	if way, err := filepath.Rel(real, root); err == nil {
		if same, _ := filepath.EvalSymlinks(filepath.Join(folder, way)); same == root {
			d.shownRoot = filepath.Join(folder, way)
		}
	}
	return d
}

// pathOf returns false for a document that is no file below the root.
func (d *documents) pathOf(address uri.URI) (string, bool) {
	if !strings.HasPrefix(string(address), "file:") {
		return "", false
	}
	for _, root := range []string{d.shownRoot, d.root} {
		if path, err := filepath.Rel(root, address.FsPath()); err == nil && path != "." && filepath.IsLocal(path) {
			return filepath.ToSlash(path), true
		}
	}
	return "", false
}

// addressOf spells an open file's address as the editor did, since editors compare them as text.
func (d *documents) addressOf(path string) uri.URI {
	if open, isOpen := d.get(path); isOpen {
		return open.address
	}
	return uri.File(filepath.Join(d.shownRoot, filepath.FromSlash(path)))
}

func (d *documents) get(path string) (buffer, bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	open, isOpen := d.open[path]
	return open, isOpen
}

func (d *documents) locked(work func()) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	work()
}

func (s *server) setBuffer(address uri.URI, text string) error {
	path, isInside := s.documents.pathOf(address)
	if !isInside {
		return nil
	}
	defer s.wake()
	s.documents.locked(func() { s.documents.open[path] = buffer{address, text} })
	return s.workspace.SetOverlay(path, []byte(text))
}

// refresh has the next scan look at the disk again.
func (s *server) refresh() {
	s.workspace.Refresh()
	s.documents.locked(func() { s.documents.refreshes++ })
	s.wake()
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if !s.editor.watchesFiles {
		defer s.refresh()
	}
	return s.setBuffer(params.TextDocument.URI, params.TextDocument.Text)
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	path, _ := s.documents.pathOf(params.TextDocument.URI)
	open, isKnown := s.documents.get(path)
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			open.text, isKnown = change.Text, true
		case *protocol.TextDocumentContentChangePartial:
			start := offsetIn(open.text, change.Range.Start)
			open.text = open.text[:start] + change.Text + open.text[max(start, offsetIn(open.text, change.Range.End)):]
		}
	}
	if !isKnown {
		return nil
	}
	return s.setBuffer(params.TextDocument.URI, open.text)
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.refresh()
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	path, isInside := s.documents.pathOf(params.TextDocument.URI)
	if !isInside {
		return nil
	}
	defer s.wake()
	s.documents.locked(func() { delete(s.documents.open, path) })
	return s.workspace.ClearOverlay(path)
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	if slices.ContainsFunc(params.Changes, s.mayMatter) {
		s.refresh()
	}
	return nil
}

// mayMatter leaves out git's own work, but for a new HEAD, and the logs that a running application writes.
func (s *server) mayMatter(event protocol.FileEvent) bool {
	path, isInside := s.documents.pathOf(event.URI)
	if strings.HasPrefix(path, ".git/") {
		return strings.HasSuffix(path, "HEAD")
	}
	return isInside && filepath.Ext(path) != ".log"
}
