package scanner

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/shadowscan/shadowscan/graph"
	"github.com/shadowscan/shadowscan/internal/ask/depend"
	"github.com/shadowscan/shadowscan/internal/ask/impact"
	"github.com/shadowscan/shadowscan/internal/ask/link"
	"github.com/shadowscan/shadowscan/internal/ask/possible"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

// Impact returns all that depends on a target: a resource id, a bare name, a file, FILE:LINE or a symbol.
// For a target that names nothing, the error offers the nearest names.
func (r *Repository) Impact(ctx context.Context, target string) (*report.Report, error) {
	path := r.asPath(target)
	return remember(
		ctx,
		r,
		func() (*report.Report, error) { return r.impact(ctx, target, path) },
		"impact",
		target,
		path,
	)
}

func (r *Repository) impact(ctx context.Context, target, path string) (*report.Report, error) {
	link, index := r.linkedAndIndexed, r.index
	if !r.input.Settings.Similarity {
		link, index = r.linked, nil
	}
	scan, err := link(ctx)
	if err != nil {
		return nil, err
	}
	answer, err := impact.Of(scan, r.tree(), target, path, index)
	if err != nil {
		return nil, err
	}
	return r.chooseIfAsked(answer), nil
}

// tree returns all listed files, whether they give facts or not.
func (r *Repository) tree() possible.Tree {
	tree := possible.Tree{FS: r.input.Tree}
	for _, entry := range r.input.Entries {
		tree.Paths = append(tree.Paths, entry.Path)
	}
	return tree
}

// Search returns up to limit functions and classes, best first, that read like some words or like the code at
// FILE:LINE.
func (r *Repository) Search(ctx context.Context, query string, limit int) ([]report.Place, error) {
	if !r.input.Settings.Similarity {
		return nil, errors.New("search needs the similarity layer, which is turned off; " +
			"leave out --no-similarity, and set `similarity: true` in .shadowscan.yaml")
	}
	path := r.asPath(query)
	search := func() ([]report.Place, error) { return r.search(ctx, query, path, limit) }
	return remember(ctx, r, search, "search", query, path, strconv.Itoa(limit))
}

func (r *Repository) search(ctx context.Context, query, path string, limit int) ([]report.Place, error) {
	if _, err := r.read(ctx); err != nil {
		return nil, err
	}
	keep := r.isNamed
	if len(r.options.Paths) == 0 {
		keep = nil
	}
	return r.index().Ask(query, path, keep, limit)
}

// Grain says what one node of a graph stands for.
type Grain string

const (
	// ByModule is the overview: a node for each folder, without tests, and with columns folded into their tables.
	ByModule Grain = "module"
	// ByFile is the whole graph: a node for each file and each resource.
	ByFile Grain = "file"
	// ByService is the service map: who calls whom, and by which protocol.
	ByService Grain = "service"
)

// Graph returns the code below the paths, with the code and the resources that it depends on.
func (r *Repository) Graph(ctx context.Context, grain Grain) (*graph.Graph, error) {
	if grain != ByModule && grain != ByFile && grain != ByService {
		return nil, fmt.Errorf("a graph is by %s, %s or %s, not by %q", ByModule, ByFile, ByService, grain)
	}
	result, err := r.analyze(ctx)
	if err != nil {
		return nil, err
	}
	if grain == ByService {
		return depend.Services(result.Report.Services, r.holdsService), nil
	}
	files := depend.Files(
		result,
		func(file *fact.File) bool { return r.isNamed(file.Path) && (grain == ByFile || !file.Test) },
	)
	if grain == ByFile {
		return files, nil
	}
	return depend.Modules(files), nil
}

// holdsService tells whether a service's code, or the file that deploys it, is among the paths.
func (r *Repository) holdsService(service report.Service) bool {
	return r.isNamed(service.File) || service.Folder == "." || service.Folder != "" && r.overlaps(service.Folder)
}

// Link joins the reports of several repositories, given by name. It returns all their sites, the contracts between
// them, and one's references to what another lacks; with a target, only what is about that.
func Link(reports map[string]*report.Report, target string) (*report.Report, error) {
	joined := link.Join(reports)
	if target == "" {
		return joined, nil
	}
	return impact.InReport(joined, target)
}
