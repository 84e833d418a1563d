// Package possible lists the lines that spell a name and that no analysis ties to it: what is left to check.
//
// It is the one question that searches text and not facts, since its job is to find what the facts miss. It decides
// nothing: its lines fail no run.
package possible

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Name is something to look for.
type Name struct {
	// Resource is its id. It is empty for a piece of code, which only Symbols name.
	Resource string
	// Symbols holds the names of the definitions that stand for it, such as a model's field, and its spellings.
	Symbols []string
	// RenamedTo is the id of the resource that took its place, if one did.
	RenamedTo string
}

// NameOf returns the name of a resource, with the symbols that some sites bind to it. A use of a field on a value of
// unknown type is no site, and may be spelled quite unlike its column.
func NameOf(id string, sites []resource.Site) Name {
	name := Name{Resource: id}
	kind, text := resource.Split(id)
	for _, site := range sites {
		if site.Kind != kind || site.Name != text {
			continue
		}
		if site.Access == report.Bind && site.Symbol.OK() {
			name.Symbols = append(name.Symbols, site.Symbol.Name())
		}
		if site.Access == report.Declare && isData(id) {
			name.Symbols = append(name.Symbols, spellingAt(site.At, resource.Bare(id)))
		}
	}
	return name
}

// spellingAt returns a name in the casing that it has at a place: an id in lower case hides that TierId is a key.
func spellingAt(at fact.Place, name string) string {
	text := strings.TrimLeft(at.File.Source[min(at.Offset, len(at.File.Source)):], "\"'`[:")
	if len(text) >= len(name) && strings.EqualFold(text[:len(name)], name) {
		return text[:len(name)]
	}
	return name
}

// Tree is the files to search.
type Tree struct {
	FS fs.FS
	// Paths holds every listed file, whether it gave facts or not.
	Paths []string
}

// Line is a line of a file.
type Line struct {
	File   string
	Number int
}

// Search is a scanned tree, and what is asked of it.
type Search struct {
	Tree
	// Files and Sites are those of the whole scan.
	Files []*fact.File
	Sites []report.Site
	Names []Name
	// Listed holds the lines that the answer shows already.
	Listed map[Line]bool
}

// mostLines keeps one data file from burying the list.
var mostLines = budget.Limit{Max: 1000, What: "lines that spell the name"}

// AddTo gives a report its possible lines, likeliest first, and adds the files that could not be searched to those
// that it skipped.
func (s Search) AddTo(answer *report.Report) {
	answer.Possible = []report.Place{}
	if len(s.Names) == 0 {
		return
	}
	inFiles, unsearched := eachText(s, newJudge(s).mentionsIn)
	answer.Skipped = JoinSkipped(answer.Skipped, unsearched)
	mentions := slices.Concat(inFiles...)
	slices.SortFunc(mentions, func(a, b mention) int {
		return cmp.Or(a.doubt-b.doubt, cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	for _, m := range mentions {
		answer.Possible = append(answer.Possible, m.Place)
	}
}

// eachText searches every text file, and returns the results in the order of the paths, and the files that failed.
func eachText[T any](s Search, search func(*fact.File) (T, error)) (results []T, failed []report.Skipped) {
	files := make(map[string]*fact.File, len(s.Files))
	for _, file := range s.Files {
		files[file.Path] = file
	}
	results, errs := make([]T, len(s.Paths)), make([]error, len(s.Paths))
	iter.ForEachIdx(s.Paths, func(i int, path *string) {
		file := files[*path]
		if file == nil {
			file, errs[i] = readText(s.FS, *path)
		}
		if file != nil {
			results[i], errs[i] = search(file)
		}
	})
	for i, err := range errs {
		if err != nil {
			failed = append(failed, report.Skipped{File: s.Paths[i], Reason: err.Error()})
		}
	}
	return results, failed
}

// JoinSkipped returns the files of two lists by path, each with its first reason.
func JoinSkipped(known, more []report.Skipped) []report.Skipped {
	all := slices.Clone(known)
	for _, skipped := range more {
		if !slices.ContainsFunc(known, func(s report.Skipped) bool { return s.File == skipped.File }) {
			all = append(all, skipped)
		}
	}
	slices.SortStableFunc(all, func(a, b report.Skipped) int { return strings.Compare(a.File, b.File) })
	return all
}
