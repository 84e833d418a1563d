package scanner

import (
	"context"

	"github.com/shadowscan/shadowscan/internal/ask/list"
	"github.com/shadowscan/shadowscan/internal/ask/trace"
	"github.com/shadowscan/shadowscan/internal/ask/unused"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/report"
)

// List returns the declarations of a kind, such as "route", by name. A pattern, if given, is a part of the names, or
// with "*" the whole of them. Each site's note gives a route's handler, a table's columns or a variable's default.
func (r *Repository) List(ctx context.Context, kind, pattern string) (*report.Report, error) {
	return r.ask(ctx, func(result *engine.Result) (*report.Report, error) {
		return list.Of(result, kind, pattern)
	}, "list", kind, pattern)
}

// Trace returns the sites that a request such as "GET /orders/7", a task or a function can reach, nearest first.
// Each site's note gives the path to it.
func (r *Repository) Trace(ctx context.Context, target string) (*report.Report, error) {
	path := r.asPath(target)
	return r.ask(ctx, func(result *engine.Result) (*report.Report, error) {
		linked, err := r.linked(ctx)
		if err != nil {
			return nil, err
		}
		return trace.Of(result, linked, target, path)
	}, "trace", target, path)
}

// Unused returns a finding for each name that is declared and never used, surest first. Only those without a Doubt
// are safe to act on. An empty kind asks about all kinds whose uses the repository itself can hold.
func (r *Repository) Unused(ctx context.Context, kind string) (*report.Report, error) {
	return r.ask(ctx, func(result *engine.Result) (*report.Report, error) {
		return unused.Of(result, r.tree(), kind)
	}, "unused", kind)
}

// ask answers a question about the whole root from the cache, or else from a scan.
func (r *Repository) ask(
	ctx context.Context, answer func(*engine.Result) (*report.Report, error), question ...string,
) (*report.Report, error) {
	return remember(ctx, r, func() (*report.Report, error) {
		result, err := r.analyze(ctx)
		if err != nil {
			return nil, err
		}
		whole, err := answer(result)
		if err != nil {
			return nil, err
		}
		return r.chooseIfAsked(whole), nil
	}, question...)
}
