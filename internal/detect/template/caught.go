package template

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// missingErrors are what the engines raise for a template that does not exist.
var missingErrors = strings.Fields("MissingTemplate TemplateDoesNotExist TemplateNotFound LoaderError")

// markCaught marks the uses that expect their template to be missing, as a page does that each site may supply.
func (r *reader) markCaught() {
	if len(r.uses) == 0 || !r.file.Root().Mentions(missingErrors...) {
		return
	}
	for handler := range r.file.Root().Below(fact.Block) {
		if !handler.Has(fact.Catch) || !handler.Mentions(missingErrors...) {
			continue
		}
		tried := fact.Span{Start: handler.Parent().Span().Start, End: handler.Span().Start}
		for i, use := range r.uses {
			if at := use.Place(); at.File == r.file && tried.Start <= at.Offset && at.Offset < tried.End {
				r.uses[i].Fallback = true
			}
		}
	}
}
