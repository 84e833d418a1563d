package main

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// document is as much of the protocol's text documents as an edit needs.
type document struct {
	URI     uri.URI `json:"uri"`
	Version int     `json:"version"`
	Text    string  `json:"text"`
}

type documentParams struct {
	Document document   `json:"textDocument"`
	Changes  []document `json:"contentChanges,omitempty"`
}

// timeEdits has the language server follow edits of random files, and returns the median seconds from one to its
// diagnostics. Each edit moves all the lines of its file.
func (b *bench) timeEdits(ctx context.Context, root string, files []string) (seconds float64, err error) {
	server := exec.CommandContext(ctx, b.binary, "lsp", "--root", root, "--no-cache")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, in.Close(), server.Wait()) }()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	conn.Go(ctx, func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })
	// An editor that watches the files spares the server a look at the disk for each one that it opens.
	const start = `{"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}`
	if _, err := conn.Call(ctx, "initialize", jsonrpc2.RawMessage(start), nil); err != nil {
		return 0, err
	}
	diagnose := func(method string, params documentParams) error {
		sendErr := conn.Notify(ctx, method, params)
		_, err := conn.Call(
			ctx,
			"textDocument/diagnostic",
			documentParams{Document: document{URI: params.Document.URI}},
			nil,
		)
		return errors.Join(sendErr, err)
	}
	dice, times := rand.New(rand.NewPCG(1, 1)), make([]float64, b.edits)
	for i := range times {
		name := filepath.Join(root, files[dice.IntN(len(files))])
		text, err := os.ReadFile(name)
		opened := documentParams{Document: document{URI: uri.File(name), Text: string(text)}}
		if err := errors.Join(err, diagnose("textDocument/didOpen", opened)); err != nil {
			return 0, err
		}
		edit := documentParams{
			document{URI: uri.File(name)},
			[]document{{Text: strings.Replace(string(text), "\n", "\n\n", 1)}},
		}
		before := time.Now()
		if err := diagnose("textDocument/didChange", edit); err != nil {
			return 0, err
		}
		times[i] = time.Since(before).Seconds()
	}
	return median(times), nil
}
