package recon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// envReads returns where the application, and not its scripts or its CI, takes in an env variable.
func (v surveyor) envReads() []resource.Site {
	return v.sites(resource.Env, func(site resource.Site) bool {
		isRead := site.Access == report.Read || site.Access == report.Bind
		return isRead && !site.Indirect && !v.isBuiltIn(site) && site.IsLive() && v.isApplication(site.At.File)
	})
}

// isBuiltIn tells whether the platform gives a variable its value. Vite does so for BASE_URL, and only in its own env.
func (v surveyor) isBuiltIn(site resource.Site) bool {
	if site.Name != "BASE_URL" {
		return setting.IsAmbient(site.Name)
	}
	n := site.At.Node()
	return n.Mentions("import.meta", "meta") || n.Parent().Mentions("import.meta", "meta")
}

// need says when a missing variable makes the code fail.
type need int

const (
	// unknown is a variable with a default, or one whose read gives nothing and goes on.
	unknown need = iota
	// onUse fails a function or a branch that may never run.
	onUse
	atStart
)

// needOf judges a variable by all its reads.
func (v surveyor) needOf(variable survey.Group[resource.Site]) need {
	isOwn := slices.ContainsFunc(v.SitesOf(resource.Env.ID(variable.Key)), func(site resource.Site) bool {
		return site.Access == report.Write && site.IsLive() && site.At.File.Language != fact.Shell
	})
	if isOwn {
		return unknown
	}
	most := unknown
	for _, file := range survey.GroupBy(variable.Items, survey.FileOf) {
		// A file that tests for the variable once may then read it freely.
		if slices.ContainsFunc(file.Items, func(site resource.Site) bool { return site.Fallback }) {
			continue
		}
		for _, site := range file.Items {
			most = max(most, v.needAt(site))
		}
	}
	return most
}

func (v surveyor) needAt(site resource.Site) need {
	switch {
	case site.Required && alwaysRuns(site.At.Node()):
		return atStart
	case site.Required:
		return onUse
	case site.Access == report.Bind && v.Settings.IsRead(site) && v.isDemanded(site.Symbol):
		return atStart
	case site.At.File.Language == fact.Properties || site.At.File.Language == fact.YAML:
		return v.placeholderNeed(site)
	}
	return unknown
}

// placeholderNeed judges ${NAME} in a settings file. Spring fails on one that it cannot resolve, when that is used.
func (v surveyor) placeholderNeed(site resource.Site) need {
	if strings.Contains(site.At.File.Path, "src/main/resources/") {
		return onUse
	}
	return unknown
}

// alwaysRuns tells whether a node runs whenever its file is loaded or its program starts.
func alwaysRuns(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); {
		case n.Kind() == fact.Func:
			return lex.Among(n.Name(), "main Main init")
		case parent.Kind() == fact.Block && n.Role() == fact.Body:
			return false
		case parent.Kind() == fact.Choice && n.Role() != fact.Test &&
			(!parent.Has(fact.Fallback) || parent.Kid(fact.Item) != n):
			return false
		}
	}
	return true
}

// isDemanded tells whether a field of a settings class, which has no default, must come from the environment.
func (v surveyor) isDemanded(field fact.Node) bool {
	if field.Traits().ZeroValues {
		// Such a field stays empty, unless its tag asks for more.
		return slices.ContainsFunc(slices.Collect(field.Kids(fact.Annotation)), func(tag fact.Node) bool {
			return tag.MentionsPart("required", "notEmpty")
		})
	}
	// A constructor may be given the value: Settings(KEY=k), or Settings(**values).
	isGiven := func(reference fact.Node) bool {
		isSpread := func(arg fact.Node) bool { return arg.Kind() == fact.Spread }
		args := slices.Collect(reference.Parent().Kids(fact.Arg))
		return reference.Parent().Entry(field.Name()).OK() || slices.ContainsFunc(args, isSpread)
	}
	return !slices.ContainsFunc(v.ReferencesTo(field.Enclosing(fact.Class)), isGiven)
}

// configuration lists the variables that the code is sure to need. It calls none of the others optional: a read
// that gives nothing may still fail later.
func (v surveyor) configuration() []survey.Claim {
	variables := survey.GroupBy(v.envReads(), nameOf)
	byNeed := map[need][]survey.Group[resource.Site]{}
	for _, variable := range variables {
		n := v.needOf(variable)
		// The read that fails is the one to cite.
		slices.SortStableFunc(variable.Items, func(a, b resource.Site) int { return int(v.needAt(b) - v.needAt(a)) })
		byNeed[n] = append(byNeed[n], variable)
	}
	claim := func(name, lead string, listed []survey.Group[resource.Site], limit int) survey.Claim {
		detail := lead + v.byProject(listed, limit)
		return survey.Claim{Name: name, Category: "config", Detail: detail, Evidence: v.citeGroups(listed)}
	}
	claims := []survey.Claim{
		claim("Required config", "the code fails without ", byNeed[atStart], 20),
		claim("Config that a part needs", "a function, branch or profile fails without ", byNeed[onUse], 10),
	}
	if others := byNeed[unknown]; len(others) > 0 {
		files := survey.GroupBy(v.envReads(), survey.FileOf)
		lead := fmt.Sprintf("%d are read, in %s; among them ", len(variables),
			page.List(page.Codes(survey.Keys(files)), 2))
		claims = append(claims, claim("Env variables", lead, survey.First(v.deployedFirst(others), 6), 6))
	}
	return claims
}

// byProject lists variables, those of each project below the root with its name.
func (v surveyor) byProject(variables []survey.Group[resource.Site], limit int) string {
	var lists []string
	projectOf := func(g survey.Group[resource.Site]) string { return v.projectOf(survey.FileOf(g.Items[0])) }
	for _, project := range survey.GroupBy(variables, projectOf) {
		list := page.List(page.Codes(survey.Keys(project.Items)), limit)
		if project.Key != "." {
			list += " (in " + page.Code(project.Key+"/") + ")"
		}
		lists = append(lists, list)
	}
	return strings.Join(lists, "; ")
}

// deployedFirst moves forward the variables that a template or a deployment sets: those matter in practice.
func (v surveyor) deployedFirst(variables []survey.Group[resource.Site]) []survey.Group[resource.Site] {
	isSet := func(g survey.Group[resource.Site]) bool { return v.isDeclared(resource.Env.ID(g.Key)) }
	return slices.Concat(survey.Where(variables, isSet), slices.DeleteFunc(slices.Clone(variables), isSet))
}

// onEnv says where a new variable goes, for the project that reads most of them.
func (v surveyor) onEnv() Advice {
	projects := survey.GroupBy(v.envReads(), func(site resource.Site) string {
		return v.projectOf(survey.FileOf(site))
	})
	if len(projects) == 0 {
		return Advice{}
	}
	names := func(sites []resource.Site) []string { return survey.Keys(survey.GroupBy(sites, nameOf)) }
	read := names(projects[0].Items)
	var steps []string
	reader := survey.GroupBy(projects[0].Items, survey.FileOf)[0]
	if own := len(names(reader.Items)); own >= 5 && own*2 > len(read) {
		steps = append(steps, "read it in "+page.Code(reader.Key))
	}
	// A template is the project's own if it lists what the project reads.
	templates := survey.GroupBy(v.sites(resource.Env, func(site resource.Site) bool {
		isListed := site.Access == report.Declare && v.Settings.RoleOf(site.At.File) == setting.Template
		return isListed && site.IsLive() && slices.Contains(read, site.Name)
	}), survey.FileOf)
	if len(templates) > 0 && len(templates[0].Items)*2 >= len(read) {
		steps = append(steps, "list it in "+page.Code(templates[0].Key))
	}
	if len(projects) > 1 && projects[0].Key != "." {
		return Advice{Text: sentence("For a new env variable of "+page.Code(projects[0].Key+"/")+", ", steps, 2)}
	}
	return Advice{Text: sentence("For a new env variable, ", steps, 2)}
}
