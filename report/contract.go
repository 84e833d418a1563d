package report

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// party is the code of one language in one project, and what it does to a resource.
type party struct {
	repo, project, language string
	did                     map[Access]bool
	serves, ghost           bool
}

// The places of a party in a resource's flow.
const (
	produces = iota
	binds
	consumes
	onlyDeclares
)

// parties returns who touches a resource in live code. The first two tell its story:
// its main producer, then the party whose dependence on it is best hidden.
func (v *overview) parties(resource string) []party {
	parties, known := v.partiesOf[resource]
	if known {
		return parties
	}
	for _, s := range v.sitesOf[resource] {
		if s.Test || s.Generated || s.Migration && s.Access.IsUse() {
			continue
		}
		language := languageName(s.Language)
		i := slices.IndexFunc(parties, func(p party) bool {
			return p.repo == s.Repo && p.project == s.Project && p.language == language
		})
		if i < 0 {
			i, parties = len(parties), append(parties, party{
				repo: s.Repo, project: s.Project, language: language, did: map[Access]bool{},
			})
		}
		p := &parties[i]
		p.did[s.Access], p.ghost = true, p.ghost || s.Ghost
		// An OpenAPI file declares a route too, but serves nothing.
		isDescription := s.Language == "json" || s.Language == "yaml"
		p.serves = p.serves || s.Access == Declare && kindOf(resource) == "route" && !isDescription
	}
	slices.SortStableFunc(parties, func(a, b party) int { return a.order() - b.order() })
	if len(parties) > 2 {
		first := parties[0]
		hidden := func(p party) int { return flag(p.ghost) * (2 + flag(p.language != first.language)) }
		slices.SortStableFunc(parties[1:], func(a, b party) int { return hidden(b) - hidden(a) })
	}
	v.partiesOf[resource] = parties
	return parties
}

// accessPattern says who does what to a resource: "vote (Python) writes", "worker (C#) reads".
func (v *overview) accessPattern(resource string) []string {
	parties := v.parties(resource)
	users := filter(parties, func(p party) bool { return p.order() < onlyDeclares })
	several := distinct(users, func(p party) string { return fileIn(p.repo, p.project) }) > 1
	var phrases []string
	for _, p := range parties {
		if phrase := p.name(several) + " " + p.verb(); !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func (p party) place() string { return path.Base(cmp.Or(p.repo, p.project, "root")) }

func (p party) name(withPlace bool) string {
	if !withPlace || p.repo == "" && p.project == "" {
		return p.language
	}
	return p.place() + " (" + p.language + ")"
}

func (p party) order() int {
	switch {
	case p.did[Write] || p.serves:
		return produces
	case p.did[Bind] && !p.did[Call]:
		return binds
	case p.did[Read] || p.did[Call]:
		return consumes
	}
	return onlyDeclares
}

func (p party) verb() string {
	var verbs []string
	if p.serves {
		verbs = append(verbs, "serves")
	}
	for _, access := range []Access{Write, Read, Call} {
		if p.did[access] {
			verbs = append(verbs, string(access)+"s")
		}
	}
	switch {
	case len(verbs) > 0:
		return strings.Join(verbs, "+")
	case p.did[Bind]:
		return "binds"
	case p.did[Drop]:
		return "drops"
	}
	return "declares"
}

// crosses tells whether a resource passes between languages or projects.
func (v *overview) crosses(resource string) bool {
	parties := filter(v.parties(resource), func(p party) bool { return p.order() < onlyDeclares })
	if len(parties) < 2 {
		return false
	}
	from, to := parties[0], parties[1]
	isScript := func(p party) bool { return p.language == "JavaScript" || p.language == "TypeScript" }
	return from.repo != to.repo || from.project != to.project || !isScript(from) || !isScript(to)
}

// variedContracts orders the contracts for a short list: those that cross languages or services first, starting with a
// few each of the kinds that are interfaces by design. Columns come last, since a table speaks for them.
func (v *overview) variedContracts() []Contract {
	var first, rest, columns []Contract
	room := map[string]int{"table": 4, "route": 4, "queue": 3, "cache": 1}
	for _, c := range v.Contracts {
		switch kind := kindOf(c.Resource); {
		case kind == "column":
			columns = append(columns, c)
		case room[kind] > 0:
			first, room[kind] = append(first, c), room[kind]-1
		default:
			rest = append(rest, c)
		}
	}
	ordered := slices.Concat(varied(first, func(c Contract) string { return kindOf(c.Resource) }), rest)
	slices.SortStableFunc(ordered, func(a, b Contract) int {
		return flag(v.crosses(b.Resource)) - flag(v.crosses(a.Resource))
	})
	return append(ordered, columns...)
}

// ghostFilesFirst returns a contract's files, those that name it as a ghost before the others.
func (v *overview) ghostFilesFirst(c Contract) []string {
	ghostly := map[string]bool{}
	for _, s := range v.sitesOf[c.Resource] {
		if s.Ghost {
			ghostly[fileIn(s.Repo, s.File)] = true
		}
	}
	return slices.SortedStableFunc(slices.Values(c.Files), func(a, b string) int {
		return flag(ghostly[b]) - flag(ghostly[a])
	})
}
