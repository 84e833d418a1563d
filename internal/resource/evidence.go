package resource

import "slices"

// Evidence says why a place is taken to touch a resource. The values run from the surest to the least sure.
type Evidence uint8

const (
	// Spelled is a name that stands in a known place, such as the argument of a library's call.
	Spelled Evidence = iota
	// Typed is a value that was followed to the place: a constant, a record, a response.
	Typed
	// Convention is a framework's rule, such as a table that is named after its class. The rule may be overridden
	// where the scan cannot see, so such a name can be broken, but is never called unknown.
	Convention
	// NameOnly is a word that merely matches. It fails no run.
	NameOnly
)

var evidenceWords = []string{"spelled", "typed", "convention", "name"}

// String returns the word that reports use.
func (e Evidence) String() string { return evidenceWords[e] }

// IsAssumed tells whether the place may mean something else, so that a name missing there proves nothing.
func (e Evidence) IsAssumed() bool { return e >= Convention }

// ConventionIf returns Convention for a name that is assumed, and else Spelled.
func ConventionIf(assumed bool) Evidence {
	if assumed {
		return Convention
	}
	return Spelled
}

// AssumeIf weakens a site's evidence to Convention, if its name is assumed.
func (s *Site) AssumeIf(assumed bool) { s.Evidence = max(s.Evidence, ConventionIf(assumed)) }

// EvidenceNamed reads what String wrote. A report without evidence says Spelled.
func EvidenceNamed(word string) Evidence { return Evidence(max(slices.Index(evidenceWords, word), 0)) }
