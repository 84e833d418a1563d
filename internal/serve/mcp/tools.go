package mcp

import (
	"context"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// tool is one question. A client sends the list of tools with each of its model's turns, so the words are few.
type tool struct {
	name, description string
	// arguments names those that it takes besides "format"; a "!" after a name makes it required.
	arguments string
	answer    func(context.Context, *scanner.Repository, arguments) (string, error)
}

var allTools = []tool{
	{
		"scan", "What is broken, what is risky, and the names that cross languages or services.",
		"paths min_risk limit",
		reporting("scan", func(ctx context.Context, r *scanner.Repository, _ arguments) (*report.Report, error) {
			return r.Scan(ctx)
		}),
	},
	{
		"impact", "All that depends on a table, column, env variable, route, key, file or symbol, in every language, " +
			"with the tests to run and each other line that spells it. Ask before a rename or removal.",
		"target! limit",
		reporting("impact", func(ctx context.Context, r *scanner.Repository, in arguments) (*report.Report, error) {
			return r.Impact(ctx, in.Target)
		}),
	},
	{
		"diff", "What the work tree breaks or adds since its merge base with a revision, in untouched files too. " +
			"It keeps apart what is broken, what is yours to check, and what was not read.",
		"rev limit",
		reporting("diff", func(ctx context.Context, r *scanner.Repository, in arguments) (*report.Report, error) {
			return r.Diff(ctx, in.Rev)
		}),
	},
	{"search", "The functions and classes that read like some words, or like other code.", "query! limit", search},
	{
		"list", "What is declared: routes with handlers, tables with columns, variables with defaults, and more.",
		"kind! pattern limit",
		reporting("list", func(ctx context.Context, r *scanner.Repository, in arguments) (*report.Report, error) {
			return r.List(ctx, in.Kind, in.Pattern)
		}),
	},
	{
		"trace", `All that a request ("GET /api/orders/7"), a task or a function touches, with the path to each.`,
		"target! limit",
		reporting("trace", func(ctx context.Context, r *scanner.Repository, in arguments) (*report.Report, error) {
			return r.Trace(ctx, in.Target)
		}),
	},
	{
		"unused", "Names that are declared and never used, surest first. Remove only those that it is sure of.",
		"kind limit",
		reporting("unused", func(ctx context.Context, r *scanner.Repository, in arguments) (*report.Report, error) {
			return r.Unused(ctx, in.Kind)
		}),
	},
	{
		"recon", "The repository for a planner: stack, commands, patterns, constraints and key files, with citations.",
		"budget",
		planning(func(ctx context.Context, r *scanner.Repository, in arguments) (string, error) {
			return r.Recon(ctx, scanner.ReconOptions{JSON: in.isJSON(), Budget: min(in.Budget, maxBudget)})
		}),
	},
	{
		"brief", "The context for one task: files to read, their callers, tests and contracts, and a work split.",
		"task! budget",
		planning(func(ctx context.Context, r *scanner.Repository, in arguments) (string, error) {
			return r.Brief(ctx, in.Task, scanner.BriefOptions{JSON: in.isJSON(), Budget: min(in.Budget, maxBudget)})
		}),
	},
	{
		"verify", "Checks a report's citations, and a plan's paths, columns and routes, against the repository.",
		"file!",
		planning(func(ctx context.Context, r *scanner.Repository, in arguments) (string, error) {
			verdict, _, err := r.Verify(ctx, in.File, scanner.VerifyOptions{JSON: in.isJSON(), Confined: true})
			return verdict, err
		}),
	},
	{
		"review", "Holds the work tree's change against a saved brief: what it leaves untouched, and the tests to run.",
		"file! rev",
		planning(func(ctx context.Context, r *scanner.Repository, in arguments) (string, error) {
			options := scanner.ReviewOptions{Base: in.Rev, JSON: in.isJSON(), Confined: true}
			verdict, _, err := r.Review(ctx, in.File, options)
			return verdict, err
		}),
	},
}
