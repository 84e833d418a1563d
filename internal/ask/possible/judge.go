package possible

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/report"
)

// mention is a line that spells a name. The lower its doubt, the likelier it is to mean that name.
type mention struct {
	report.Place
	doubt int
}

// What adds to a mention's doubt, beside the distance of its form. Each of the last two outweighs all before it.
const (
	respelled    = 1
	inIdentifier = 1
	plainWord    = 2
	ownerAbsent  = 2
	inDashedName = 6
	untied       = 3
	asVariable   = 3
	takenForMore = 4
	asImport     = 5
	notLive      = 100
	inProse      = 200
)

// judge tells which matches may mean their name, and how likely that is.
type judge struct {
	matcher *matcher
	listed  map[Line]bool
	sought  map[string]bool
	sites   map[Line][]*report.Site
	history history
	// owners holds, for each column, a word that stands for its table: "profile" for accounts_profile.
	owners map[string]string
}

func newJudge(s Search) *judge {
	j := &judge{
		matcher: newMatcher(s.Names), listed: s.Listed, history: historyOf(s.Sites),
		sought: map[string]bool{}, sites: map[Line][]*report.Site{}, owners: map[string]string{},
	}
	for _, name := range s.Names {
		j.sought[name.Resource] = true
		words := casing.Words(resource.Bare(resource.TableOf(name.Resource)))
		if kind, _ := resource.Split(name.Resource); kind == resource.Column && len(words) > 0 {
			j.owners[name.Resource] = inflect.Singular(words[len(words)-1])
		}
	}
	for i := range s.Sites {
		line := Line{s.Sites[i].File, s.Sites[i].Line}
		j.sites[line] = append(j.sites[line], &s.Sites[i])
	}
	return j
}

// mentionsIn returns the likeliest mention on each line of a file. Its error says that there are more.
func (j *judge) mentionsIn(file *fact.File) (mentions []mention, err error) {
	// Past this many on one line, which is then data, another match says nothing new.
	const mostOnLine = 50
	var lines [][]match
	isHistory, last := j.history.holds(file.Path), 0
	for m := range j.matcher.in(file.Source) {
		number := file.Line(m.spelled.Start)
		if j.listed[Line{file.Path, number}] || isHistory && isData(m.name.Resource) || m.isNewName(file) {
			continue
		}
		if number != last {
			last, lines = number, append(lines, nil)
		}
		if line := &lines[len(lines)-1]; len(*line) < mostOnLine {
			*line = append(*line, m)
		}
		if len(lines) > mostLines.Max && !file.Language.IsCode() {
			lines, err = lines[:mostLines.Max], fmt.Errorf("has %s; only the first are listed", mostLines)
			break
		}
	}
	for _, matches := range lines {
		if best, ok := j.likeliest(file, matches); ok {
			if isHistory {
				best.doubt += notLive
			}
			mentions = append(mentions, best)
		}
	}
	return mentions, err
}

func isData(id string) bool {
	kind, _ := resource.Split(id)
	return kind.IsData()
}

// isNewName tells whether a match spells the name that replaces its own, as team_id does after team.
func (m match) isNewName(file *fact.File) bool {
	spelled, now := file.Source[m.identifier.Start:m.identifier.End], resource.Bare(m.name.RenamedTo)
	return strings.EqualFold(spelled, now) && !strings.EqualFold(now, resource.Bare(m.name.Resource))
}

// likeliest picks among the matches of one line.
func (j *judge) likeliest(file *fact.File, matches []match) (best mention, ok bool) {
	var chosen match
	for _, m := range matches {
		site := j.siteAt(file, m)
		if site != nil && j.meansOther(site, m) {
			if !site.Access.IsUse() && !spellsSeveralStrings(file, matches) {
				// The line defines another name, and may spell it twice: Code string `db:"code"`.
				return mention{}, false
			}
			continue
		}
		if doubt, note := j.weigh(file, m, site); !ok || doubt < best.doubt {
			chosen, best.doubt, best.Note, ok = m, doubt, note, true
		}
	}
	if !ok {
		return best, false
	}
	note := best.Note
	best.Place = engine.Locate(fact.Place{File: file, Offset: chosen.identifier.Start})
	best.Resource, best.Note = chosen.name.Resource, note
	if best.Test || file.Generated {
		best.doubt += notLive
	}
	return best, true
}

// spellsSeveralStrings tells a line whose strings may each name a column of another table, as the two keys of a
// relation do.
func spellsSeveralStrings(file *fact.File, matches []match) bool {
	literals := map[fact.Node]bool{}
	for _, m := range matches {
		if n := (fact.Place{File: file, Offset: m.spelled.Start}).Node(); n.Kind() == fact.Literal {
			literals[n] = true
		}
	}
	return len(literals) > 1
}

// siteAt returns the site that says most about a match: one of its name, else of another name, else any.
func (j *judge) siteAt(file *fact.File, m match) (found *report.Site) {
	sites := j.sites[Line{file.Path, file.Line(m.spelled.Start)}]
	if len(sites) == 0 {
		return nil
	}
	_, start := file.Position(m.identifier.Start)
	end := start + utf8.RuneCountInString(file.Source[m.identifier.Start:m.identifier.End])
	for _, site := range sites {
		// A site may start at the quote mark or sigil before its name.
		switch {
		case site.Column < start-1 || site.Column >= end:
		case j.sought[site.Resource]:
			return site
		case found == nil || !j.meansOther(found, m):
			found = site
		}
	}
	return found
}

// meansOther tells whether a site shows that a match is another resource, such as another table's column.
func (j *judge) meansOther(site *report.Site, m match) bool {
	kind, name := resource.Split(site.Resource)
	isUnsure := site.Evidence == resource.NameOnly.String() || strings.HasPrefix(name, "?") ||
		strings.Contains(name, resource.Hole) && kind != resource.Route
	if j.sought[site.Resource] || isUnsure {
		return false
	}
	// A key or a path may well carry a column, and a config key a variable.
	if isData(m.name.Resource) {
		return isData(site.Resource) || kind == resource.Env || kind == resource.Config
	}
	sought, _ := resource.Split(m.name.Resource)
	// A call has the id of the handler that it matches, and keeps its own spelling if there is none.
	return kind == sought && (kind != resource.Route || !site.Access.IsUse())
}

// weigh returns the doubt about a match, and its reason if it has one to tell. site is the one at the match, or nil.
func (j *judge) weigh(file *fact.File, m match, site *report.Site) (doubt int, note string) {
	doubt = m.distance
	addIf := func(condition bool, more int) {
		if condition {
			doubt += more
		}
	}
	spelled := file.Source[m.spelled.Start:m.spelled.End]
	addIf(spelled != m.text, respelled)
	addIf(m.identifier != m.spelled, inIdentifier)
	addIf(len(casing.Words(spelled)) < 2, plainWord)
	addIf(isDashed(file.Source, m.identifier), inDashedName)
	addIf(!j.namesOwner(around(file, m.spelled), m), ownerAbsent)
	addIf(!j.namesOwner(file.Path, m) && !j.namesOwner(around(file, m.spelled), m), ownerAbsent)
	switch {
	case site == nil:
	case j.sought[site.Resource]:
		return doubt, ""
	case strings.HasPrefix(site.Resource, resource.Column.ID("?.")):
		return doubt, "a column whose table is not known"
	default:
		addIf(!strings.HasPrefix(site.Resource, resource.Key.ID("")), takenForMore)
		return doubt + untied, "taken for " + site.Resource
	}
	node := fact.Place{File: file, Offset: m.spelled.Start}.Node()
	switch {
	case file.InComment(m.spelled.Start):
		return doubt + inProse, "in a comment"
	case isDocument(file):
		return doubt + 2*inProse, "in a document"
	case isInSentence(file.Source, m.identifier, node):
		return doubt + inProse, "in a sentence"
	}
	addIf(node.Kind() == fact.Import || node.Parent().Kind() == fact.Import, asImport)
	addIf(node.Kind() == fact.Name || node.Kind() == fact.Param || node.Kind() == fact.Type, asVariable)
	return doubt + untied, ""
}

// namesOwner tells whether some text names the table of a column. It is true of a name that has no owner.
func (j *judge) namesOwner(text string, m match) bool {
	return strings.Contains(strings.ToLower(text), j.owners[m.name.Resource])
}

// around returns the part of its line that is near a span.
func around(file *fact.File, span fact.Span) string {
	const reach = 80
	line := file.LineSpan(file.Line(span.Start))
	return file.Source[max(line.Start, span.Start-reach):min(line.End, span.End+reach)]
}

// isDashed tells whether a dash joins a span to another word, as in the CSS variable --hat-color.
func isDashed(text string, span fact.Span) bool {
	return span.Start > 1 && text[span.Start-1] == '-' && isAlphanumeric(text[span.Start-2]) ||
		span.End+1 < len(text) && text[span.End] == '-' && isAlphanumeric(text[span.End+1])
}

// isInSentence tells whether a span is one of several words: in a string, beside another; in markup, between two.
func isInSentence(text string, span fact.Span, node fact.Node) bool {
	isLower := func(at int) bool { return at >= 0 && at < len(text) && text[at]-'a' < 26 }
	follows := isLower(span.Start-2) && text[span.Start-1] == ' '
	precedes := isLower(span.End+1) && text[span.End] == ' '
	if node.Kind() == fact.Literal {
		return follows || precedes
	}
	return follows && precedes && (!node.OK() || node.Kind() == fact.Root)
}

// isDocument tells by its path whether a file is written for people to read.
func isDocument(file *fact.File) bool {
	folder, name := path.Split(strings.ToLower("/" + file.Path))
	extension := path.Ext(name)
	notices := []string{"readme", "license", "licence", "copying", "changelog", "changes", "news", "notes", "todo"}
	markups := []string{".md", ".mdx", ".markdown", ".rst", ".adoc", ".org", ".tex", ".po", ".pot"}
	isNotice := (extension == "" || extension == ".txt") && slices.Contains(notices, strings.TrimSuffix(name, ".txt"))
	isInManual := file.Language == "" && (strings.Contains(folder, "/docs/") || strings.Contains(folder, "/doc/"))
	return isNotice || isInManual || slices.Contains(markups, extension)
}
