package handler

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// rustBinding follows the extractors that axum, actix-web and Rocket share.
func rustBinding(_ *reader, param fact.Node) (b binding, applies bool) {
	extractor := catalog.LastPart(param.Kid(fact.Declared).Name())
	return binding{
		whole: slices.Contains([]string{"Json", "Query", "Form"}, extractor),
	}, param.File().Language == fact.Rust
}
