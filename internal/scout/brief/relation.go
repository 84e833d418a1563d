package brief

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/report"
)

// Relation says how one key file depends on another. How is Markdown.
type Relation struct {
	From string `json:"from"`
	To   string `json:"to"`
	How  string `json:"how"`
}

const maxRelations = 12

// relations ties each key file to the most relevant one before it that it depends on, and to one that depends on it.
// So the ties reach all the files, and those of the first files come first.
func (s *search) relations(key []*candidate) (all []Relation) {
	for i, c := range key {
		for _, isOutward := range []bool{true, false} {
			for _, earlier := range key[:i] {
				from, to := c.file, earlier.file
				if !isOutward {
					from, to = to, from
				}
				if how := s.tie(from, to); how != "" {
					all = append(all, Relation{from.Path, to.Path, how})
					break
				}
			}
		}
	}
	return survey.First(all, maxRelations)
}

// tie says what one file takes from another: through the code graph, and by names in strings.
func (s *search) tie(from, to *fact.File) string {
	var symbols, ids, ways []string
	for _, r := range s.ReferencesIn(from) {
		if r.To.File() == to && r.From.Kind() != fact.Import && r.To.Name() != "" {
			symbols = append(symbols, r.To.Qualified())
		}
	}
	for _, site := range s.SitesIn(from) {
		isProvider := func(other resource.Site) bool {
			return other.At.File == to && other.Access != report.Read && other.Access != report.Call
		}
		isTelling := site.IsGhost() && site.IsLive() && site.Kind != resource.Key && !common.IsName(site.Resource())
		if isTelling && slices.ContainsFunc(s.SitesOf(site.Resource()), isProvider) {
			ids = append(ids, site.Resource())
		}
	}
	for i, names := range [][]string{symbols, ids} {
		if names = survey.Keys(survey.GroupBy(names, strings.Clone)); len(names) > 0 {
			ways = append(ways, []string{"uses ", "spells "}[i]+page.List(page.Codes(names), 2))
		}
	}
	return strings.Join(ways, "; ")
}
