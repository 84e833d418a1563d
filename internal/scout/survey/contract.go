package survey

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/report"
)

// Claim is a statement about the repository, with the lines that bear it out. Its Detail is Markdown.
type Claim struct {
	Name     string          `json:"name"`
	Category string          `json:"category"`
	Detail   string          `json:"detail"`
	Evidence []cite.Evidence `json:"evidence"`
}

// Markdown writes a claim as a list item, with at most some of its evidence.
func (c Claim) Markdown(citations int) string {
	return fmt.Sprintf("- **%s**: %s. %s", page.Inline(c.Name), c.Detail, cite.Markdown(First(c.Evidence, citations)...))
}

// maxGhosts is how many files of a contract's ghosts are cited.
const maxGhosts = 5

// Contract describes a contract, and cites one ghost in each of the files that have most.
func (s *Survey) Contract(c report.Contract) Claim {
	ghosts := s.Ghosts(c.Resource)
	files := GroupBy(ghosts, FileOf)
	claim := Claim{Name: c.Resource, Category: "contract"}
	claim.Detail = fmt.Sprintf("%s in %s", page.Count(len(ghosts), "ghost"), page.Count(len(files), "file"))
	if len(ghosts) == 0 {
		claim.Detail, files = "no ghost", GroupBy(s.SitesOf(c.Resource), FileOf)
	}
	// Those who read what they do not write are the ones that a change surprises.
	others := Where(c.Consumers, func(consumer report.Party) bool {
		return !slices.ContainsFunc(c.Producers, func(p report.Party) bool { return p.Language == consumer.Language && p.Project == consumer.Project })
	})
	if from, to := sides(c.Producers), sides(others); from != "" && to != "" {
		claim.Detail += fmt.Sprintf(", from %s to %s", from, to)
	}
	if owners := Where(s.SitesOf(c.Resource), isOwner); owners != nil {
		// A handler says more than the OpenAPI file that describes it.
		owner := owners[max(slices.IndexFunc(owners, func(site resource.Site) bool { return site.At.File.Language.IsCode() }), 0)]
		claim.Detail += fmt.Sprintf("; %s in %s", map[report.Access]string{report.Bind: "bound", report.Declare: "declared"}[owner.Access], page.Code(FileOf(owner)))
	}
	for _, file := range First(files, maxGhosts) {
		claim.Evidence = append(claim.Evidence, s.Cite(file.Items[0])...)
	}
	return claim
}

func isOwner(site resource.Site) bool {
	return site.IsLive() && (site.Access == report.Bind || site.Access == report.Declare && site.Kind == resource.Route)
}

// sides names the languages on one side of a contract, each with its project if it has only one.
func sides(parties []report.Party) string {
	var names []string
	for _, language := range GroupBy(parties, func(p report.Party) string { return p.Language }) {
		name := language.Key
		if n := len(language.Items); n > 1 {
			name += " (" + page.Count(n, "project") + ")"
		} else if project := language.Items[0].Project; project != "" {
			name += " (" + page.Inline(project) + ")"
		}
		names = append(names, name)
	}
	return page.List(names, 2)
}
