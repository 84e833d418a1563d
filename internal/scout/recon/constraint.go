package recon

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

func (v surveyor) constraints() []survey.Claim {
	all := slices.Concat(
		v.lockedVersions(), v.schema(), v.routes(), v.configuration(),
		v.named(resource.Config, "config", "Config keys"), v.named(resource.Service, "service", "Hosts called"),
		v.named(resource.Queue, "queue", "Queues and topics"), v.otherKinds(), v.contracts(),
	)
	return survey.Where(all, func(c survey.Claim) bool { return len(c.Evidence) > 0 })
}

func (v surveyor) lockedVersions() []survey.Claim {
	claim := survey.Claim{Name: "Locked dependencies", Category: "dependencies"}
	var files []string
	for _, lock := range v.Stack.Locks {
		files = append(files, fmt.Sprintf("%s (%d)", page.Code(lock.File), lock.Dependencies))
		claim.Evidence = append(claim.Evidence, lock.Evidence...)
	}
	claim.Detail = "direct dependencies are fixed by " + page.List(files, 4)
	return []survey.Claim{claim}
}

func (v surveyor) sites(kind resource.Kind, keep func(resource.Site) bool) []resource.Site {
	return survey.Where(v.Sites, func(site resource.Site) bool {
		return site.Kind == kind && keep(site) && !v.Stack.IsAside(survey.FileOf(site))
	})
}

func isLiveUse(site resource.Site) bool { return site.Access.IsUse() && site.IsLive() }

func nameOf(site resource.Site) string { return site.Name }

// citeGroups cites the first site of each of the first groups.
func (v surveyor) citeGroups(groups []survey.Group[resource.Site]) []cite.Evidence {
	var evidence []cite.Evidence
	for _, group := range survey.First(groups, 10) {
		evidence = append(evidence, v.Cite(group.Items[0])...)
	}
	return evidence
}

// models returns the places where the application binds a table. A migration may have models of its own.
func (v surveyor) models() []resource.Site {
	return v.sites(resource.Table, func(site resource.Site) bool {
		return site.Access == report.Bind && site.IsLive() && site.Modelled && isModel(site.Symbol)
	})
}

// isModel tells a class, or a definition such as pgTable("users"), from a client's handle on a table.
func isModel(symbol fact.Node) bool {
	return symbol.Kind() == fact.Class || symbol.Kid(fact.Value).Kind() == fact.Call
}

func (v surveyor) tableDeclarations() []resource.Site {
	return v.sites(resource.Table, func(site resource.Site) bool {
		_, stays := v.Report.Schema[site.Name]
		return site.Access == report.Declare && stays && !resource.IsTest(site.At)
	})
}

// tables returns the tables by how many files use them, each with its models and then its declarations. Migrations
// that do not start from nothing leave tables that only a model shows.
func (v surveyor) tables() []survey.Group[resource.Site] {
	tables, users := survey.GroupBy(slices.Concat(v.models(), v.tableDeclarations()), nameOf), map[string]int{}
	for _, table := range tables {
		uses := survey.Where(v.SitesOf(resource.Table.ID(table.Key)), isLiveUse)
		users[table.Key] = len(survey.GroupBy(uses, survey.FileOf))
	}
	slices.SortFunc(tables, func(a, b survey.Group[resource.Site]) int {
		return cmp.Or(users[b.Key]-users[a.Key], cmp.Compare(a.Key, b.Key))
	})
	return tables
}

func (v surveyor) schema() []survey.Claim {
	tables := v.tables()
	detail := page.Count(len(tables), "table") + ", by use: " + page.List(page.Codes(survey.Keys(tables)), 10)
	return []survey.Claim{{Name: "Database schema", Category: "schema", Detail: detail, Evidence: v.citeGroups(tables)}}
}

// handlers returns the places that register routes, without a front end's own pages.
func (v surveyor) handlers() []resource.Site {
	return v.sites(resource.Route, func(site resource.Site) bool {
		return site.Access == report.Declare && site.IsLive() && !isBrowserCode(survey.FileOf(site))
	})
}

// routeFiles returns the files that register routes, those with most first. Code comes before an OpenAPI file.
func (v surveyor) routeFiles() []survey.Group[resource.Site] {
	inCode := survey.Where(v.handlers(), func(site resource.Site) bool {
		return site.At.File.Language.IsCode() && v.isApplication(site.At.File)
	})
	if len(inCode) == 0 {
		inCode = v.handlers()
	}
	return survey.GroupBy(inCode, survey.FileOf)
}

// servedPaths returns the paths that the application's code serves, or without such code, that it describes.
func (v surveyor) servedPaths() []string {
	var sites []resource.Site
	for _, file := range v.routeFiles() {
		sites = append(sites, file.Items...)
	}
	return survey.Keys(survey.GroupBy(sites, nameOf))
}

func (v surveyor) routes() []survey.Claim {
	routes := v.servedPaths()
	prefixes := survey.GroupBy(routes, func(route string) string {
		segments := slices.DeleteFunc(strings.Split(route, "/"), func(s string) bool { return s == "" })
		if len(segments) > 0 && segments[0] == resource.Hole {
			// A tenant or a locale.
			segments = segments[1:]
		}
		end := slices.IndexFunc(segments, func(s string) bool {
			return s != "api" && s != resource.Hole && (s[0] != 'v' || strings.Trim(s[1:], "0123456789") != "")
		})
		return "/" + strings.Join(segments[:end+1], "/")
	})
	detail := fmt.Sprintf("%s, under %s", page.Count(len(routes), "path"), counted(prefixes, 6))
	return []survey.Claim{{Name: "API routes", Category: "routes", Detail: detail,
		Evidence: v.citeGroups(v.routeFiles())}}
}

// isApplication tells the product's own code and settings from what builds, deploys, migrates or documents it.
func (v surveyor) isApplication(file *fact.File) bool {
	switch {
	case file.Language == fact.Shell, file.Language == fact.Dockerfile, file.Language == fact.Dotenv:
		return false
	case survey.IsTooling(file.Path), v.Migrations[file], v.Stack.IsAside(file.Path):
		return false
	case file.Language.IsCode():
		// vite.config.ts stands beside the manifest, and app.config.ts among the code.
		isOfTool := lex.Among(stem(file.Path), "esbuild webpack rollup vite jest vitest playwright cypress")
		return !strings.Contains(file.Path, ".config.") || !isOfTool && v.projectOf(file.Path) != path.Dir(file.Path)
	}
	role := v.Settings.RoleOf(file)
	return role == setting.Settings || file.Language == fact.Template || file.Language == fact.Prisma ||
		file.Language == fact.Other
}

func (v surveyor) isDeclared(id string) bool {
	return slices.ContainsFunc(v.SitesOf(id), func(site resource.Site) bool { return site.Access == report.Declare })
}

// named lists the resources of a kind that the application uses.
func (v surveyor) named(kind resource.Kind, category, title string) []survey.Claim {
	groups := survey.GroupBy(v.sites(kind, func(site resource.Site) bool {
		return isLiveUse(site) && v.isApplication(site.At.File) && detect.HasWord(site.Name)
	}), nameOf)
	if kind == resource.Config {
		groups = survey.Where(groups, func(g survey.Group[resource.Site]) bool { return v.isDeclared(kind.ID(g.Key)) })
	}
	detail := page.List(page.Codes(survey.Keys(groups)), 6)
	return []survey.Claim{{Name: title, Category: category, Detail: detail, Evidence: v.citeGroups(groups)}}
}

// describedApart holds the kinds that have a claim of their own, and those whose declarations say little.
const describedApart = "table column route env config service queue key cache file symbol"

// otherKinds says, for each other kind of name, how many are declared and where: that is where a new one goes.
func (v surveyor) otherKinds() (claims []survey.Claim) {
	declarations := survey.Where(v.Sites, func(site resource.Site) bool {
		isOwn := site.Access == report.Declare && site.IsLive() && !v.Stack.IsAside(survey.FileOf(site))
		return isOwn && !lex.Among(string(site.Kind), describedApart)
	})
	for _, kind := range survey.GroupBy(declarations, func(site resource.Site) string { return string(site.Kind) }) {
		noun := kind.Key
		if known := catalog.KindNamed(kind.Key); known != nil {
			noun = known.Called()
		}
		inProject := func(site resource.Site) string { return v.projectOf(survey.FileOf(site)) + " " + site.Name }
		files := survey.GroupBy(kind.Items, survey.FileOf)
		detail := fmt.Sprintf("%d declared, %s", len(survey.GroupBy(kind.Items, inProject)), whereaboutsOf(files))
		title := inflect.Plural(strings.ToUpper(noun[:1]) + noun[1:])
		claims = append(claims, survey.Claim{Name: title, Category: kind.Key, Detail: detail,
			Evidence: v.citeGroups(files)})
	}
	return claims
}
