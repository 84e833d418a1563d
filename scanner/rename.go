package scanner

import (
	"context"
	"slices"

	"github.com/shadowscan/shadowscan/internal/ask/impact"
	"github.com/shadowscan/shadowscan/internal/ask/possible"
	"github.com/shadowscan/shadowscan/internal/ask/rename"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// RenameOptions says what to rename.
type RenameOptions struct {
	// Target is a resource id, or a bare name that only one resource has. Name is its new name.
	Target, Name string
	// Prefix is the root's path within its git repository, which the paths of the patch start with.
	Prefix string
}

// Renaming is the answer to Rename.
type Renaming struct {
	// From and To are resource ids.
	From, To string
	// Patch is for `git apply`. It makes Edits edits, and moves Moves files.
	Patch        string
	Edits, Moves int
	// NeedsMigration is set if a past migration declares the name, so that a new one must rename it.
	NeedsMigration bool
	// Left holds what a person must check: in Possible, the sites that were not edited, each with a note, and then the
	// other lines that spell the name; and what could not be read.
	Left *report.Report
}

// Rename returns a patch that respells every site of a resource that the scan is sure of. It writes nothing.
func (r *Repository) Rename(ctx context.Context, options RenameOptions) (*Renaming, error) {
	result, err := r.analyze(ctx)
	if err != nil {
		return nil, err
	}
	left, err := impact.OfOne(&result.Report, options.Target)
	if err != nil {
		return nil, err
	}
	id := left.Meanings[0]
	sites := where(result.Sites, func(site resource.Site) bool { return site.Resource() == id })
	plan, err := rename.Of(result, sites, options.Name)
	if err != nil {
		return nil, err
	}
	patch, err := plan.Patch(r.input.Tree, options.Prefix)
	if err != nil {
		return nil, err
	}
	search := possible.Search{
		Tree: r.tree(), Files: result.Scan.Files, Sites: result.Report.Sites,
		Names: []possible.Name{possible.NameOf(id, sites)}, Listed: map[possible.Line]bool{},
	}
	for _, edit := range plan.Edits {
		search.Listed[possible.Line{File: edit.File.Path, Number: edit.File.Line(edit.Start)}] = true
	}
	for _, site := range sites {
		search.Listed[possible.Line{File: site.At.File.Path, Number: site.At.Line()}] = true
	}
	search.AddTo(left)
	left.Possible = slices.Concat(plan.Left, left.Possible)
	left.Sites, left.Findings, left.Contracts = nil, nil, nil
	return &Renaming{
		From: plan.From, To: plan.To, Patch: patch, Edits: len(plan.Edits), Moves: len(plan.Moves),
		NeedsMigration: plan.NeedsMigration, Left: left,
	}, nil
}
