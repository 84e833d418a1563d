package query

import (
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// cteHead matches the start of a common table expression, which may be all that a string holds of it.
var cteHead = regexp.MustCompile(
	`(?i)(\w+)["\x60\]]?\s*(?:\([\w\s,"]*\))?\s+as\s*(?:\(|(?:not\s+)?materialized)|\bwith\s+recursive\s+"?(\w+)`)

// markCTEs weakens the sites of unknown tables whose name another string of their file defines in a WITH clause.
// The code may join the two strings in a way that is not followed.
func (d *Detector) markCTEs(pieces []resource.Found) {
	defined := map[*fact.File]map[string]bool{}
	for _, found := range pieces {
		for i := range found.Sites {
			site := &found.Sites[i]
			file := site.At.File
			if site.Kind != resource.Table || site.Migration || file == nil ||
				d.view(file).Table(site.Name).State != schema.Unknown {
				continue
			}
			if defined[file] == nil {
				defined[file] = ctesIn(file)
			}
			site.AssumeIf(defined[file][site.Name])
		}
	}
}

// mayDefineCTE is a quick test, since cteHead tries every word of a text.
func mayDefineCTE(text string) bool {
	squeezed := lex.Without(strings.ToLower(text), " \t\r\n\f")
	return lex.ContainsAny(squeezed, "as(", "materialized", "recursive")
}

func ctesIn(file *fact.File) map[string]bool {
	names := map[string]bool{}
	read := func(text string) {
		if !mayDefineCTE(text) {
			return
		}
		for _, match := range cteHead.FindAllStringSubmatch(text, -1) {
			names[strings.ToLower(match[1]+match[2])] = true
		}
	}
	if file.Language == fact.SQL {
		read(file.Source)
	}
	for literal := range file.Root().Below(fact.Literal) {
		read(literal.Name())
	}
	return names
}
