package similar

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// Ask answers a query of words or of the form FILE:LINE. asPath is the query with FILE relative to the root.
// keep, unless nil, chooses the files that results may come from.
func (x *Index) Ask(query, asPath string, keep func(file string) bool, limit int) ([]report.Place, error) {
	if strings.TrimSpace(query) == "" {
		return nil, errors.New("search needs some words, or FILE:LINE")
	}
	if limit < 1 {
		return nil, fmt.Errorf("the limit is %d; ask for one result or more", limit)
	}
	limit = min(limit, len(x.documents))
	place, err := x.placeOf(asPath)
	switch {
	case err != nil:
		return nil, err
	case place.File != nil:
		return x.Like([]fact.Place{place}, nil, keep, limit)
	}
	x.learn()
	hits, err := x.words.Ask(query, x.fetched(max(limit, leastWeighed), keep))
	for i, hit := range hits {
		if !x.documents[hit.Document].definition.OK() {
			hits[i].Score *= fileWeight
		}
	}
	return x.places(hits, keep, limit), err
}

const (
	// A template, or the rest of a file, holds many words by chance. So its score is multiplied by fileWeight.
	fileWeight = 0.7
	// leastWeighed keeps the first results the same whatever the limit, where tests match best.
	leastWeighed = 50
)

// placeOf returns the place that FILE:LINE names, or the zero Place for a query that is words.
func (x *Index) placeOf(query string) (fact.Place, error) {
	name, rest, _ := strings.Cut(query, ":")
	number, _, _ := strings.Cut(rest, ":")
	line, notNumber := strconv.Atoi(number)
	var paths []string
	for _, file := range x.files {
		if file.Path == name && notNumber == nil {
			return lineOf(file, line)
		}
		paths = append(paths, file.Path)
	}
	if notNumber != nil || path.Ext(name) == "" && !strings.Contains(name, "/") || strings.Contains(name, " ") {
		return fact.Place{}, nil
	}
	if nearest := near.Name(name, paths); nearest != "" {
		return fact.Place{}, fmt.Errorf("%s is no file of code in this scan; the nearest is %s", name, nearest)
	}
	return fact.Place{}, fmt.Errorf("%s is no file of code in this scan; name one, or search for words", name)
}

// lineOf returns the last character of a line, which unlike the first lies inside a definition that starts there.
func lineOf(file *fact.File, line int) (fact.Place, error) {
	if last := file.Line(len(file.Source) - 1); line < 1 || line > last {
		return fact.Place{}, fmt.Errorf("%s has no line %d; its lines are 1 to %d", file.Path, line, last)
	}
	span := file.LineSpan(line)
	text := strings.TrimRight(file.Source[span.Start:span.End], " \t;")
	return fact.Place{File: file, Offset: span.Start + max(len(text)-1, 0)}, nil
}
