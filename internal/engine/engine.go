// Package engine is the pipeline: it reads files into facts, links them, runs the detectors and rules, and merges
// what they found into a report.
package engine

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/sourcegraph/conc"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/repo/overlay"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// Input is a listed tree to scan.
type Input struct {
	Tree     fs.FS
	Entries  []walk.Entry
	Skipped  []walk.Skipped
	Settings config.Settings
	ReadOptions
}

// Result is a scan. Its Report has every finding, low ones too, and no similarity verdicts.
type Result struct {
	Report report.Report
	// Sites holds Report.Sites, index for index, with their places and symbols.
	Sites []resource.Site
	// Scan is the linked repository, for questions about its files and its code graph.
	Scan *detect.Scan
	// Found is all that the rules were given.
	Found *rule.Input
	// Run holds the parts of a workspace's scan. It is nil for any other.
	Run *pass.Run

	ignores ignoreComments
	// watch holds the files that a workspace's scan read as they are, such as manifests.
	watch *overlay.Watch
}

// WithTree returns the same scan with another tree for later questions to read, such as one that is still open.
func (r *Result) WithTree(tree fs.FS) *Result {
	result, scan := *r, *r.Scan
	result.Scan, scan.Tree = &scan, tree
	return &result
}

// Run reads and analyses a tree.
func Run(ctx context.Context, in Input) (*Result, error) {
	files, skipped, err := Read(ctx, in)
	if err != nil {
		return nil, err
	}
	return Analyze(ctx, in, files, skipped)
}

// Analyze is the second half of Run, on what Read returned. It does not change the files, so two scans may share them.
func Analyze(ctx context.Context, in Input, files []*fact.File, skipped []report.Skipped) (*Result, error) {
	return in.analyze(ctx, files, skipped, nil)
}

// analyze links all files anew. It keeps its parts in run, which may be nil.
func (in Input) analyze(
	ctx context.Context, files []*fact.File, skipped []report.Skipped, run *pass.Run,
) (*Result, error) {
	// Indexing keeps one core busy, so the catalogue loads beside it. NewProgram reports an error in that.
	var loading conc.WaitGroup
	loading.Go(func() {
		for _, file := range files {
			_, _ = catalog.For(file.Language)
		}
	})
	projects := project.NewIndex(in.Tree, in.paths(), files)
	loading.Wait()
	program, err := resolve.NewProgram(ctx, run, files, projects, helperRows(in.Settings.Helpers))
	if err != nil {
		return nil, err
	}
	return in.judge(ctx, program, skipped, nil)
}

// analyzeAfter is analyze that links again only what differs from an earlier scan.
func (in Input) analyzeAfter(
	ctx context.Context, previous *Result, files []*fact.File, skipped []report.Skipped, projects *project.Index,
	run *pass.Run,
) (*Result, error) {
	program, err := previous.Scan.Relink(ctx, run, files, projects)
	if err != nil {
		return nil, err
	}
	return in.judge(ctx, program, skipped, previous)
}

func (in Input) paths() []string {
	paths := make([]string, len(in.Entries))
	for i, entry := range in.Entries {
		paths[i] = entry.Path
	}
	return paths
}

// judge runs the detectors and the rules. previous is the scan of the program that this one was relinked from, or nil.
func (in Input) judge(
	ctx context.Context, program *resolve.Program, skipped []report.Skipped, previous *Result,
) (r *Result, err error) {
	// A pass that fails costs one file, but with a join missing no answer could be trusted. A server must outlive that.
	defer func() {
		if cause := recover(); cause != nil {
			r, err = nil, fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	scan := &detect.Scan{Program: program, Context: ctx, Settings: in.Settings, Tree: in.Tree, Paths: in.paths()}
	r = &Result{Scan: scan, Found: &rule.Input{Scan: scan}}
	found := r.detect()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.merge(found, skipped, previous)
	return r, ctx.Err()
}
