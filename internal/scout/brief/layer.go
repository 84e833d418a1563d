package brief

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Model is a table that the task is about, with the files that carry its data from the database to the user.
type Model struct {
	Table  string  `json:"table"`
	Layers []Layer `json:"layers"`
}

// Layer is one step of that way: "migration", "model", "queries", "serializer", "handler", "client" or "messages".
type Layer struct {
	Name  string   `json:"name"`
	Files []string `json:"files"`
}

const (
	maxModels   = 2
	maxPerLayer = 2
	// namedBonus is what a table's name in a file's own is worth, when the files of a layer are chosen.
	namedBonus = 4
)

// findModels notes the tables that the task names, or speaks of by their words or by their model.
func (s *search) findModels() {
	asked := singulars(strings.Join(s.words(), " "))
	isAsked := func(name string) bool {
		words := singulars(name)
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
			return !slices.Contains(asked, word)
		})
	}
	for _, site := range s.Sites {
		if site.Kind != resource.Table || site.Access.IsUse() || site.At.File.Test ||
			slices.Contains(s.models, site.Name) {
			continue
		}
		_, stays := s.Report.Schema[site.Name]
		isNamed := slices.ContainsFunc(s.resources, func(id string) bool {
			return resource.TableOf(id) == site.Resource()
		})
		isModel := site.Access == report.Bind && site.IsLive()
		if (stays || isModel) && (isNamed || isAsked(site.Name) || isModel && isAsked(site.Symbol.Name())) {
			s.models = append(s.models, site.Name)
		}
	}
}

func filesOf(sites []resource.Site) (files []*fact.File) {
	for _, group := range survey.GroupBy(sites, survey.FileOf) {
		files = append(files, group.Items[0].At.File)
	}
	return files
}

// follow returns the layers of the tables that the task speaks of, first those whose files rank best.
func (s *search) follow() []Model {
	worth := map[string]float64{}
	for _, table := range s.models {
		for _, site := range survey.Where(s.SitesOf(resource.Table.ID(table)), resource.Site.IsLive) {
			// "feed icon" says more of feed_icons than of feeds.
			worth[table] = max(worth[table], s.candidate(site.At.File).score()+float64(len(singulars(table))))
		}
	}
	tables := slices.Clone(s.models)
	slices.SortStableFunc(tables, func(a, b string) int { return cmp.Compare(worth[b], worth[a]) })
	models := []Model{}
	for _, table := range survey.First(tables, maxModels) {
		models = append(models, Model{table, s.layersOf(table)})
	}
	for _, model := range models {
		for _, layer := range model.Layers {
			for _, path := range layer.Files {
				if file := s.programAt(path); file != nil {
					s.candidate(file).signals[inLayer] = 1
				}
			}
		}
	}
	return models
}

func (s *search) layersOf(table string) []Layer {
	sites := s.SitesOf(resource.Table.ID(table))
	live := survey.Where(sites, resource.Site.IsLive)
	bound := survey.Where(live, func(site resource.Site) bool { return site.Access == report.Bind })
	users := filesOf(survey.Where(live, func(site resource.Site) bool { return site.Access.IsUse() }))
	homes := filesOf(bound)
	if homes == nil {
		homes = s.classesNamedAfter(table)
	}
	around := slices.Concat(users, homes)
	for _, home := range homes {
		around = append(around, survey.Ranked(s.Users(home))...)
	}
	layers, taken := []Layer{}, map[*fact.File]bool{}
	add := func(name string, files []*fact.File) (chosen []*fact.File) {
		layer, scores := Layer{Name: name}, map[*fact.File]float64{}
		for _, file := range files {
			if !taken[file] && !file.Test && !file.Generated {
				scores[file] = s.scoreOf(file) + namedBonus*kinship(file, table)
			}
		}
		for _, file := range survey.First(survey.Ranked(scores), maxPerLayer) {
			layer.Files, chosen, taken[file] = append(layer.Files, file.Path), append(chosen, file), true
		}
		if chosen != nil {
			layers = append(layers, layer)
		}
		return chosen
	}
	add("migration", s.lastMigration(table))
	add("model", homes)
	handlers := survey.Where(s.handlerFiles(), func(file *fact.File) bool { return slices.Contains(around, file) })
	add("queries", survey.Where(users, func(file *fact.File) bool {
		return file.Language.IsCode() && !slices.Contains(handlers, file) && !isSerializer(file)
	}))
	add("serializer", survey.Where(around, isSerializer))
	handlers = add("handler", handlers)
	clients := add("client", s.clientsOf(handlers))
	add("messages", s.declaring("message", slices.Concat(handlers, clients)))
	return layers
}

// kinship is the share of the words of a file's name that are a table's last word: 1 for feed.go, a half for
// feed_edit.go.
func kinship(file *fact.File, table string) float64 {
	name, _, _ := strings.Cut(path.Base(file.Path), ".")
	own, words := singulars(name), singulars(table)
	if len(words) == 0 || !slices.Contains(own, words[len(words)-1]) {
		return 0
	}
	return min(1, float64(len(words))/float64(len(own)))
}

// scoreOf is a file's score, without making a candidate of it.
func (s *search) scoreOf(file *fact.File) float64 {
	if c := s.candidates[file]; c != nil {
		return c.score()
	}
	return 0
}

// classesNamedAfter returns the files with a class that has a table's name, for code that has no ORM.
func (s *search) classesNamedAfter(table string) []*fact.File {
	wanted := singulars(table)
	return survey.Where(s.files, func(file *fact.File) bool {
		return slices.Equal(singulars(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))), wanted) &&
			slices.ContainsFunc(survey.Definitions(file), func(n fact.Node) bool {
				return n.Kind() == fact.Class && slices.Equal(singulars(n.Name()), wanted)
			})
	})
}

// lastMigration returns the newest migration of a table, which shows how the next one is written.
func (s *search) lastMigration(table string) []*fact.File {
	id := resource.Table.ID(table)
	files := filesOf(survey.Where(s.Sites, func(site resource.Site) bool {
		return site.Migration && !site.Refers() && !site.At.File.Test && resource.TableOf(site.Resource()) == id
	}))
	if files == nil {
		return nil
	}
	return []*fact.File{slices.MaxFunc(files, func(a, b *fact.File) int {
		_, isStepA := schema.Folder(a.Path)
		_, isStepB := schema.Folder(b.Path)
		if isStepA != isStepB {
			return map[bool]int{true: 1, false: -1}[isStepA]
		}
		return schema.CompareVersions(a.Path, b.Path)
	})}
}

// isSerializer tells by its path whether a file shapes or checks what goes over the wire.
func isSerializer(file *fact.File) bool {
	const words = "serializer schema dto form validator presenter transformer mapper"
	isOne := func(word string) bool { return lex.Among(word, words) }
	own := path.Base(path.Dir(file.Path)) + " " + path.Base(file.Path)
	return file.Language.IsCode() && !lex.IsMigrationPath(file.Path) && slices.ContainsFunc(singulars(own), isOne)
}

func (s *search) handlerFiles() (files []*fact.File) {
	seen := map[*fact.File]bool{}
	for _, handler := range s.Handlers {
		if file := handler.Func.File(); handler.Func.OK() && !seen[file] {
			seen[file], files = true, append(files, file)
		}
	}
	return files
}

// clientsOf returns the files that call the routes of some handlers, and the templates that those render.
func (s *search) clientsOf(handlers []*fact.File) []*fact.File {
	clients := s.declaring("template", handlers)
	for _, handler := range s.Handlers {
		if !handler.Func.OK() || !slices.Contains(handlers, handler.Func.File()) {
			continue
		}
		for _, site := range s.SitesOf(resource.Route.ID(handler.Path())) {
			isOtherSide := site.At.File.Language.Family() != handler.Func.File().Language.Family()
			if site.Access.IsUse() && (isOtherSide || site.At.File.Language.Traits().InBrowser) {
				clients = append(clients, site.At.File)
			}
		}
	}
	return clients
}

// declaring returns the files that declare the names of a kind which some files use.
func (s *search) declaring(kind resource.Kind, users []*fact.File) []*fact.File {
	var declarations []resource.Site
	for _, user := range users {
		for _, use := range s.SitesIn(user) {
			if use.Kind == kind && use.Access.IsUse() {
				isDeclaration := func(site resource.Site) bool { return site.Access == report.Declare }
				declarations = append(declarations, survey.Where(s.SitesOf(use.Resource()), isDeclaration)...)
			}
		}
	}
	return filesOf(declarations)
}

// keyFiles returns the best files. The last places go first to the layers of the first model that have no file yet.
func (s *search) keyFiles(models []Model) []*candidate {
	const byRank = 10
	ranked := s.ranked()
	key := slices.Clone(survey.First(ranked, byRank))
	has := func(path string) bool {
		return slices.ContainsFunc(key, func(c *candidate) bool { return c.file.Path == path })
	}
	for _, model := range survey.First(models, 1) {
		for _, layer := range model.Layers {
			if !slices.ContainsFunc(layer.Files, has) && s.FileAt(layer.Files[0]) != nil {
				c := s.candidate(s.FileAt(layer.Files[0]))
				c.reason = cmp.Or(c.reason, "the "+layer.Name+" of "+page.Code(model.Table))
				key = append(key, c)
			}
		}
	}
	for _, c := range survey.First(ranked, maxKeyFiles) {
		if !has(c.file.Path) {
			key = append(key, c)
		}
	}
	return survey.First(key, maxKeyFiles)
}
