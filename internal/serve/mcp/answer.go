package mcp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

const (
	// maxBudget is the tokens that fit in maxBytes.
	maxBudget = maxBytes / 4
	// maxResults bounds a search. Its results are short, so that many stay under maxBytes.
	maxResults = 100
)

// question asks something of a repository.
type question[T any] = func(context.Context, *scanner.Repository, arguments) (T, error)

// reporting answers with the report of a command: the text that a person reads, or its JSON cut to size.
func reporting(command string, ask question[*report.Report]) question[string] {
	return func(ctx context.Context, repository *scanner.Repository, in arguments) (string, error) {
		whole, err := ask(ctx, repository, in)
		if err != nil {
			return "", err
		}
		options := report.Options{Command: command, Limit: in.Limit, Compact: true, Rules: scanner.Rules()}
		if command == "scan" || command == "diff" && !in.isJSON() {
			options.MinRisk = cmp.Or(in.MinRisk, repository.MinRisk, report.Medium)
		}
		if in.isJSON() {
			chosen := *whole
			chosen.Findings = slices.DeleteFunc(slices.Clone(whole.Findings), func(f report.Finding) bool {
				return options.MinRisk != "" && !f.Risk.AtLeast(options.MinRisk)
			})
			return bounded(&chosen, in.Limit, command == "list" || command == "trace")
		}
		var text strings.Builder
		err = report.Render(&text, whole, options)
		return text.String(), err
	}
}

// planning answers with a planner's command, whose text keeps to a budget of its own.
func planning(ask question[string]) question[string] {
	return func(ctx context.Context, repository *scanner.Repository, in arguments) (string, error) {
		text, err := ask(ctx, repository, in)
		if err != nil || !in.isJSON() {
			return text, err
		}
		return boundedObject(text)
	}
}

func search(ctx context.Context, repository *scanner.Repository, in arguments) (string, error) {
	places, err := repository.Search(ctx, in.Query, min(cmp.Or(in.Limit, defaultLimit), maxResults))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = report.RenderSearch(&text, places, report.Options{Format: in.Format, All: true, Compact: true})
	if err != nil || !in.isJSON() {
		return text.String(), err
	}
	return boundedObject(text.String())
}
