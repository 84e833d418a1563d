package diff

import (
	"slices"

	"github.com/shadowscan/shadowscan/report"
)

// newToAll joins the comparisons of a merge with each of its parents, HEAD first, and keeps the lines that all report.
// It goes by line, since one parent sees a broken reference where the other sees a new use of an unknown name.
func newToAll(changes []*report.Report) *report.Report {
	type line struct {
		file   string
		number int
	}
	ofFinding := func(f report.Finding) line { return line{f.File, f.Line} }
	ofPlace := func(p report.Place) line { return line{p.File, p.Line} }
	ofSite := func(s report.Site) line { return line{s.File, s.Line} }
	ofUnresolved := func(u report.Unresolved) line { return line{u.File, u.Line} }
	all := changes[0]
	for _, other := range changes[1:] {
		theirs := map[line]report.Finding{}
		for _, f := range other.Findings {
			if seen, ok := theirs[ofFinding(f)]; !ok || !seen.Risk.AtLeast(f.Risk) {
				theirs[ofFinding(f)] = f
			}
		}
		all.Findings = shared(all.Findings, other.Findings, ofFinding)
		for i, f := range all.Findings {
			worst := theirs[ofFinding(f)]
			isAsBad := func(g report.Finding) bool { return ofFinding(g) == ofFinding(f) && g.Risk.AtLeast(worst.Risk) }
			if !slices.ContainsFunc(all.Findings, isAsBad) {
				all.Findings[i] = worst
			}
		}
		all.Possible = shared(all.Possible, other.Possible, ofPlace)
		all.Sites = shared(all.Sites, other.Sites, ofSite)
		all.Unresolved = shared(all.Unresolved, other.Unresolved, ofUnresolved)
	}
	return all
}

// shared returns the items of mine whose key an item of theirs has too.
func shared[T any, Key comparable](mine, theirs []T, key func(T) Key) []T {
	keys := map[Key]bool{}
	for _, item := range theirs {
		keys[key(item)] = true
	}
	return slices.DeleteFunc(mine, func(item T) bool { return !keys[key(item)] })
}
