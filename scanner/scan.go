package scanner

import (
	"context"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"github.com/shadowscan/shadowscan/internal/ask/similar"
	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Scan returns the sites, findings and contracts below the paths, or without any, below the folder that was opened.
func (r *Repository) Scan(ctx context.Context) (*report.Report, error) {
	verdicts, err := r.verdicts(ctx)
	if err != nil {
		return nil, err
	}
	whole, err := r.report(ctx)
	if err != nil {
		return nil, err
	}
	chosen := r.choose(whole)
	verdicts.Apply(chosen)
	return chosen, nil
}

// report returns the report of the whole root. Without a cache to keep it, a snapshot would be wasted work.
func (r *Repository) report(ctx context.Context) (*report.Report, error) {
	if r.input.Memory == nil {
		result, err := r.analyze(ctx)
		if err != nil {
			return nil, err
		}
		return &result.Report, nil
	}
	stored, err := r.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	return &stored.Report, nil
}

// verdicts judges the ghosts below the paths, if the similarity layer is on.
func (r *Repository) verdicts(ctx context.Context) (similar.Verdicts, error) {
	if !r.input.Settings.Similarity {
		return similar.Verdicts{}, nil
	}
	return remember(ctx, r, func() (similar.Verdicts, error) {
		scan, err := r.linkedAndIndexed(ctx)
		if err != nil {
			return similar.Verdicts{}, err
		}
		named := where(scan.Sites, func(s resource.Site) bool { return r.isNamed(s.At.File.Path) })
		return similar.Judge(named, scan.Sites, r.index)
	}, "verdicts")
}

// linkedAndIndexed is linked, with the similarity index built meanwhile: it needs only the files.
func (r *Repository) linkedAndIndexed(ctx context.Context) (*snapshot.Scan, error) {
	if _, err := r.read(ctx); err != nil {
		return nil, err
	}
	var indexing conc.WaitGroup
	defer indexing.Wait()
	indexing.Go(func() { r.index() })
	return r.linked(ctx)
}

// isNamed tells whether a file is, or lies below, one of the paths.
func (r *Repository) isNamed(file string) bool {
	return slices.ContainsFunc(r.listing.Named, func(named string) bool {
		rest, below := strings.CutPrefix(file, named)
		return named == "." || below && (rest == "" || rest[0] == '/')
	})
}

// overlaps tells whether a folder, with "" for the root, holds one of the paths or lies below one.
func (r *Repository) overlaps(folder string) bool {
	holds := func(named string) bool { return strings.HasPrefix(named, folder+"/") }
	return folder == "" || r.isNamed(folder) || slices.ContainsFunc(r.listing.Named, holds)
}

// choose returns the part of a report that the paths ask for.
func (r *Repository) choose(whole *report.Report) *report.Report {
	chosen := *whole
	// The sites are most of a report, and mostly all are asked for.
	if whole.Sites == nil || !slices.Contains(r.listing.Named, ".") {
		chosen.Sites = where(whole.Sites, func(s report.Site) bool { return r.isNamed(s.File) })
	}
	chosen.Findings = where(whole.Findings, func(f report.Finding) bool { return r.isNamed(f.File) })
	chosen.Contracts = where(whole.Contracts, func(c report.Contract) bool {
		return slices.ContainsFunc(c.Files, r.isNamed)
	})
	chosen.Unresolved = where(whole.Unresolved, func(u report.Unresolved) bool { return r.isNamed(u.File) })
	chosen.Skipped = where(whole.Skipped, func(s report.Skipped) bool { return r.isNamed(s.File) })
	chosen.Services = where(whole.Services, r.holdsService)
	chosen.Coverage = where(whole.Coverage, func(spot report.BlindSpot) bool { return r.overlaps(spot.Project) })
	for _, places := range []*[]report.Place{&chosen.Dependents, &chosen.Similar, &chosen.Possible} {
		if *places != nil {
			*places = where(*places, func(p report.Place) bool { return r.isNamed(p.File) })
		}
	}
	return &chosen
}

// chooseIfAsked is choose for the questions that are about the whole root, wherever in it they are asked.
func (r *Repository) chooseIfAsked(whole *report.Report) *report.Report {
	if len(r.options.Paths) == 0 {
		return whole
	}
	return r.choose(whole)
}

// where returns a new list of the wanted items.
func where[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(append([]T{}, list...), func(item T) bool { return !wanted(item) })
}
