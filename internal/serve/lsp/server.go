package lsp

import (
	"context"
	"errors"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/shadowscan/shadowscan/scanner"
)

var errExit = errors.New("exit")

// server holds one session.
type server struct {
	protocol.UnimplementedServer
	options Options
	client  protocol.Client
	stop    context.CancelCauseFunc

	// These are set by Initialize.
	workspace *scanner.Workspace
	documents *documents
	editor    abilities

	isShutDown bool
	// changed wakes the goroutine that publishes. Changes that come while it works are taken together.
	changed chan struct{}

	mutex   sync.Mutex
	checked checked
}

// abilities is what an editor can do.
type abilities struct {
	// pulls is set if it asks for the diagnostics of open files, and asks again when told to.
	pulls        bool
	watchesFiles bool
	movesFiles   bool
}

func newServer(options Options, client protocol.Client, stop context.CancelCauseFunc) *server {
	return &server{options: options, client: client, stop: stop, changed: make(chan struct{}, 1)}
}

// admits refuses what the protocol does not allow in the session's state.
func (s *server) admits(method string) error {
	switch isFirst := method == protocol.MethodInitialize; {
	case method == protocol.MethodExit:
	case s.workspace == nil && !isFirst:
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "send initialize first")
	case s.isShutDown || s.workspace != nil && isFirst:
		return jsonrpc2.ErrInvalidRequest
	}
	return nil
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	options := s.options.Scan
	if options.Root == "" {
		options.Dir = folderOf(params)
	}
	workspace, err := scanner.OpenWorkspace(options)
	if err != nil {
		return nil, err
	}
	s.workspace, s.documents = workspace, newDocuments(workspace.Root, folderOf(params))
	s.editor = abilitiesOf(params.Capabilities)
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
		},
		HoverProvider: protocol.Boolean(true), DefinitionProvider: protocol.Boolean(true),
		ReferencesProvider: protocol.Boolean(true), CodeActionProvider: protocol.Boolean(true),
		RenameProvider: &protocol.RenameOptions{PrepareProvider: new(true)},
	}
	// An editor that pulls, and cannot be told to pull again, needs them pushed. It would then show each twice.
	if s.editor.pulls || !offersToPull(params.Capabilities) {
		capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{InterFileDependencies: true}
	}
	info := protocol.ServerInfo{Name: "shadowscan", Version: protocol.NewOptional(s.options.Version)}
	return &protocol.InitializeResult{Capabilities: capabilities, ServerInfo: info}, nil
}

// folderOf returns the editor's folder, or "".
func folderOf(params *protocol.InitializeParams) string {
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		return folders[0].URI.FsPath()
	}
	//nolint:staticcheck // Editors without workspace folders still send it.
	if root := params.RootURI; root != nil {
		return root.FsPath()
	}
	return ""
}

func offersToPull(c protocol.ClientCapabilities) bool {
	return c.TextDocument != nil && c.TextDocument.Diagnostic != nil
}

func abilitiesOf(c protocol.ClientCapabilities) (can abilities) {
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	w := c.Workspace
	if w == nil {
		return can
	}
	can.pulls = offersToPull(c) && w.Diagnostics != nil && isSet(w.Diagnostics.RefreshSupport)
	can.watchesFiles = w.DidChangeWatchedFiles != nil && isSet(w.DidChangeWatchedFiles.DynamicRegistration)
	can.movesFiles = w.WorkspaceEdit != nil && isSet(w.WorkspaceEdit.DocumentChanges) &&
		slices.Contains(w.WorkspaceEdit.ResourceOperations, protocol.ResourceOperationKindRename)
	return can
}

func (s *server) Initialized(ctx context.Context, _ *protocol.InitializedParams) error {
	s.wake()
	if !s.editor.watchesFiles {
		return nil
	}
	watch := protocol.Registration{
		ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.LSPAny(`{"watchers": [{"globPattern": "**/*"}]}`),
	}
	s.callLater(ctx, func(ctx context.Context) error {
		return s.client.RegisterCapability(
			ctx,
			&protocol.RegistrationParams{Registrations: []protocol.Registration{watch}},
		)
	})
	return nil
}

// callLater sends a request to the editor. The answer comes through the loop that runs the handlers, so none may wait.
func (s *server) callLater(ctx context.Context, call func(context.Context) error) {
	ctx = context.WithoutCancel(ctx)
	go func() {
		if err := call(ctx); err != nil {
			s.options.Log("the editor refused a request: %v", err)
		}
	}()
}

func (s *server) Shutdown(context.Context) error {
	s.isShutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.isShutDown {
		s.stop(errExit)
	} else {
		s.stop(ErrNoShutdown)
	}
	return nil
}

func (s *server) wake() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}
