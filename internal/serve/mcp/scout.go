package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/scanner"
)

// maxBudget is the tokens that fit in maxBytes.
const maxBudget = maxBytes / 4

// prose is an answer that a model reads best as it is, and not inside JSON.
type prose interface{ text() string }

type page struct {
	Markdown string `json:"markdown"`
}

func (p page) text() string { return p.Markdown }

type budgeted struct {
	Budget int `json:"budget,omitempty" jsonschema:"the most tokens in the answer; 4000 by default, and 12000 at most"`
}

func (s *server) recon(ctx context.Context, in budgeted) (page, error) {
	repository, err := s.open()
	if err != nil {
		return page{}, err
	}
	markdown, err := repository.Recon(ctx, scanner.ReconOptions{Budget: min(in.Budget, maxBudget)})
	return page{markdown}, err
}

type briefInput struct {
	Task string `json:"task" jsonschema:"what is to be done, in a sentence or two"`
	budgeted
}

func (s *server) brief(ctx context.Context, in briefInput) (page, error) {
	repository, err := s.open()
	if err != nil {
		return page{}, err
	}
	markdown, err := repository.Brief(ctx, in.Task, scanner.BriefOptions{Budget: min(in.Budget, maxBudget)})
	return page{markdown}, err
}

type verifyInput struct {
	File string `json:"file" jsonschema:"a RECON report, a brief or a research.json, below the root"`
}

type verdict struct {
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

func (v verdict) text() string { return v.Detail }

func (s *server) verify(ctx context.Context, in verifyInput) (verdict, error) {
	repository, err := s.open()
	if err != nil {
		return verdict{}, err
	}
	detail, passed, err := repository.Verify(ctx, in.File, scanner.VerifyOptions{Confined: true})
	return verdict{passed, cutLines(detail)}, err
}

// cutLines keeps the first lines of a long text, and its last, which sums it up.
func cutLines(text string) string {
	if len(text) <= maxBytes {
		return text
	}
	const roomForLast = 1000
	end := strings.LastIndexByte(text[:maxBytes-2*roomForLast], '\n') + 1
	last := strings.LastIndexByte(text[:len(text)-1], '\n') + 1
	if len(text)-last > roomForLast {
		last = len(text)
	}
	return fmt.Sprintf("%s(%d more lines)\n%s", text[:end], strings.Count(text[end:last], "\n"), text[last:])
}
