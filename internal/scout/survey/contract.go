package survey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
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
	if from, to := sides(c.Producers), sides(c.Consumers); from != "" && to != "" && from != to {
		claim.Detail += fmt.Sprintf(", from %s to %s", from, to)
	}
	if i := slices.IndexFunc(s.SitesOf(c.Resource), isOwner); i >= 0 {
		owner := s.SitesOf(c.Resource)[i]
		claim.Detail += fmt.Sprintf("; %s in %s", map[report.Access]string{report.Bind: "bound", report.Declare: "declared"}[owner.Access], page.Code(FileOf(owner)))
	}
	for _, file := range First(files, maxGhosts) {
		claim.Evidence = append(claim.Evidence, s.Cite(file.Items[0])...)
	}
	return claim
}

func isOwner(site detect.Site) bool {
	return site.IsLive() && (site.Access == report.Bind || site.Access == report.Declare && site.Kind == detect.Route)
}

// sides names the languages and services on one side of a contract.
func sides(parties []report.Party) string {
	var names []string
	for _, party := range parties {
		name := party.Language
		if party.Project != "" {
			name += " (" + page.Inline(party.Project) + ")"
		}
		names = append(names, name)
	}
	return strings.Join(First(names, 2), " and ")
}
