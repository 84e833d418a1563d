package similar

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/vector"
)

const (
	// topHits is how far down the results of a search a person reads.
	topHits = 20
	// maxQueries bounds the binding symbols that are asked about.
	maxQueries = 5000
)

// bound is a resource with the places that bind it, and the positions of its ghosts in a list of sites.
type bound struct {
	kind   resource.Kind
	name   string
	binds  []fact.Place
	ghosts []int
}

// Verdicts tells which ghosts in a list of sites a similarity search leads to, by their position.
type Verdicts struct {
	Found, NotFound []int
	// Queries counts the binding symbols that were asked about.
	Queries int
}

// Apply writes the verdicts into a report that has those sites. Other reports may share its list, so it takes a copy.
func (v Verdicts) Apply(r *report.Report) {
	if len(v.Found)+len(v.NotFound) > 0 {
		r.Sites = slices.Clone(r.Sites)
	}
	for _, ghost := range v.Found {
		r.Sites[ghost].Similarity = "found"
	}
	for _, ghost := range v.NotFound {
		r.Sites[ghost].Similarity = "not-found"
	}
	r.Stats.SimilarityQueries, r.Stats.SimilarityMatches = v.Queries, len(v.Found)
}

// Judge tells, for each ghost among sites of a resource that a symbol binds, whether a search from that symbol leads
// to it. It takes the binding symbols from all, and calls index only if there is a question to ask.
func Judge(sites, all []resource.Site, index func() *Index) (Verdicts, error) {
	resources := boundWithGhosts(sites, all)
	if len(resources) == 0 {
		return Verdicts{}, nil
	}
	x := index()
	var asked []int
	answerOf := map[int]int{}
	for i, b := range resources {
		if len(asked) >= maxQueries {
			resources = resources[:i]
			break
		}
		for _, place := range b.binds {
			d := x.at(place)
			if _, seen := answerOf[d]; !seen && d >= 0 {
				answerOf[d], asked = len(asked), append(asked, d)
			}
		}
	}
	answers, err := x.words.Like(topHits, asked...)
	if err != nil {
		return Verdicts{}, err
	}
	v := Verdicts{Queries: len(asked)}
	for _, b := range resources {
		reached := x.reached(b.binds, func(d int) []vector.Hit { return answers[answerOf[d]] })
		for _, ghost := range b.ghosts {
			if reached[x.at(sites[ghost].At)] {
				v.Found = append(v.Found, ghost)
			} else {
				v.NotFound = append(v.NotFound, ghost)
			}
		}
	}
	return v, nil
}

// reached returns the documents at some places, and those that a search from them finds.
func (x *Index) reached(places []fact.Place, hitsOf func(int) []vector.Hit) map[int]bool {
	reached := map[int]bool{}
	for _, place := range places {
		if d := x.at(place); d >= 0 {
			reached[d] = true
			for _, hit := range hitsOf(d) {
				reached[hit.Document] = true
			}
		}
	}
	return reached
}

// boundWithGhosts returns the resources to judge, riskiest first: those of the database, then by their ghosts' number.
func boundWithGhosts(sites, all []resource.Site) []*bound {
	type id struct {
		kind resource.Kind
		name string
	}
	byID := map[id]*bound{}
	for i, site := range sites {
		if key := (id{site.Kind, site.Name}); site.IsGhost() {
			if byID[key] == nil {
				byID[key] = &bound{kind: site.Kind, name: site.Name}
			}
			byID[key].ghosts = append(byID[key].ghosts, i)
		}
	}
	for _, site := range all {
		if site.Access != report.Bind {
			continue
		}
		if b := byID[id{site.Kind, site.Name}]; b != nil {
			b.binds = append(b.binds, site.At)
		}
	}
	maps.DeleteFunc(byID, func(_ id, b *bound) bool { return len(b.binds) == 0 })
	risk := func(b *bound) int {
		if b.kind == resource.Table || b.kind == resource.Column {
			return len(sites) + len(b.ghosts)
		}
		return len(b.ghosts)
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *bound) int {
		return cmp.Or(risk(b)-risk(a), cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name))
	})
}
