package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/shadowscan/shadowscan/internal/ask/rename"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// PrepareRename offers the name as it is declared, since each site then gets the new one in its own casing.
func (s *server) PrepareRename(
	ctx context.Context, params *protocol.PrepareRenameParams,
) (protocol.PrepareRenameResult, error) {
	chosen, err := s.selected(ctx, params.TextDocumentPositionParams)
	if chosen == nil {
		return nil, err
	}
	name := chosen.site.Name
	if chosen.site.Kind == resource.Column {
		name = resource.Bare(chosen.site.Resource())
	}
	for _, site := range chosen.sites {
		extent := extentOf(site)
		if text := site.At.File.Source[extent.Start:extent.End]; site.Access == report.Declare &&
			strings.EqualFold(text, name) {
			name = text
		}
	}
	return &protocol.PrepareRenamePlaceholder{Range: s.locationOf(chosen.site).Range, Placeholder: name}, nil
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	chosen, err := s.selected(ctx, params.TextDocumentPositionParams)
	if chosen == nil {
		return nil, err
	}
	plan, err := rename.Of(chosen.scan, chosen.sites, params.NewName)
	if err != nil {
		return nil, err
	}
	edit := s.workspaceEdit(plan.Edits)
	if len(plan.Moves) > 0 {
		if !s.editor.movesFiles {
			return nil, errors.New("this rename moves a file, which the editor cannot do; use `shadowscan rename`")
		}
		edit = s.withMoves(edit, plan.Moves)
	}
	s.tell(ctx, protocol.MessageTypeInfo, leftOf(plan))
	return edit, nil
}

// leftOf says what a rename leaves to the user.
func leftOf(plan *rename.Plan) string {
	const named = 3
	var sentences, places []string
	if plan.NeedsMigration {
		sentences = append(sentences, "Past migrations are left alone; add one that renames it.")
	}
	for _, place := range plan.Left[:min(len(plan.Left), named)] {
		places = append(places, fmt.Sprintf("%s:%d", place.File, place.Line))
	}
	if len(places) > 0 {
		sentences = append(sentences, fmt.Sprintf("Places left to check: %d, such as %s.", len(plan.Left),
			strings.Join(places, ", ")))
	}
	return strings.Join(append(sentences, "`shadowscan diff` lists the lines that still spell the old name."), " ")
}

func (s *server) workspaceEdit(edits []rename.Edit) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, edit := range edits {
		address := s.documents.addressOf(edit.File.Path)
		changes[address] = append(
			changes[address],
			protocol.TextEdit{Range: rangeOf(edit.File, edit.Span), NewText: edit.Text},
		)
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}

// withMoves returns the same edits in the form that can also move files, which it does last.
func (s *server) withMoves(edit *protocol.WorkspaceEdit, moves map[string]string) *protocol.WorkspaceEdit {
	var steps []protocol.DocumentChange
	for _, address := range slices.Sorted(maps.Keys(edit.Changes)) {
		step := &protocol.TextDocumentEdit{}
		step.TextDocument.URI = address
		for _, change := range edit.Changes[address] {
			step.Edits = append(step.Edits, &change)
		}
		steps = append(steps, step)
	}
	for _, from := range slices.Sorted(maps.Keys(moves)) {
		steps = append(steps, &protocol.RenameFile{
			Kind: "rename", OldURI: s.documents.addressOf(from), NewURI: s.documents.addressOf(moves[from]),
		})
	}
	return &protocol.WorkspaceEdit{DocumentChanges: steps}
}

// CodeAction offers the new name, or the nearest one, for each finding on the chosen lines.
func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	state, err := s.check(ctx)
	if err != nil {
		return nil, err
	}
	path, _ := s.documents.pathOf(params.TextDocument.URI)
	actions := []protocol.CommandOrCodeAction{}
	offer := func(title string, f report.Finding, edits []rename.Edit) {
		actions = append(actions, &protocol.CodeAction{
			Title: title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(len(edits) == 1),
			Diagnostics: []protocol.Diagnostic{s.diagnostic(state.scan, f)}, Edit: s.workspaceEdit(edits),
		})
	}
	for _, f := range state.findings {
		isChosen := f.File == path && int(params.Range.Start.Line) < f.Line && f.Line <= int(params.Range.End.Line)+1
		if !isChosen {
			continue
		}
		own := state.fixes(func(other report.Finding) bool { return other.Fingerprint == f.Fingerprint })
		if len(own) == 0 {
			continue
		}
		offer("Change to "+own[0].Text, f, own)
		if all := state.fixes(func(other report.Finding) bool {
			return other.Replacement == f.Replacement && slices.Equal(other.Resources, f.Resources)
		}); len(all) > 1 {
			offer(fmt.Sprintf("Change to %s in all %d places", own[0].Text, len(all)), f, all)
		}
	}
	return actions, nil
}

// fixes returns the edits that give some findings their replacements.
func (c checked) fixes(isWanted func(report.Finding) bool) (edits []rename.Edit) {
	for _, f := range c.findings {
		if f.Replacement == "" || !isWanted(f) {
			continue
		}
		if site, found := siteOf(c.scan, f); found {
			if edit, ok := rename.Fix(c.scan, site, f.Replacement); ok {
				edits = append(edits, edit)
			}
		}
	}
	return slices.Compact(edits)
}
