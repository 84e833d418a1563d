// Package lsp is the language server. It puts the names that code spells in strings into an editor's diagnostics,
// "go to definition", "find references", hover and rename.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// Options says what to serve. Without a root, the editor's folder decides.
type Options struct {
	Scan    scanner.Options
	Version string
	// MinRisk beats that of the settings.
	MinRisk report.Risk
	// Baseline, if set, holds the findings that get no diagnostic.
	Baseline *report.Report
	// Log is told of each message that could not be handled.
	Log func(format string, args ...any)
}

// ErrNoShutdown is the error of a session that the editor ended with "exit" alone.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

// Serve answers one editor until it exits or closes the connection.
func Serve(ctx context.Context, editor io.ReadWriteCloser, options Options) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	conn := jsonrpc2.NewConn(tolerantStream{jsonrpc2.NewStream(editor), options.Log}, jsonrpc2.WithCodec(codec{}))
	s := newServer(options, protocol.ClientDispatcher(conn), stop)
	// Messages are handled one by one, so that a request sees exactly the edits that came before it.
	conn.Go(ctx, s.guarded(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	go s.keepPublishing(ctx)
	select {
	case <-conn.Done():
		return nil
	case <-ctx.Done():
		if err := context.Cause(ctx); !errors.Is(err, errExit) {
			return err
		}
		return nil
	}
}

// guarded keeps a fault in one message from ending the session, as the error of a notification would.
func (s *server) guarded(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		err = recovered(func() error {
			if err := s.admits(request.Method()); err != nil {
				return err
			}
			result, err = handle(ctx, request)
			return err
		})
		if err == nil || request.IsCall() {
			return result, err
		}
		if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			s.options.Log("%s: %v", request.Method(), err)
		}
		return nil, nil
	}
}

func recovered(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return work()
}

// tolerantStream answers a message that is no JSON-RPC with an error, and reads on.
type tolerantStream struct {
	jsonrpc2.Stream
	log func(format string, args ...any)
}

// mostFaults ends a connection that gives nothing but errors.
const mostFaults = 1000

func (s tolerantStream) Read(ctx context.Context) (message jsonrpc2.Message, size int64, err error) {
	for range mostFaults {
		message, size, err = s.Stream.Read(ctx)
		if err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || ctx.Err() != nil {
			break
		}
		s.log("a message could not be read: %v", err)
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.ErrParse)); err != nil {
			return nil, 0, err
		}
	}
	return message, size, err
}

// codec is the protocol's own JSON, which knows its unions.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
