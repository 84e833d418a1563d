package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list KIND [PATTERN]",
		Short: "List what is declared: routes, tables, variables and more",
		Long: `List the names of one kind: routes with their handlers, tables with their columns, variables with whether
they have a default. PATTERN is a part of the name, or with * the whole of it.`,
		Example: `  shadowscan list route '/api/*'
  shadowscan list table order
  shadowscan list env --format json`,
		Args:        arguments(1, 2),
		Annotations: formats(report.Formats()...),
		RunE: a.question(func(ctx context.Context, repo *scanner.Repository, args []string) (*report.Report, error) {
			return repo.List(ctx, args[0], strings.Join(args[1:], ""))
		}),
	}
}

func (a *app) traceCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "trace TARGET",
		Short: "Show all that a request, a task or a function touches",
		Long: `Follow the calls from a request, a task or a function to the tables, settings, templates, queues and
services that it can touch, and show the path to each.`,
		Example: `  shadowscan trace "GET /api/orders/7"
  shadowscan trace queue:orders.created
  shadowscan trace app/billing.py:charge`,
		Args:        arguments(1, 2),
		Annotations: formats(report.Formats()...),
		RunE: a.question(func(ctx context.Context, repo *scanner.Repository, args []string) (*report.Report, error) {
			return repo.Trace(ctx, strings.Join(args, " "))
		}),
	}
}

func (a *app) unusedCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "unused [KIND]",
		Short: "List what is declared and never used, surest first",
		Long: `List the names that are declared and never used. A name is surely unused, and of medium risk, only if
no other line spells it and nothing could hide a use. Of each other name it says what could not be ruled out.`,
		Example: `  shadowscan unused
  shadowscan unused message --min-risk medium`,
		Args:        arguments(0, 1),
		Annotations: formats(report.Formats()...),
		RunE: a.question(func(ctx context.Context, repo *scanner.Repository, args []string) (*report.Report, error) {
			return repo.Unused(ctx, strings.Join(args, ""))
		}),
	}
}

// question returns the body of a command that asks one question about the whole root, and shows the report.
func (a *app) question(
	ask func(context.Context, *scanner.Repository, []string) (*report.Report, error),
) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		repo, err := a.open(nil)
		if err != nil {
			return err
		}
		r, err := ask(cmd.Context(), repo, args)
		if err != nil {
			return err
		}
		a.applyBaseline(r)
		return a.show(cmd.Name(), r)
	}
}
