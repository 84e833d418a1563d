package possible

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Spelling is the likeliest place that spells a name, other than those that declare or bind it.
type Spelling struct {
	report.Place
	// IsLikelyUse is set where code that runs spells the name, and not just its last part.
	IsLikelyUse bool

	doubt int
}

// Spellings returns a Spelling for each name that has one, by resource id, and the files that could not be searched.
// Unlike AddTo it looks at past migrations too, since an index or a trigger there may need the name.
func (s Search) Spellings() (map[string]Spelling, []report.Skipped) {
	j, declaredIn := newJudge(s), map[string][]string{}
	for _, site := range s.Sites {
		if site.Access == report.Declare && j.sought[site.Resource] {
			declaredIn[site.Resource] = append(declaredIn[site.Resource], site.File)
		}
	}
	inFiles, skipped := eachText(s, func(file *fact.File) (map[string]Spelling, error) {
		return j.spellingsIn(file, declaredIn), nil
	})
	best := map[string]Spelling{}
	for _, inFile := range inFiles {
		for id, found := range inFile {
			if known, has := best[id]; !has || found.isBetterThan(known) {
				best[id] = found
			}
		}
	}
	return best, skipped
}

func (s Spelling) isBetterThan(other Spelling) bool {
	if s.IsLikelyUse != other.IsLikelyUse {
		return s.IsLikelyUse
	}
	return s.doubt < other.doubt
}

func (j *judge) spellingsIn(file *fact.File, declaredIn map[string][]string) map[string]Spelling {
	best, isHistory := map[string]Spelling{}, j.history.holds(file.Path)
	for m := range j.matcher.in(file.Source) {
		id := m.name.Resource
		if best[id].IsLikelyUse || j.definesOnLine(file, m) || isTranslation(id, file.Path, declaredIn[id]) {
			continue
		}
		site := j.siteAt(file, m)
		if site != nil && (j.meansOther(site, m) || isNamesake(site, id)) {
			continue
		}
		at := fact.Place{File: file, Offset: m.identifier.Start}
		doubt, note := j.weigh(file, m, site)
		runs := doubt < notLive && !isHistory && resource.IsLive(at)
		found := Spelling{IsLikelyUse: runs && m.distance < partial, doubt: doubt}
		if known, has := best[id]; !has || found.isBetterThan(known) {
			found.Place = engine.Locate(at)
			found.Resource, found.Note = id, note
			best[id] = found
		}
	}
	return best
}

// isNamesake tells the declaration of another name of the same kind that is sought too.
func isNamesake(site *report.Site, id string) bool {
	kind, _ := resource.Split(id)
	return site.Resource != id && site.Access == report.Declare && kind.Covers(site.Resource)
}

// definesOnLine tells whether the line of a match declares, binds or drops its name.
func (j *judge) definesOnLine(file *fact.File, m match) bool {
	return slices.ContainsFunc(j.sites[Line{file.Path, file.Line(m.spelled.Start)}], func(site *report.Site) bool {
		return site.Resource == m.name.Resource && !site.Access.IsUse()
	})
}

// isTranslation tells another locale's copy of a message's catalogue, whose path differs in one part.
func isTranslation(id, file string, catalogues []string) bool {
	return resource.Message.Covers(id) && slices.ContainsFunc(catalogues, func(catalogue string) bool {
		own, other := strings.Split(catalogue, "/"), strings.Split(file, "/")
		if len(own) != len(other) || path.Ext(catalogue) != path.Ext(file) {
			return false
		}
		differences := 0
		for i := range own {
			if own[i] != other[i] {
				differences++
			}
		}
		return differences == 1
	})
}
