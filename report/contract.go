package report

import (
	"cmp"
	"slices"
	"strings"
)

// party is the code of one language in one project, and what it does to a resource.
type party struct {
	repo, project, language string
	did                     map[Access]bool
}

// parties returns who touches a resource in live code, producers first.
func (v *overview) parties(resource string) []party {
	var parties []party
	for _, s := range v.sitesOf[resource] {
		if s.Test || s.Generated || s.Migration && s.Access.IsUse() {
			continue
		}
		language := languageName(s.Language)
		i := slices.IndexFunc(parties, func(p party) bool { return p.repo == s.Repo && p.project == s.Project && p.language == language })
		if i < 0 {
			i, parties = len(parties), append(parties, party{s.Repo, s.Project, language, map[Access]bool{}})
		}
		parties[i].did[s.Access] = true
	}
	kind := kindOf(resource)
	slices.SortStableFunc(parties, func(a, b party) int { return a.order(kind) - b.order(kind) })
	return parties
}

// accessPattern says who does what to a resource: "vote (Python) writes", "worker (C#) reads".
func (v *overview) accessPattern(resource string) []string {
	parties, kind := v.parties(resource), kindOf(resource)
	several := distinct(parties, func(p party) string { return fileIn(p.repo, p.project) }) > 1
	var phrases []string
	for _, p := range parties {
		if phrase := p.name(several) + " " + p.verb(kind); !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func (p party) name(withPlace bool) string {
	place := cmp.Or(p.repo, p.project[strings.LastIndex(p.project, "/")+1:])
	if !withPlace || place == "" {
		return p.language
	}
	return place + " (" + p.language + ")"
}

// The places of a party in a resource's flow.
const (
	produces = iota
	binds
	consumes
	onlyDeclares
)

func (p party) order(kind string) int {
	switch {
	case p.did[Write] || p.did[Declare] && kind == "route":
		return produces
	case p.did[Bind]:
		return binds
	case p.did[Read] || p.did[Call]:
		return consumes
	}
	return onlyDeclares
}

func (p party) verb(kind string) string {
	var verbs []string
	if p.did[Declare] && kind == "route" {
		verbs = append(verbs, "serves")
	}
	for _, access := range []Access{Bind, Write, Read, Call} {
		if p.did[access] {
			verbs = append(verbs, string(access)+"s")
		}
	}
	switch {
	case len(verbs) > 0:
		return strings.Join(verbs, "+")
	case p.did[Drop]:
		return "drops"
	}
	return "declares"
}

// crossing says between whom a resource passes, as "Python → C#", or "" where it stays in one language and project.
func (v *overview) crossing(resource string) string {
	parties := filter(v.parties(resource), func(p party) bool { return p.order(kindOf(resource)) < onlyDeclares })
	if len(parties) < 2 {
		return ""
	}
	from, to := parties[0], parties[1]
	withPlace := from.repo != to.repo || from.language == to.language
	if from.order(kindOf(resource)) == to.order(kindOf(resource)) {
		return from.name(withPlace) + ", " + to.name(withPlace)
	}
	return from.name(withPlace) + " → " + to.name(withPlace)
}

// variedContracts orders the contracts for a short list. Those that cross a boundary come first, and a table speaks for its columns.
func (v *overview) variedContracts() []Contract {
	var tiers [3][]Contract
	for _, c := range v.Contracts {
		tier := 2
		if kindOf(c.Resource) != "column" {
			tier = flag(v.crossing(c.Resource) == "")
		}
		tiers[tier] = append(tiers[tier], c)
	}
	kind := func(c Contract) string { return kindOf(c.Resource) }
	return slices.Concat(varied(slices.Concat(tiers[0], tiers[1]), kind), tiers[2])
}
