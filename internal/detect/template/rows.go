package template

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// takeUses moves the uses that rows have found among the others.
func (all *Uses) takeUses(found *resource.Found) {
	found.Sites = slices.DeleteFunc(found.Sites, func(site resource.Site) bool {
		isUse := site.Kind == Kind && site.Access.IsUse()
		if isUse {
			all.take(lookup.Use{Names: []string{site.Name}, Sites: []resource.Site{site}})
		}
		return isUse
	})
	found.Unresolved = slices.DeleteFunc(found.Unresolved, func(lost resource.Unresolved) bool {
		isUse := lost.Kind == Kind && !lost.Declares
		if isUse {
			all.take(lookup.At(lost.At, lookup.Required, lost.Pattern))
		}
		return isUse
	})
}

func (all *Uses) take(u lookup.Use) {
	name := u.Place().Node()
	call := name.Enclosing(fact.Call)
	// <embed> is an element, import() a script's, and Twig's _self the page itself.
	isScript := call.CallName() == "import" && call.Enclosing(fact.Call).CallName() == "script"
	isOther := u.IsComputed() && (call.Has(fact.Markup) || call.Arg(0).Name() == "_self")
	if isScript || isOther || !all.roots.spell(&u, u.Place().File, false) {
		return
	}
	u.Fallback = call.Arg(1).Name() == "ignore"
	if name.Parent().Kind() == fact.List {
		// Of several names, the first that exists is taken.
		u.Certainty = lookup.Assumed
	}
	all.uses = append(all.uses, use{Use: u})
}

// dropRestated removes the rows' declarations of the files that the search has declared too. What else the rows
// declare in an engine's folder is no page, and so is not called unused.
func (all *Uses) dropRestated(found *resource.Found, own resource.Found) {
	restated := map[string]bool{}
	for _, site := range own.Sites {
		if site.Access == report.Declare && site.At.Offset == 0 {
			restated[site.At.File.Path] = true
		}
	}
	isInRoot := func(site resource.Site) bool {
		return site.Kind == Kind && site.Access == report.Declare && site.At.Offset == 0 &&
			len(all.roots.around(site.At.File.Path)) > 0
	}
	found.Sites = slices.DeleteFunc(found.Sites, func(site resource.Site) bool {
		return isInRoot(site) && restated[site.At.File.Path]
	})
	for i, site := range found.Sites {
		found.Sites[i].AssumeIf(isInRoot(site))
	}
}
