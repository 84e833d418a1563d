// Package message finds the keys of the source locale's catalogues, and the places that translate them.
package message

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Kind is the kind of a message.
const Kind resource.Kind = "message"

// Detect finds the sites of messages.
func Detect(scan *detect.Scan) (found resource.Found) {
	var uses []lookup.Use
	var catalogues []catalogue
	var defaults []string
	for _, part := range resolve.EachFile(scan.Program, pass.New("messages"), readFile) {
		uses, defaults = append(uses, part.uses...), append(defaults, part.defaultLocales...)
		catalogues = append(catalogues, part.catalogues...)
	}
	x := newIndex(scan, ofSourceLocale(catalogues, defaults))
	uses = append(uses, x.looseUses(uses)...)
	matches, tallies, isInUse := make([][]*message, len(uses)), lookup.Tallies[group]{}, map[string]bool{}
	for i, u := range uses {
		matches[i] = x.find(u)
		g, isFound := x.groupOf(u), len(matches[i]) > 0
		tallies.Count(g, u, isFound)
		isInUse[g.project] = isInUse[g.project] || isFound
	}
	hasOtherDefault := x.hasOtherDefault(defaults)
	found.Sites = make([]resource.Site, 0, len(uses)+len(x.messages))
	for i, u := range uses {
		var declared []string
		for _, m := range matches[i] {
			declared = append(declared, m.name())
		}
		g := x.groupOf(u)
		isPossible := x.markPossible(u)
		if len(declared) == 0 && !x.isKey(u, g, tallies.Of(g)) {
			continue
		}
		// Where only another language's keys are found, this one has catalogues of its own.
		words := group{g.project, g.language, !g.isWord}
		isServed := tallies.Of(g).Found+tallies.Of(words).Found > 0 || !isInUse[g.project]
		isComplete := len(x.messages) == 0 || isServed && tallies.Of(g).IsComplete() && !hasOtherDefault
		// A lone word that was followed from afar may be any text that is shown.
		mayBeText := g.isWord && u.Sites[0].Evidence != resource.Spelled
		isSure := u.MustExist() && !isPossible && isComplete && !mayBeText && !x.isOfDependency(u)
		u.Record(&found, Kind, declared, isSure)
	}
	found.Aliases = lookup.DistinctAliases(found.Aliases)
	x.declare(&found)
	return found
}

// group holds the uses that are judged together.
type group struct {
	project  string
	language fact.Language
	// isWord is set for the keys of one part, which may be text for gettext.
	isWord bool
}

func (x *index) groupOf(u lookup.Use) group {
	file := u.Place().File
	return group{x.scan.Projects.Of(file.Path).Dir, file.Language.Family(), !hasParts(u.Names[0])}
}

func hasParts(key string) bool { return strings.ContainsAny(strings.Trim(key, ".:"), ".:") }

// firstPart returns "" for a key of one part.
func firstPart(key string) string { return key[:max(strings.IndexAny(key, ".:"), 0)] }

// isKey tells whether a name that was not found is meant for a key, and not for text that is shown as it stands.
func (x *index) isKey(u lookup.Use, g group, tally lookup.Tally) bool {
	name := u.Names[0]
	switch {
	case u.IsComputed():
		return len(x.messages) > 0 && !isText(name)
	case isText(name):
		return false
	case g.isWord:
		return x.hasWords && (tally.Found > 0 || tally.Missing == 1) && (name[0] >= 'a' || x.hasCapitals)
	}
	return true
}

// isText tells a sentence from a key.
func isText(name string) bool {
	return strings.ContainsAny(name, " \t\n<%?!,") || lex.EndsWith(name, ".", ":", "…") ||
		strings.Contains(name, "://")
}

// isOfDependency tells whether a key starts with the name of a dependency, which brings its own messages.
func (x *index) isOfDependency(u lookup.Use) bool {
	name := u.Names[0]
	first := firstPart(name)
	project := x.scan.Projects.Of(u.Place().File.Path)
	return strings.Contains(name, "::") || first != "" && (project.HasDependencyLike(first) || project.Uses(first))
}

// translationWords are the parts of a function's or field's name which say that it takes a message's key.
var translationWords = strings.Fields("translat locali i18n l10n messagekey messageid msgkey labelkey")

// looseUses returns the strings that give a key to a helper or a field of the repository's own.
func (x *index) looseUses(known []lookup.Use) (uses []lookup.Use) {
	if len(x.byKey) == 0 {
		return nil
	}
	leaves := slices.DeleteFunc(slices.Clone(x.keys), func(key string) bool {
		return !slices.ContainsFunc(x.byKey[key], func(m *message) bool { return !m.isBranch })
	})
	strays, patterns := lookup.FindLoose(x.scan, Kind, leaves, known)
	for _, pattern := range patterns {
		x.mark(pattern)
	}
	for _, loose := range strays {
		key := loose.Name
		isNamedSo := lex.ContainsAny(strings.ToLower(loose.Holder.Name), translationWords...)
		takesKey := isNamedSo && (hasParts(key) || loose.IsUsual()) || hasParts(key) && loose.IsUsual()
		if takesKey && key == loose.Node.Name() {
			uses = append(uses, loose.Use())
			continue
		}
		for _, m := range x.byKey[key] {
			m.mayBeUsed = true
		}
	}
	return uses
}

// Claim removes the keys and config keys that stand where a message does, since a helper that translates looks its
// argument up in parsed data.
func Claim(found *resource.Found, messages resource.Found) {
	taken := map[fact.Place]bool{}
	for _, site := range messages.Sites {
		taken[site.At] = true
	}
	found.Sites = slices.DeleteFunc(found.Sites, func(site resource.Site) bool {
		return (site.Kind == resource.Key || site.Kind == resource.Config) && taken[site.At]
	})
}
