package template

import (
	"path"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// join looks each use up, and declares the files.
func (x *index) join(all gathered) (found resource.Found) {
	defined, defining := map[string]bool{}, map[string]bool{}
	for _, site := range all.defined {
		defined[site.Name], defining[site.At.File.Path] = true, true
	}
	for _, f := range x.files {
		f.mayBeUsed = defining[f.path]
	}
	x.learnFolders(all.uses, defined)
	uses := slices.Concat(all.uses, x.looseUses(all.uses))
	matches, tallies := make([][]match, len(uses)), lookup.Tallies[group]{}
	for i, u := range uses {
		if !defined[u.Names[0]] {
			matches[i] = x.find(u)
		}
		x.count(u, matches[i])
		tallies.Count(x.groupOf(u), u.Use, len(matches[i]) > 0 || defined[u.Names[0]])
	}
	for i, u := range uses {
		var declared []string
		for _, m := range matches[i] {
			declared = append(declared, x.nameOf(m.file))
		}
		if defined[u.Names[0]] {
			declared = u.Names[:1]
		}
		isPossible := x.markPossible(u)
		isSure := len(declared) == 0 && !isPossible && u.MustExist() && x.wouldFind(u, tallies.Of(x.groupOf(u)))
		u.Record(&found, Kind, declared, isSure)
	}
	found.Aliases = lookup.DistinctAliases(found.Aliases)
	found.Add(all.defined...)
	for _, f := range x.files {
		if x.isDeclared(f) {
			found.Add(resource.Site{
				Kind: Kind, Name: x.nameOf(f), Access: report.Declare, At: fact.Place{File: x.scan.FileAt(f.path)},
				Evidence: resource.ConventionIf(!x.needsUse(f)),
			})
		}
	}
	return found
}

// group holds the uses that are judged together.
type group struct {
	project string
	// namespace is the "shop" of "shop::cart" or "@shop/cart.html.twig".
	namespace string
	// isStray is set for the pages outside the folders of templates, which a site generator may well own.
	isStray bool
}

func (x *index) groupOf(u use) group {
	from := u.Place().File
	g := group{project: x.projectOf(from.Path)}
	g.isStray = from.Language == fact.Template && len(x.roots.around(from.Path)) == 0
	g.namespace, _ = cutNamespace(u.Names[0])
	return g
}

// wouldFind tells whether a use's template would be among the known files, if it existed.
func (x *index) wouldFind(u use, tally lookup.Tally) bool {
	g, name := x.groupOf(u), clean(u.Names[0])
	// A page may extend one of the application that its package is installed in.
	mayBeOfLibrary := u.Place().File.Language == fact.Template || g.namespace != "" || u.byBaseName && !isPage(name)
	// An engine takes a file of any type, if it is told where to look.
	isOtherFile := slices.ContainsFunc(x.others[stem(name)], func(file string) bool {
		return lex.EndsWith("/"+file, "/"+name, "/"+name+path.Ext(file))
	})
	return tally.IsComplete() && (tally.Found > 0 || !mayBeOfLibrary) && !isOtherFile
}
