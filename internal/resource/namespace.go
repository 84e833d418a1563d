package resource

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/near"
)

// Namespace knows the names of one kind. The reference rules are written once over it: a scan asks the repository's
// own, a diff one that compares two revisions, and link one that joins repositories. It is safe for concurrent use.
type Namespace interface {
	// Lookup says what became of the name at a site, which may come from another revision.
	Lookup(site Site) Verdict
	// Declarations returns the sites that declare the names which exist now, outside tests.
	Declarations() []Site
	// Unused returns those of Declarations that nothing can be using.
	Unused() []Site
}

// State says what became of a name.
type State uint8

const (
	// Open means that no declaration is known, and that this proves nothing.
	Open State = iota
	// Live means that the name exists.
	Live
	// Provided means that a dependency or the outside world has the name.
	Provided
	// Unread means that a declaration which could not be read may be the name's.
	Unread
	// Gone means that something removed the name.
	Gone
	// Unknown means that the name is not declared, where the declarations are known to be complete.
	Unknown
)

// Verdict is a namespace's answer.
type Verdict struct {
	State State
	// Resources holds the ids that the answer is about, if those are not just the site's.
	Resources []string
	// Cause is where a Live name is declared, or where a Gone one was removed or used to be declared.
	Cause fact.Place
	// Borrowed is set on a Live name that only another project than the site's declares, or another database.
	Borrowed bool
	// Doubtful is set on an Unknown name that is surely wrong only if a change has just respelled a sound use to it.
	Doubtful bool
	// Pattern is what is known of the declaration behind Unread.
	Pattern string

	// Removal says how a Gone name went.
	Removal Removal
	// Problem and Fix are what a finding says of a Gone or Unknown name, if the usual words do not fit.
	Problem, Fix string
	// Nearest returns the declared name that an Unknown one was most likely meant to be, or "". It may be nil.
	Nearest func() string
}

// Removal says how a name went.
type Removal struct {
	// By completes "was removed by": a migration's place, or "this change, in urls.py".
	By string
	// Migration is set if a migration did it.
	Migration bool
	// RenamedTo is the name that took its place, if one did.
	RenamedTo string
}

// Namespaces holds a namespace for each kind, with the kind's description.
type Namespaces map[Kind]Names

// Names is one kind's namespace.
type Names struct {
	Kind *catalog.Kind
	Namespace
}

// Lookup asks the namespace of a site's kind.
func (n Namespaces) Lookup(site Site) Verdict {
	if names, ok := n[site.Kind]; ok {
		return names.Lookup(site)
	}
	return Verdict{}
}

// Kind returns the kind that a person typed, who may well write "routes". Its error offers the nearest.
func (n Namespaces) Kind(typed string) (Kind, error) {
	var known []string
	for kind := range n {
		if typed == string(kind)+"s" {
			return kind, nil
		}
		known = append(known, string(kind))
	}
	return Kind(typed), near.Check("kind", typed, slices.Sorted(slices.Values(known)))
}

// Alias is another spelling under which a declared name can be used.
type Alias struct {
	Kind     Kind
	Name, Of string
}

// NeedsDeclaration tells whether s is code that runs today, and fails if its resource is missing.
func (s Site) NeedsDeclaration() bool {
	return !s.Migration && !s.Indirect && s.Evidence != NameOnly && s.Refers()
}
