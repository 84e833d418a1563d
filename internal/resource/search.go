package resource

// Search finds the names of a kind whose declarations are too many to list, as every file or definition is one. Only
// those that something names get a declare site. It is safe for concurrent use.
type Search interface {
	// Find says whether the name at a site, which may come from another revision, exists.
	Find(site Site) Verdict
	// DeclaredIn returns a site for each name that a file declares, in the scope of another site.
	DeclaredIn(path string, like Site) []Site
}

// Searched is the Namespace of such a kind.
type Searched struct {
	*Set
	Search
}

// Lookup asks the search, and then for what a team's settings declare.
func (s Searched) Lookup(site Site) Verdict {
	verdict := s.Find(site)
	if verdict.State == Unknown && s.Declared(site).State == Live {
		return Verdict{State: Provided}
	}
	return verdict
}
