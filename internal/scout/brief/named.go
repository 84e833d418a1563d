package brief

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// filler holds the words that say that something is to change, and not what.
const filler = `add added adding adds all allow also avoid better bug but can change changed changes changing chore
	clean cleanup correct correctly don ensure existing feat feature fix fixed fixes fixing handle handling has have
	implement improve improved instead into issue logic make more move moved new no now only please properly refactor
	refactored remove removed rename renamed replace replaced research should skip so some support tests than there
	up update updated updates use used uses using was will without`

func withoutFiller(task string) string {
	return strings.Join(survey.Where(strings.Fields(task), func(word string) bool {
		// A conventional commit's scope says much: "fix(api):".
		return !lex.Among(strings.ToLower(strings.Trim(word, ".,:;!?()")), filler)
	}), " ")
}

// maxTerms bounds the work on a task that is a whole pasted log.
const maxTerms = 200

// terms splits a task at spaces and at the punctuation of prose, and keeps paths, ids and dotted names whole.
func terms(task string) []string {
	var all []string
	isGap := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`'\"(),;[]=", r) }
	for term := range strings.FieldsFuncSeq(task, isGap) {
		if term = strings.TrimRight(term, ".:!?"); len(term) > 1 && len(all) < maxTerms && !slices.Contains(all, term) {
			all = append(all, term)
		}
	}
	return all
}

// isCodeLike tells whether a word can only be an identifier: user_id, getUser, DEBUG_SQL.
func isCodeLike(word string) bool {
	inner := word[min(1, len(word)):]
	return strings.Contains(inner, "_") ||
		strings.ContainsFunc(inner, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}

// byPaths adds the files that the task names, and returns how many there are.
func (s *search) byPaths() (named int) {
	for _, term := range terms(s.task) {
		name, _, _ := strings.Cut(strings.TrimPrefix(term, "./"), ":")
		if path.Ext(name) == "" && name != "Dockerfile" {
			continue
		}
		files := survey.Where(s.Files, func(file *fact.File) bool { return file.Path == name })
		if files == nil {
			files = survey.Where(s.Files, func(file *fact.File) bool { return strings.HasSuffix(file.Path, "/"+name) })
		}
		for _, file := range files {
			s.candidate(file).note(isNamed, 1/float64(len(files)), "the task names it", 0)
		}
		named += len(files)
	}
	return named
}

// byIdentifiers adds the files that define or spell an identifier of the task. The rarer it is, the more it says.
func (s *search) byIdentifiers() {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	for _, term := range terms(s.task) {
		for word := range strings.FieldsFuncSeq(term, isGap) {
			marked := strings.Contains(s.task, "`"+word+"`") || strings.Contains(s.task, word+"()")
			if !isCodeLike(word) && !marked {
				continue
			}
			files := survey.Where(s.files, func(file *fact.File) bool { return strings.Contains(file.Source, word) })
			for _, file := range files {
				for _, n := range survey.Definitions(file) {
					if n.Name() == word {
						s.candidate(file).note(definesName, 1, "defines "+page.Code(word), n.At().Line())
					}
				}
				line := file.Line(strings.Index(file.Source, word))
				s.candidate(file).note(spellsName, min(1, 5/float64(len(files))), "spells "+page.Code(word), line)
			}
		}
	}
}

// byResources adds the files with a site of a resource that the task names: by its id, by a name that no prose has
// (users.email, /api/orders, DATABASE_URL), or by a plain name beside its kind ("the users table").
func (s *search) byResources() {
	named := map[string]bool{}
	words := strings.Fields(strings.ToLower(strings.Join(terms(s.task), " ")))
	for _, term := range terms(s.task) {
		if kind, _ := resource.Parse(term, nil); kind != "" {
			named[term] = true
		}
		for _, known := range catalog.Kinds() {
			kind := resource.Kind(known.Name)
			isName := strings.ContainsAny(term, "._/") || kind == resource.Env && term == strings.ToUpper(term)
			if kind != resource.File && (isName || slices.Contains(words, known.Name)) {
				named[kind.ID(term)], named[kind.ID(withHoles(term))] = true, true
			}
		}
		// A query over several tables may mean the named column too.
		if id := resource.Column.ID(strings.TrimPrefix(term, resource.Column.ID(""))); s.SitesOf(id) != nil {
			named[resource.Column.ID("?."+resource.Bare(id))] = true
		}
	}
	for _, site := range s.Sites {
		id := site.Resource()
		isBareColumn := site.Kind == resource.Column && named[resource.Column.ID(resource.Bare(id))]
		if (named[id] || isBareColumn) && !slices.Contains(s.resources, id) && len(s.resources) < maxTerms {
			s.resources = append(s.resources, id)
		}
	}
	for _, id := range s.resources {
		files := survey.GroupBy(survey.Where(s.SitesOf(id), resource.Site.IsLive), survey.FileOf)
		for _, group := range files {
			site := group.Items[0]
			reason := strings.TrimSuffix(string(site.Access), "s") + "s " + page.Code(id)
			s.candidate(site.At.File).note(touchesResource, min(1, 10/float64(len(files))), reason, site.At.Line())
		}
	}
}

// withHoles writes a path's parameters as a route's id has them.
func withHoles(route string) string {
	segments := strings.Split(strings.TrimSuffix(route, "/"), "/")
	for i, segment := range segments {
		if strings.IndexAny(segment, ":{<$") == 0 {
			segments[i] = resource.Hole
		}
	}
	return strings.Join(segments, "/")
}
