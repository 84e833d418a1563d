package key

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/literal"
	"github.com/shadowscan/shadowscan/report"
)

// inLiteralLayer finds, in a language without a parser, the reads of keys that a typed field binds: json["unit_price"]
// in a Swift or Dart client. Nothing there says where the data comes from, so only the name speaks for such a site.
func (r reader) inLiteralLayer(file *fact.File) {
	for text := range file.Root().Below(fact.Literal) {
		access := text.Parent()
		if !r.bound[text.Name()] || access.Kind() != fact.Index && access.Kind() != fact.Call {
			continue
		}
		// Of a chain of calls, only the last link is this key's.
		start := max(text.At().Offset-len(`a.get("`), access.Span().Start)
		end := min(text.At().Offset+len(text.Name())+len(`"`), len(file.Source))
		for _, match := range literal.Scan(file.Source[start:end]) {
			if name, isKey := strings.CutPrefix(match.Resource, resource.Key.ID("")); isKey {
				r.found.Add(resource.Site{
					Kind: resource.Key, Name: name, Access: report.Read, Evidence: resource.NameOnly,
					At: fact.Place{File: file, Offset: start + match.Start},
				})
			}
		}
	}
}
