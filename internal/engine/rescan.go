package engine

import (
	"context"
	"reflect"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/report"
)

// AnalyzeForRescan is Analyze, and keeps the parts for Result.Rescan.
func AnalyzeForRescan(ctx context.Context, in Input, files []*fact.File, skipped []report.Skipped) (*Result, error) {
	return new(Workspace).Analyze(ctx, in, func(string) int { return 0 }, files, skipped)
}

// Rescan is Analyze for another state of the same tree, such as an earlier commit. It takes over the parts of r that
// still hold, if r has kept any, and leaves r as it is. isSame may vouch for a file's bytes, which spares reading it.
func (r *Result) Rescan(
	ctx context.Context, in Input, files []*fact.File, skipped []report.Skipped, isSame func(name string) bool,
) (*Result, error) {
	if r.Run == nil || !reflect.DeepEqual(r.Scan.Settings, in.Settings) || r.watch.Differs(in.Tree, isSame) {
		return Analyze(ctx, in, files, skipped)
	}
	watched := r.watch.Len()
	projects := r.Scan.Projects.Update(in.Tree, in.paths(), r.Scan.Files, files)
	if projects == nil {
		return Analyze(ctx, in, files, skipped)
	}
	run := pass.NewRun(r.Run)
	defer run.Close()
	result, err := in.analyzeAfter(ctx, r, files, skipped, projects, run)
	// The projects of r read some files only once an import needs them, and read them from the tree of r.
	if err == nil && r.watch.Len() > watched && r.watch.Differs(in.Tree, isSame) {
		return Analyze(ctx, in, files, skipped)
	}
	return result, err
}
