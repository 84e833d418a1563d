package recon

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The parts that a file can play, from the outside in.
const (
	handlers = "handlers"
	logic    = "services"
	storage  = "data access"
	models   = "models"
)

// parts maps the name of a folder, or the last word of a file's name, to the part that it plays.
var parts = func() map[string]string {
	byName := map[string]string{}
	for part, names := range map[string]string{
		handlers: "controller controllers handler handlers api apis endpoints routers routes resolvers",
		logic:    "service services usecases application interactors",
		storage:  "repository repositories repo repos storage dao queries database db persistence store",
		models:   "model models entity entities",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = part
		}
	}
	return byName
}()

const suffixes = "controller handler handlers routes service repository repo dao model entity"

// partOf returns the part that a file plays, by its own name or else by that of its nearest folder that has one.
func (v surveyor) partOf(file string) string {
	if isBrowserCode(file) || isUnder(file, "components") || survey.IsTooling(file) || lex.IsMigrationPath(file) {
		return ""
	}
	if part := v.played[file]; part != "" {
		return part
	}
	candidates := strings.Split(strings.ToLower(manifest.Dir(file)), "/")
	// OrderController and order.service say what they are; dynamo_db and WebStorage only end in such a word.
	name := casing.Words(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	last := strings.ToLower(strings.Join(name[max(len(name)-1, 0):], ""))
	if len(name) == 1 && parts[candidates[len(candidates)-1]] == "" || lex.Among(last, suffixes) {
		candidates = append(candidates, last)
	}
	for i, candidate := range slices.Backward(candidates) {
		// A name alone misleads: "api" may hold a client, "queries" a feature, and "entities" a whole module.
		switch part := parts[candidate]; {
		case part == handlers && v.played[anyHandler] != "":
			return ""
		case part == storage && len(v.Sites) > 0 && !v.usesTables(file):
			return ""
		case candidate == "entities" && i < len(candidates)-1:
			return ""
		case part == models && len(name) == 1 && candidate == last && len(v.Report.Schema) > 0:
			return ""
		case candidate == "service" && candidate != last && !lex.EndsWith(file, ".java", ".kt"):
			return ""
		case part != "":
			return part
		}
	}
	return ""
}

func (v surveyor) usesTables(file string) bool {
	return slices.ContainsFunc(v.SitesIn(v.FileAt(file)), func(site resource.Site) bool {
		return site.Kind == resource.Table && isLiveUse(site)
	})
}

// anyHandler is the key under which knownParts notes that it has found the files of most handlers.
const anyHandler = ""

// knownParts returns the files that hold the function of a route, or a model.
func (v surveyor) knownParts() map[string]string {
	played, followed := map[string]string{}, 0
	for _, site := range v.models() {
		played[survey.FileOf(site)] = models
	}
	for _, handler := range v.Handlers {
		if handler.Func.OK() && survey.IsSource(handler.Func.File()) {
			played[handler.Func.File().Path] = handlers
			followed++
		}
	}
	if followed*2 > len(v.Handlers) {
		played[anyHandler] = handlers
	}
	return played
}

// layers describes MVC where there are controllers, models and templates, and else layers that depend one way.
func (v surveyor) layers() []Pattern {
	members := map[string][]string{}
	for _, group := range survey.GroupBy(v.serverCode(), v.partOf) {
		members[group.Key] = group.Items
	}
	if len(members[handlers]) == 0 {
		return nil
	}
	// A few files of such a name are no layer, where most queries stand elsewhere.
	if len(members[storage])*3 < len(survey.Where(v.serverCode(), v.usesTables)) {
		delete(members, storage)
	}
	var described []string
	for _, part := range []string{handlers, logic, storage, models} {
		if files := members[part]; len(files)*8 >= len(members[handlers]) || part != logic && len(files) > 0 {
			described = append(described, fmt.Sprintf("%s (%s)", part, whereabouts(files)))
		} else {
			delete(members, part)
		}
	}
	example := v.Sources.Head(members[handlers][len(members[handlers])/2])
	views := survey.Where(v.Paths, func(file string) bool {
		inFolder := isUnder(file, "views") || isUnder(file, "Views") || isUnder(file, "templates")
		return inFolder && isTemplate(file) && !v.Stack.IsAside(file) && !strings.Contains(path.Dir(file), "mail")
	})
	if name := v.mvcName(members); name != "" && len(views) > 0 {
		least := min(len(members[handlers]), len(members[models]), len(views))
		described = append(described, fmt.Sprintf("templates (%s)", whereabouts(views)))
		return []Pattern{newPattern(architecture, name, strings.Join(described, ", "), 3*least, 3*least, example)}
	}
	inward, total := v.direction(members)
	if len(described) < 2 || inward*2 <= total {
		return nil
	}
	links := fmt.Sprintf("%d of %d links between them point inward", inward, total)
	detail := strings.Join(described, " → ") + "; " + links
	return []Pattern{newPattern(architecture, "Layers", detail, inward, total, example)}
}

// serverCode returns the source files in the language family that has most of the files that handle routes, but for
// those of a front end that is a project of its own.
func (v surveyor) serverCode() []string {
	family := func(file string) string {
		return strings.Replace(stack.LanguageOf(file), "TypeScript", "JavaScript", 1)
	}
	handling := survey.Where(v.code, func(file string) bool { return v.partOf(file) == handlers })
	if routes := v.routeFiles(); len(routes) > 0 && family(routes[0].Key) != "" {
		handling = []string{routes[0].Key}
	}
	groups := survey.GroupBy(handling, family)
	if len(groups) == 0 {
		return nil
	}
	frontEnds := survey.Keys(survey.GroupBy(survey.Where(v.code, isBrowserCode), v.projectOf))
	return survey.Where(v.code, func(file string) bool {
		home := v.projectOf(file)
		return family(file) == groups[0].Key &&
			(home == v.projectOf(groups[0].Items[0]) || !slices.Contains(frontEnds, home))
	})
}

func isTemplate(file string) bool {
	return lex.Among(path.Ext(file), ".html .erb .haml .slim .php .twig .cshtml .ejs .pug .hbs .jsp .j2")
}

func (v surveyor) mvcName(members map[string][]string) string {
	controllers := survey.Where(members[handlers], func(file string) bool {
		return strings.Contains(strings.ToLower(file), "controller")
	})
	switch {
	case len(members[models]) == 0:
		return ""
	case v.Stack.Find("Django") != nil:
		return "Django apps (MVC)"
	case 2*len(controllers) > len(members[handlers]):
		return "MVC"
	}
	return ""
}

// direction counts the pairs of files in different layers that refer inward, and all such pairs.
func (v surveyor) direction(members map[string][]string) (inward, total int) {
	level := map[string]int{}
	for i, part := range []string{handlers, logic, storage, models} {
		for _, file := range members[part] {
			level[file] = i + 1
		}
	}
	for _, file := range v.Files {
		for other := range v.Uses(file) {
			if from, to := level[file.Path], level[other.Path]; from > 0 && to > 0 && from != to {
				if total++; from < to {
					inward++
				}
			}
		}
	}
	return inward, total
}
