package template

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// templateWords are the parts of a function's or field's name which say that it takes a template.
var templateWords = []string{"template", "tmpl", "tpl", "render", "layout", "partial", "view"}

// looseUses returns the strings that name a template for a helper or a setting that no row describes. Any other
// string that spells the end of a file's path, or starts its name, keeps the file from being called unused.
func (x *index) looseUses(known []use) (uses []use) {
	names, partials := slices.Clone(x.names()), map[string]string{}
	for _, name := range x.names() {
		if short := withoutPartialMark(name); short != "" && x.isSearched(name) {
			names, partials[short] = append(names, short), name
		}
	}
	slices.Sort(names)
	plain := make([]lookup.Use, len(known))
	for i, u := range known {
		plain[i] = u.Use
	}
	strays, patterns := lookup.FindLoose(x.scan, Kind, names, plain)
	for _, pattern := range patterns {
		x.mark(pattern)
	}
	for _, loose := range strays {
		// A path from the root is more likely a URL.
		isPlain, inRails := loose.Name == loose.Node.Name(), IsRails(loose.Node.File())
		switch {
		case isPlain && inRails && partials[loose.Name] != "":
			uses = append(uses, use{Use: lookup.At(loose.Node.At(), lookup.IfFound, partials[loose.Name])})
		case isPlain && !inRails && x.isSearched(loose.Name) && takesTemplate(loose):
			uses = append(uses, use{Use: loose.Use()})
		default:
			for _, m := range x.byName[loose.Name] {
				m.file.mayBeUsed = true
			}
		}
	}
	return uses
}

// isSearched tells whether a name leads to a file from a folder that an engine searches.
func (x *index) isSearched(name string) bool {
	return slices.ContainsFunc(x.byName[name], func(m match) bool { return x.searched[m.folder] })
}

func takesTemplate(loose lookup.Loose) bool {
	holder := strings.ToLower(loose.Holder.Name)
	isNamedSo := lex.ContainsAny(holder, templateWords...)
	switch {
	case lex.Among(holder, "href src action static url path"):
		return false
	case loose.Node.File().Language == fact.Template && holder == "template":
		// What follows the name is data: {{template "row" dict "entry" .}}.
		return false
	case isPage(loose.Name):
		return isNamedSo || loose.IsUsual() || strings.Contains(loose.Name, "/")
	}
	// A bare word is too common to go by the holder's name alone.
	return isNamedSo && (loose.IsUsual() || strings.ContainsAny(loose.Name, "/."))
}
