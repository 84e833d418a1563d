package recon

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// Pattern is a habit of the repository, which Matches of Total cases follow.
type Pattern struct {
	survey.Claim
	Confidence string `json:"confidence"`
	Matches    int    `json:"matches"`
	Total      int    `json:"total"`
}

// The confidences.
const (
	high   = "high"
	medium = "medium"
	low    = "low"
)

// The categories of pattern.
const (
	architecture = "architecture"
	dataAccess   = "data-access"
	imports      = "imports"
	organisation = "organisation"
	testLayout   = "tests"
)

func newPattern(category, name, detail string, matches, total int, evidence []cite.Evidence) Pattern {
	confidence := low
	switch {
	case matches >= 10 && matches*10 >= total*8:
		confidence = high
	case matches >= 3 && matches*10 >= total*6:
		confidence = medium
	}
	claim := survey.Claim{Name: name, Category: category, Detail: detail, Evidence: evidence}
	return Pattern{claim, confidence, matches, total}
}

// usual describes the commonest of the styles that some things have. A thing of no style does not count.
func usual[T any](
	category, subject, noun string, things []T, style func(T) string, evidence func(T) []cite.Evidence,
) []Pattern {
	groups, total := survey.GroupBy(things, style), 0
	for _, group := range groups {
		total += len(group.Items)
	}
	// Without a majority there is no habit to follow.
	if len(groups) == 0 || total < 2 || len(groups[0].Items)*2 <= total {
		return nil
	}
	best := groups[0]
	detail := fmt.Sprintf("%d of %d %s", len(best.Items), total, noun)
	if len(groups) > 1 && len(groups[1].Items)*5 >= total {
		detail += fmt.Sprintf("; %d %s", len(groups[1].Items), groups[1].Key)
	}
	// The first in order of path is often a script or a settings file, and the middle one seldom.
	example := evidence(best.Items[len(best.Items)/2])
	return []Pattern{newPattern(category, subject+" "+best.Key, detail, len(best.Items), total, example)}
}

func (v surveyor) patterns() []Pattern {
	whole := slices.Concat(v.services(), v.fileRouters())
	// Each of many services has a design of its own.
	if len(whole) == 0 || whole[0].Name != services {
		whole = slices.Concat(whole, v.layers(), v.organisation())
	}
	all := slices.Concat(whole, v.components(), v.extensionPoints(), v.dataAccess())
	for _, language := range v.mainLanguages() {
		all = slices.Concat(all, v.testHabits(language), v.importHabits(language))
	}
	return survey.Where(all, func(p Pattern) bool { return len(p.Evidence) > 0 })
}
