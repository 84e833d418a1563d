package scanner

import (
	"context"

	"github.com/shadowscan/shadowscan/internal/ask/explain"
)

// Explain tells what was understood at FILE:LINE, and why a site was or was not found there, as text or as JSON.
func (r *Repository) Explain(ctx context.Context, place string, asJSON bool) (string, error) {
	file, line, err := explain.Place(r.asPath(place))
	if err != nil {
		return "", err
	}
	result, err := r.analyze(ctx)
	if err != nil {
		return "", err
	}
	explanation, err := explain.Line(result, file, line)
	switch {
	case err != nil:
		return "", err
	case asJSON:
		return explanation.JSON()
	}
	return explanation.Text()
}
