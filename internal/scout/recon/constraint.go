package recon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// The most contracts that a report lists, and the most of one kind before the other kinds have had their turn.
const (
	maxContracts = 40
	perKind      = 3
)

func (v surveyor) constraints() []survey.Claim {
	all := slices.Concat(v.lockedVersions(), v.schema(), v.routes(), v.configuration(), v.named(resource.Config, "config", "Config keys"),
		v.named(resource.Service, "service", "Hosts called"), v.named(resource.Queue, "queue", "Queues and topics"), v.contracts())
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
	return survey.Where(v.Sites, func(site resource.Site) bool { return site.Kind == kind && keep(site) })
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

// tables returns the tables by how many files use them, each with its models and then its declarations. Migrations
// that do not start from nothing leave tables that only a model shows.
func (v surveyor) tables() []survey.Group[resource.Site] {
	models := v.sites(resource.Table, func(site resource.Site) bool { return site.Access == report.Bind && site.IsLive() })
	declarations := v.sites(resource.Table, func(site resource.Site) bool {
		_, stays := v.Report.Schema[site.Name]
		return site.Access == report.Declare && stays && !resource.IsTest(site.At)
	})
	tables, users := survey.GroupBy(slices.Concat(models, declarations), nameOf), map[string]int{}
	for _, table := range tables {
		users[table.Key] = len(survey.GroupBy(survey.Where(v.SitesOf(resource.Table.ID(table.Key)), isLiveUse), survey.FileOf))
	}
	slices.SortFunc(tables, func(a, b survey.Group[resource.Site]) int {
		return cmp.Or(users[b.Key]-users[a.Key], cmp.Compare(a.Key, b.Key))
	})
	return tables
}

func (v surveyor) schema() []survey.Claim {
	tables := v.tables()
	detail := page.Count(len(tables), "table") + ", by use: " + page.List(codes(keys(tables)), 10)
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
	inCode := survey.Where(v.handlers(), func(site resource.Site) bool { return site.At.File.Language.IsCode() && isApplication(site.At.File) })
	if len(inCode) == 0 {
		inCode = v.handlers()
	}
	return survey.GroupBy(inCode, survey.FileOf)
}

func (v surveyor) routes() []survey.Claim {
	routes := keys(survey.GroupBy(v.handlers(), nameOf))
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
	return []survey.Claim{{Name: "API routes", Category: "routes", Detail: detail, Evidence: v.citeGroups(v.routeFiles())}}
}

// envReads returns where the application, and not its scripts or its CI, takes in an env variable.
func (v surveyor) envReads() []resource.Site {
	return v.sites(resource.Env, func(site resource.Site) bool {
		isRead := site.Access == report.Read || site.Access == report.Bind
		return isRead && !site.Indirect && !setting.IsAmbient(site.Name) && site.IsLive() && isApplication(site.At.File)
	})
}

func isApplication(file *fact.File) bool {
	if file.Language == fact.Shell || file.Language == fact.Dockerfile || file.Language == fact.Dotenv || isTooling(file.Path) || lex.IsMigrationPath(file.Path) {
		return false
	}
	return !strings.Contains(file.Path, "compose") && !strings.Contains(file.Path, ".config.") || file.Language == fact.Go
}

// isTooling tells by its path whether a file serves the developers and not the application.
func isTooling(file string) bool {
	return strings.HasPrefix(file, ".") || strings.HasPrefix(file, "bin/") || slices.ContainsFunc([]string{"scripts", "script", "tools", "examples", "example", "docs", "contrib", "dev"},
		func(folder string) bool { return isUnder(file, folder) })
}

func (v surveyor) configuration() []survey.Claim {
	variables := survey.GroupBy(v.envReads(), nameOf)
	required := survey.Where(variables, func(g survey.Group[resource.Site]) bool {
		isOwn := slices.ContainsFunc(v.SitesOf(resource.Env.ID(g.Key)), func(site resource.Site) bool { return site.Access == report.Write && site.IsLive() })
		if isOwn || strings.HasSuffix(g.Key, "_FILE") && v.SitesOf(resource.Env.ID(strings.TrimSuffix(g.Key, "_FILE"))) != nil {
			return false
		}
		// A file that tests for the variable once may then read it freely.
		return slices.ContainsFunc(survey.GroupBy(g.Items, survey.FileOf), func(file survey.Group[resource.Site]) bool {
			return !slices.ContainsFunc(file.Items, copes)
		})
	})
	if len(required) == 0 {
		detail := fmt.Sprintf("%s, none plainly required: %s", page.Count(len(variables), "env variable"), page.List(codes(keys(variables)), 6))
		return []survey.Claim{{Name: "Configuration", Category: "config", Detail: detail, Evidence: v.citeGroups(variables)}}
	}
	// What a deployment sets is what is needed in practice.
	isSet := func(g survey.Group[resource.Site]) bool { return v.isDeclared(resource.Env.ID(g.Key)) }
	required = slices.Concat(survey.Where(required, isSet), slices.DeleteFunc(slices.Clone(required), isSet))
	detail := fmt.Sprintf("%d of %s read with no default in sight: %s", len(required), page.Count(len(variables), "env variable"), page.List(codes(keys(required)), 10))
	return []survey.Claim{{Name: "Required config", Category: "config", Detail: detail, Evidence: v.citeGroups(required)}}
}

func (v surveyor) isDeclared(id string) bool {
	return slices.ContainsFunc(v.SitesOf(id), func(site resource.Site) bool { return site.Access == report.Declare })
}

// copes tells whether a read has a fallback, or only compares the value, as with a switch that is off when unset.
func copes(site resource.Site) bool {
	read := site.At.Node()
	if read.Kind() == fact.Literal {
		read = read.Parent()
	}
	return site.Fallback || read.Role() == fact.Test || read.Parent().Kind() == fact.Operation && strings.Contains(read.Parent().Name(), "=")
}

// named lists the resources of a kind that the application uses.
func (v surveyor) named(kind resource.Kind, category, title string) []survey.Claim {
	groups := survey.GroupBy(v.sites(kind, func(site resource.Site) bool { return isLiveUse(site) && isApplication(site.At.File) }), nameOf)
	if kind == resource.Config {
		groups = survey.Where(groups, func(g survey.Group[resource.Site]) bool { return v.isDeclared(kind.ID(g.Key)) })
	}
	return []survey.Claim{{Name: title, Category: category, Detail: page.List(codes(keys(groups)), 6), Evidence: v.citeGroups(groups)}}
}

// topContracts keeps the scan's order, but lets no kind crowd out the others.
func (v surveyor) topContracts() []report.Contract {
	var first, later []report.Contract
	seen := map[string]int{}
	for _, c := range v.Report.Contracts {
		kind, _, _ := strings.Cut(c.Resource, ":")
		inApplication := slices.ContainsFunc(v.Ghosts(c.Resource), func(site resource.Site) bool { return isApplication(site.At.File) })
		saysNothing := common.IsName(c.Resource) || strings.HasSuffix(c.Resource, ".id") || strings.TrimRight(c.Resource, "/{}") == resource.Route.ID("")
		if saysNothing || !inApplication || v.IsForeign(c.Resource) {
			continue
		}
		if seen[kind]++; seen[kind] <= perKind {
			first = append(first, c)
		} else if kind != string(resource.Column) && kind != string(resource.Key) {
			later = append(later, c)
		}
	}
	return survey.First(append(first, later...), maxContracts)
}

func (v surveyor) contracts() []survey.Claim {
	var claims []survey.Claim
	for _, c := range v.topContracts() {
		claims = append(claims, v.Contract(c))
	}
	return claims
}
