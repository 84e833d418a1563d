package resource

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/near"
)

// Surroundings is what a Set must know of the repository besides the kind's sites. Each function may be nil.
type Surroundings struct {
	// ProjectOf returns the project of a place.
	ProjectOf func(at fact.Place) string
	// Depends tells whether the project of a place has a dependency of some name.
	Depends func(at fact.Place, dependency string) bool
	// Spelled returns those of the names that stand as a whole string somewhere other than at their declarations.
	Spelled func(declarations map[string][]Site) map[string]bool
	// Provisions holds what the libraries in use declare or use themselves.
	Provisions []catalog.Provision
}

// Set is the usual Namespace: a name exists if a site declares it.
type Set struct {
	kind   *catalog.Kind
	around Surroundings
	// declared holds the declarations by the key of their name, and of each alias.
	declared     map[string][]*Site
	declarations []Site
	// uses picks the sites that refer to a name. Most kinds are never asked for them.
	uses func() []Site
	// unread holds the declarations, and computed the uses, whose names have unknown parts.
	unread, computed []Site
	// prefixes holds the first parts of the declared names, and scopes the scopes that have any.
	prefixes, scopes map[string]bool
	// provided and implied hold the patterns of the names that libraries declare, and of those that they use.
	provided, implied []string
	// names holds the declared names, for the search of the nearest.
	names            func() *near.Index
	isMostlyDeclared func() bool
}

// NewSet returns the namespace of a kind, from its sites and from what else was found of that kind alone.
func NewSet(kind *catalog.Kind, sites []*Site, found Found, around Surroundings) *Set {
	s := &Set{
		kind: kind, around: around, provided: slices.Clone(kind.Provided),
		declared: map[string][]*Site{}, prefixes: map[string]bool{}, scopes: map[string]bool{},
	}
	// The caller may go on to respell its sites.
	spelled := make([]string, len(sites))
	var declaring []*Site
	for i, site := range sites {
		spelled[i] = site.Name
		if kind.Declares(site.Access) {
			declaring = append(declaring, site)
		} else if site.Refers() && strings.Contains(site.Name, Hole) {
			s.computed = append(s.computed, *site)
		}
	}
	s.declarations = make([]Site, 0, len(declaring))
	for _, site := range declaring {
		s.declare(site)
	}
	for _, alias := range found.Aliases {
		key := kind.Spelling.Key(alias.Name)
		s.declared[key] = slices.Concat(s.declared[key], s.declared[kind.Spelling.Key(alias.Of)])
		s.prefixes[firstPart(key)] = true
	}
	for _, lost := range found.Unresolved {
		site := Site{Name: lost.Pattern, At: lost.At, Scope: lost.Scope}
		if site.Name == "" {
			site.Name = Hole
		}
		if lost.Declares {
			s.unread = append(s.unread, site)
		} else {
			s.computed = append(s.computed, site)
		}
	}
	for _, provision := range around.Provisions {
		if provision.Kind == kind.Name {
			s.provided, s.implied = append(s.provided, provision.Declares...), append(s.implied, provision.Uses...)
		}
	}
	s.names = sync.OnceValue(func() *near.Index {
		names := make([]string, len(s.declarations))
		for i, site := range s.declarations {
			names[i] = site.Name
		}
		return near.NewIndex(names)
	})
	s.uses = sync.OnceValue(func() (uses []Site) {
		for i, site := range sites {
			if site.Refers() && !kind.Declares(site.Access) {
				uses = append(uses, *site)
				uses[len(uses)-1].Name = spelled[i]
			}
		}
		return uses
	})
	s.isMostlyDeclared = sync.OnceValue(s.declaresHalfOfUses)
	return s
}

func (s *Set) declaresHalfOfUses() bool {
	balance, seen := 0, map[string]bool{}
	for _, use := range s.uses() {
		switch {
		case seen[use.Name] || IsTest(use.At):
			continue
		case s.Declared(use).State == Live:
			balance++
		default:
			balance--
		}
		seen[use.Name] = true
	}
	return balance >= 0
}

// declare keeps a copy of a declaration. The list of declarations has room for it, so pointers into that stay good.
func (s *Set) declare(site *Site) {
	if strings.Contains(site.Name, Hole) {
		s.unread = append(s.unread, *site)
	}
	key := s.kind.Spelling.Key(site.Name)
	if IsTest(site.At) {
		s.declared[key] = append(s.declared[key], new(*site))
		return
	}
	s.declarations = append(s.declarations, *site)
	s.declared[key] = append(s.declared[key], &s.declarations[len(s.declarations)-1])
	s.prefixes[firstPart(key)], s.scopes[s.scopeOf(*site)] = true, true
}

// firstPart returns a name up to its first separator, and "" for a name of one part.
func firstPart(name string) string { return name[:max(strings.IndexAny(name, "/.:"), 0)] }

func (s *Set) scopeOf(site Site) string {
	switch {
	case site.Scope != "" || s.kind.Scope == catalog.SiteScope:
		return site.Scope
	case s.kind.Scope == catalog.ProjectScope && s.around.ProjectOf != nil:
		return s.around.ProjectOf(site.At)
	}
	return ""
}

// reaches tells whether one site can be about another at all.
func (s *Set) reaches(a, b Site) bool { return s.kind.Scope != catalog.SiteScope || a.Scope == b.Scope }

// Lookup says whether a declaration serves a site, and if none does, whether that proves anything.
func (s *Set) Lookup(site Site) Verdict {
	if found := s.Declared(site); found.State == Live {
		return found
	}
	return s.missing(site, s.kind.Spelling.Key(site.Name))
}

// Declared answers Live if a declaration serves a site, and else Open. What a test declares serves only tests.
func (s *Set) Declared(site Site) (found Verdict) {
	scope := s.scopeOf(site)
	for _, declaration := range slices.Backward(s.declared[s.kind.Spelling.Key(site.Name)]) {
		if !s.reaches(site, *declaration) || IsTest(declaration.At) && !IsTest(site.At) {
			continue
		}
		if s.scopeOf(*declaration) == scope {
			return Verdict{State: Live, Cause: declaration.At}
		}
		found = Verdict{State: Live, Cause: declaration.At, Borrowed: true}
	}
	return found
}

// missing judges a site whose name nothing is known to declare.
func (s *Set) missing(site Site, key string) Verdict {
	if s.fitsAny(s.provided, key) {
		return Verdict{State: Provided}
	}
	// The longest pattern says most, so that a diff can tell a new one from one that was always there.
	unread := Verdict{}
	for _, declaration := range s.unread {
		if s.reaches(site, declaration) && s.fits(declaration.Name, key) &&
			len(declaration.Name) > len(unread.Pattern) {
			unread = Verdict{State: Unread, Cause: declaration.At, Pattern: declaration.Name}
		}
	}
	if unread.State == Unread || !s.wouldKnow(site, key) {
		return unread
	}
	name := site.Name
	return Verdict{State: Unknown, Nearest: func() string { return near.Name(name, s.names().Candidates(name)) }}
}

// wouldKnow tells whether a name would be among the declared ones, if it existed.
func (s *Set) wouldKnow(site Site, key string) bool {
	if !s.scopes[s.scopeOf(site)] || strings.Contains(key, Hole) || s.fitsAny(s.implied, key) {
		return false
	}
	if s.kind.Complete != catalog.ByPrefix {
		return s.kind.Complete != catalog.Mostly || s.isMostlyDeclared()
	}
	prefix := firstPart(key)
	// The only separator of row.html starts its extension.
	isFlat := prefix == "" || s.kind.Spelling == catalog.PathSpelling && !strings.ContainsAny(key, "/:")
	if isFlat {
		return true
	}
	return s.prefixes[prefix] && (s.around.Depends == nil || !s.around.Depends(site.At, prefix))
}

func (s *Set) fits(pattern, key string) bool { return Fits(s.kind.Spelling.Key(pattern), key) }

func (s *Set) fitsAny(patterns []string, key string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return s.fits(pattern, key) })
}

// Declarations returns the sites that declare a name outside tests.
func (s *Set) Declarations() []Site { return s.declarations }

// Unused returns the declarations that no use names, that no computed name could match, and that no library takes.
// A name that stands as a string anywhere else may reach a use in a way that was not followed, so it counts as used.
func (s *Set) Unused() []Site {
	used := map[fact.Place]bool{}
	for _, use := range s.uses() {
		for _, declaration := range s.declared[s.kind.Spelling.Key(use.Name)] {
			used[declaration.At] = used[declaration.At] || s.reaches(use, *declaration)
		}
	}
	candidates := map[string][]Site{}
	for _, declaration := range s.declarations {
		if !used[declaration.At] && !s.mayBeUsed(declaration) {
			candidates[declaration.Name] = append(candidates[declaration.Name], declaration)
		}
	}
	var spelled map[string]bool
	if len(candidates) > 0 && s.around.Spelled != nil {
		spelled = s.around.Spelled(candidates)
	}
	return slices.DeleteFunc(slices.Clone(s.declarations), func(declaration Site) bool {
		return spelled[declaration.Name] || !slices.Contains(candidates[declaration.Name], declaration)
	})
}

func (s *Set) mayBeUsed(declaration Site) bool {
	key := s.kind.Spelling.Key(declaration.Name)
	if strings.Contains(key, Hole) || declaration.Evidence.IsAssumed() || s.fitsAny(s.provided, key) ||
		s.fitsAny(s.implied, key) {
		return true
	}
	// A folder that is named after a dependency overrides that dependency's own files.
	if prefix := firstPart(key); prefix != "" && s.around.Depends != nil && s.around.Depends(declaration.At, prefix) {
		return true
	}
	return slices.ContainsFunc(
		s.computed,
		func(use Site) bool { return s.reaches(use, declaration) && s.fits(use.Name, key) },
	)
}

// DeclaredName returns the name under which a use's resource is declared, which may be spelled in another way.
func (s *Set) DeclaredName(use Site) string {
	declared := s.declared[s.kind.Spelling.Key(use.Name)]
	if len(declared) == 0 ||
		slices.ContainsFunc(declared, func(declaration *Site) bool { return declaration.Name == use.Name }) {
		return use.Name
	}
	return declared[0].Name
}

// Declaring returns the sites that declare a name, those in tests too.
func (s *Set) Declaring(name string) []*Site { return s.declared[s.kind.Spelling.Key(name)] }

// Uses returns the sites that use or bind a name.
func (s *Set) Uses() []Site { return s.uses() }
