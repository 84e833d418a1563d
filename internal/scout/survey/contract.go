package survey

import (
	"fmt"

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
	return fmt.Sprintf("- **%s**: %s. %s", page.Inline(c.Name), c.Detail,
		cite.Markdown(First(c.Evidence, citations)...))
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
	if languages := GroupBy(ghosts, languageOf); len(languages) > 1 {
		claim.Detail += ", in " + page.List(Keys(languages), 3)
	}
	claim.Detail += s.home(c.Resource)
	for _, file := range First(files, maxGhosts) {
		claim.Evidence = append(claim.Evidence, s.Cite(file.Items[0])...)
	}
	return claim
}

func isOwner(site resource.Site) bool {
	return site.IsLive() && (site.Access == report.Bind || site.Access == report.Declare && site.Kind == resource.Route)
}

func languageOf(site resource.Site) string { return string(site.At.File.Language) }

// home says which file binds or declares a resource, where only one does.
func (s *Survey) home(id string) string {
	owners := Where(s.SitesOf(id), isOwner)
	// A handler says more than the OpenAPI file that describes it.
	if inCode := Where(owners, func(site resource.Site) bool { return site.At.File.Language.IsCode() }); inCode != nil {
		owners = inCode
	}
	switch {
	case len(GroupBy(owners, FileOf)) != 1 || owners[0].Kind == resource.Key:
		return ""
	case owners[0].Access == report.Bind:
		return "; bound in " + page.Code(FileOf(owners[0]))
	}
	return "; declared in " + page.Code(FileOf(owners[0]))
}
