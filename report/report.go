// Package report holds the result of a scan as plain data, and writes it in each output format.
// It knows nothing of how a scan is made.
package report

// Version is the version of the JSON format.
const Version = 1

// Report is what scan, diff, impact and link print. Paths are relative to the root, with "/".
// Lines and columns start at 1, and columns count characters.
type Report struct {
	Version    int          `json:"version"`
	Sites      []Site       `json:"sites"`
	Findings   []Finding    `json:"findings"`
	Contracts  []Contract   `json:"contracts"`
	Unresolved []Unresolved `json:"unresolved"`
	Skipped    []Skipped    `json:"skipped"`
	// Coverage names the blind spots, where finding nothing proves nothing.
	Coverage []BlindSpot `json:"coverage"`
	// Services is the service map: those that call another, or are called.
	Services []Service `json:"services,omitempty"`
	// Schema holds the tables and columns that are left in any history.
	Schema map[string][]string `json:"schema,omitzero"`
	// Dropped holds the tables and columns that migrations removed and no history still has.
	Dropped []Dropped `json:"dropped,omitempty"`
	Stats   Stats     `json:"stats,omitzero"`
	// Baseline is set once ApplyBaseline has taken findings out.
	Baseline *Baseline `json:"baseline,omitempty"`

	// Target is what impact, list or trace was asked about, and Meanings the resource ids that it stands for.
	Target   string   `json:"target,omitempty"`
	Meanings []string `json:"meanings,omitzero"`
	// Dependents is code that refers to a binding symbol or calls a function that holds a use.
	Dependents []Place `json:"dependents,omitzero"`
	// Similar is code that reads like the target's.
	Similar []Place `json:"similar,omitzero"`
	// Possible is every other line that spells the target, or a name that the change removes; likeliest first.
	Possible []Place `json:"possible,omitzero"`
}

// Access says what a site does to its resource.
type Access string

// The accesses. Read, Write and Call are uses.
const (
	Declare Access = "declare"
	Drop    Access = "drop"
	Bind    Access = "bind"
	Read    Access = "read"
	Write   Access = "write"
	Call    Access = "call"
)

// IsUse tells whether a is a read, write or call.
func (a Access) IsUse() bool { return a == Read || a == Write || a == Call }

// Site is one place that touches one resource.
type Site struct {
	// Resource is an id such as "table:users".
	Resource string `json:"resource"`
	Access   Access `json:"access"`
	// Evidence is "spelled", "typed", "convention" or "name". Reports of earlier releases lack it.
	Evidence string `json:"evidence,omitempty"`
	// Ghost is set on a use that the code graph does not lead to.
	Ghost  bool   `json:"ghost,omitempty"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Symbol is the function or class that holds the site.
	Symbol string `json:"symbol,omitempty"`
	// Quote is text that stands on the line, with secrets masked.
	Quote string `json:"quote"`
	// Method is the HTTP method of a route or service, or "*".
	Method string `json:"method,omitempty"`
	// Scope says which declarations a use can reach. For a key it has a line for each object that holds the key:
	// "GET /api/orders response.items".
	Scope string `json:"scope,omitempty"`
	// Carries holds the ids of the columns that a declared key's value comes from, one on each line. For a
	// GraphQL field it is the id of the field's type.
	Carries   string `json:"carries,omitempty"`
	Test      bool   `json:"test,omitempty"`
	Generated bool   `json:"generated,omitempty"`
	// Optional is set on a read of a setting that copes with its absence.
	Optional bool `json:"optional,omitempty"`
	// Migration is set on what a migration does or uses, which is history and not live code.
	Migration bool `json:"migration,omitempty"`
	// Similarity is "found" or "not-found": whether a search from the binding symbol leads to this ghost.
	Similarity string `json:"similarity,omitempty"`
	Language   string `json:"language,omitempty"`
	// Project is the nearest folder with a package manifest or Dockerfile; empty for the root.
	Project string `json:"project,omitempty"`
	// Note is set by list, to a route's handler or the like, and by trace, to the path that leads here.
	Note string `json:"note,omitempty"`
	// Repo names the report that the site came from, under link.
	Repo string `json:"repo,omitempty"`
}

// Risk ranks a finding.
type Risk string

// The risks.
const (
	High   Risk = "high"
	Medium Risk = "medium"
	Low    Risk = "low"
)

// AtLeast tells whether r is as high as least. Nothing is as high as a word that is no risk, such as "none".
func (r Risk) AtLeast(least Risk) bool { return least.rank() > 0 && r.rank() >= least.rank() }

func (r Risk) rank() int {
	switch r {
	case High:
		return 3
	case Medium:
		return 2
	case Low:
		return 1
	}
	return 0
}

// Finding is something wrong or risky, with what to do about it.
type Finding struct {
	Rule      string   `json:"rule"`
	Risk      Risk     `json:"risk"`
	Resources []string `json:"resources"`
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Column    int      `json:"column"`
	EndLine   int      `json:"end_line"`
	EndColumn int      `json:"end_column"`
	Symbol    string   `json:"symbol,omitempty"`
	Quote     string   `json:"quote,omitempty"`
	Message   string   `json:"message"`
	Fix       string   `json:"fix"`
	// Replacement is the new name of a renamed resource, or the declared name nearest to an unknown one.
	Replacement string `json:"replacement,omitempty"`
	// Doubt is set by unused on a name that may be in use after all, and says how.
	Doubt string `json:"doubt,omitempty"`
	// Fingerprint survives moved lines, and is unique in a report.
	Fingerprint string `json:"fingerprint"`
	// Subject tells a secret from the others of its file: its name, and a digest if its value is too random to guess.
	Subject string `json:"subject,omitempty"`
	// Cause is the migration or removed declaration behind a broken reference.
	Cause *Place `json:"cause,omitempty"`
	// Related holds the other places that the finding covers.
	Related []Place `json:"related,omitempty"`
	Repo    string  `json:"repo,omitempty"`
	Test    bool    `json:"test,omitempty"`
	// Exempt is set by diff on a finding that does not fail the run as others of its risk do. See Options.Fails.
	Exempt Exemption `json:"exempt,omitempty"`
}

// Exemption is a reason why a finding does not fail a diff.
type Exemption string

const (
	// Untouched is a finding on lines that the change does not touch. It fails no run.
	Untouched Exemption = "untouched"
	// NoServicesList is an untracked service of a team that lists none. It fails only if FailOn is set.
	NoServicesList Exemption = "no-services-list"
)

// Place is a line of a file, with what is known about it.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
	Symbol string `json:"symbol,omitempty"`
	Quote  string `json:"quote,omitempty"`
	// Resource is the id whose name a possible line spells.
	Resource string `json:"resource,omitempty"`
	// Note says why the place is listed.
	Note string `json:"note,omitempty"`
	// Depth is a dependent's distance from the target, from 1.
	Depth int     `json:"depth,omitempty"`
	Score float64 `json:"score,omitempty"`
	Test  bool    `json:"test,omitempty"`
	Repo  string  `json:"repo,omitempty"`
}

// Contract is a resource that several files use, at least one as a ghost.
type Contract struct {
	Resource string   `json:"resource"`
	Files    []string `json:"files"`
	// Producers declare, bind or write the resource; Consumers read or call it.
	Producers []Party `json:"producers,omitempty"`
	Consumers []Party `json:"consumers,omitempty"`
}

// Party is one side of a contract: the files of one language in one project.
type Party struct {
	Language string `json:"language"`
	Project  string `json:"project,omitempty"`
	Repo     string `json:"repo,omitempty"`
	Files    int    `json:"files"`
}

// Unresolved is a place where a name is computed and could not be followed.
type Unresolved struct {
	Kind  string `json:"kind"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Quote string `json:"quote"`
	// Pattern is what is known of the name, with "{}" for the rest.
	Pattern string `json:"pattern,omitempty"`
	// Reason names the limit that stopped the analysis here, if one did. Kind is then "limit".
	Reason string `json:"reason,omitempty"`
	Repo   string `json:"repo,omitempty"`
}

// Skipped is a file that could not be read.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	Repo   string `json:"repo,omitempty"`
}

// BlindSpot is a part of a repository whose names of one kind were not read.
type BlindSpot struct {
	Kind string `json:"kind"`
	// Project is a folder with a package manifest; empty for the root.
	Project string `json:"project"`
	Note    string `json:"note"`
	// Library is set where the cause is a library that has no reader.
	Library string `json:"library,omitempty"`
	Repo    string `json:"repo,omitempty"`
}

// Dropped is a table or column that is gone.
type Dropped struct {
	Resource string `json:"resource"`
	// RenamedTo is the resource that took its place.
	RenamedTo string `json:"renamed_to,omitempty"`
	Cause     Place  `json:"cause"`
}

// Stats counts what each layer did. It holds nothing that depends on the cache or the clock.
type Stats struct {
	// Files counts the files read, by language.
	Files map[string]int `json:"files,omitempty"`
	// LiteralOnly counts, by extension, the source files that only the literal layer read.
	LiteralOnly map[string]int `json:"literal_only,omitempty"`
	// PartlyRead lists the code that has syntax errors, or syntax newer than its grammar. Its sound parts were read.
	PartlyRead []string `json:"partly_read,omitempty"`
	GraphNodes int      `json:"graph_nodes,omitempty"`
	GraphEdges int      `json:"graph_edges,omitempty"`
	// SimilarityQueries counts the binding symbols asked about, and SimilarityMatches the ghosts that they led to.
	SimilarityQueries int `json:"similarity_queries,omitempty"`
	SimilarityMatches int `json:"similarity_matches,omitempty"`
}

// Rule describes one kind of finding.
type Rule struct {
	ID string `json:"id"`
	// Risk is the highest that its findings have.
	Risk Risk `json:"risk"`
	// Summary is one line, Explanation says when the rule fires and why it matters, and Fix what to do.
	Summary     string `json:"summary"`
	Explanation string `json:"explanation"`
	Example     string `json:"example,omitempty"`
	Fix         string `json:"fix"`
	// Security is set on rules about vulnerabilities.
	Security bool `json:"security,omitempty"`
	// Descriptive is set on rules that only say how the code is written. The short text gives each a line.
	Descriptive bool `json:"descriptive,omitempty"`
}
