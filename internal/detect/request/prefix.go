package request

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// A front end's base URL often comes from outside the repository, and ends with the API's prefix. Then none of its
// paths matches a handler, while most do under that one prefix.

// leastMatches is how many different paths must match under a prefix.
const leastMatches = 3

// unknownBase is the start of URLs, as the code of one project spells it.
type unknownBase struct {
	// project is a folder, and expression the base's facts as text, or empty for that of an unknown client.
	project, expression string
}

// basedCall is a request on an unknown base.
type basedCall struct {
	base         unknownBase
	method, path string
}

// prefixed notes a call on an unknown base, and returns its target with the prefix that the base is known to end with.
func (f *finder) prefixed(t target, spelling resolve.Spelling, at fact.Node, c call) target {
	startsUnknown := t.based && t.host == "" && spelling[0] != nil && spelling[0].Kind != resolve.Literal
	// A client that cannot be followed to where it is made may have been given a base there.
	isUnknownClient := (c.guessed || c.anyClient) && len(c.base.Spellings) == 0
	mayHaveBase := isUnknownClient && !t.based && t.host == "" && at.Traits().InBrowser && !at.File().Test
	if !startsUnknown && !mayHaveBase || c.link || !detect.HasWord(t.path) {
		return t
	}
	base := unknownBase{project: f.Projects.Of(at.File().Path).Dir}
	if startsUnknown {
		base.expression = spelling[0].Node.String()
	}
	f.based = append(f.based, basedCall{base, c.method, t.path})
	prefix := f.prefixes[base]
	if prefix != "" && (serves(f.routes, c.method, prefix, t.path) || !serves(f.routes, c.method, "", t.path)) {
		t.path, t.inferred, t.isRooted = prefix+t.path, true, true
	}
	return t
}

// serves tells whether a handler that spells more than a prefix takes a path under that prefix.
func serves(routes Routes, method, prefix, path string) bool {
	h := routes.Match(method, prefix+path).Handler
	return h != nil && h.Takes(method) && detect.HasWord(strings.TrimPrefix(strings.ToLower(h.Path()), prefix))
}

// inferPrefixes returns the prefix of each base under which most of its paths match, and more than without any.
func inferPrefixes(files []inFile, routes Routes) map[unknownBase]string {
	methods := map[unknownBase]map[string]string{}
	for _, file := range files {
		for _, b := range file.based {
			if methods[b.base] == nil {
				methods[b.base] = map[string]string{}
			}
			methods[b.base][b.path] = b.method
		}
	}
	prefixes, candidates := map[unknownBase]string{}, routes.APIPrefixes()
	for base, paths := range methods {
		matches := func(prefix string) (count int) {
			for path, method := range paths {
				if serves(routes, method, prefix, path) {
					count++
				}
			}
			return count
		}
		most := max(matches(""), len(paths)/2, leastMatches-1)
		for _, prefix := range candidates {
			if count := matches(prefix); count > most {
				prefixes[base], most = prefix, count
			}
		}
	}
	return prefixes
}
