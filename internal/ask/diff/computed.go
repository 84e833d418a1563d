package diff

import (
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// builtUses returns the computed uses that a rename leaves behind: t("level_" + name), where level_low is renamed to
// grade_low and nothing else used it. A name that is only removed does not count, since its case usually goes with it.
func (c *change) builtUses() (built []rule.Reference) {
	for kind, names := range c.names {
		if names.Kind.Rules.Unused == "" || names.Kind.Rules.Unknown == "" {
			continue
		}
		for _, old := range c.base.Found.Namespaces[kind].Declarations() {
			if !c.isWritten(c.pathNow(old.At.File.Path)) {
				continue
			}
			verdict := names.Lookup(old)
			isRenamed := verdict.State == resource.Gone && verdict.Removal.RenamedTo != ""
			if !isRenamed || c.wasUsed([]string{old.Resource()}) {
				continue
			}
			for _, lost := range c.head.Report.Unresolved {
				if lost.Kind != string(kind) || !leavesBehind(lost.Pattern, old.Name, verdict.Removal.RenamedTo) {
					continue
				}
				verdict.Problem = fmt.Sprintf("%s %s was renamed to %s by this change, which the name %s that is "+
					"built here cannot reach", names.Kind.Called(), old.Name, verdict.Removal.RenamedTo, lost.Pattern)
				verdict.Fix = "Keep the old name, or build the new one here."
				site := resource.Site{Kind: kind, Name: old.Name, Access: report.Read, At: c.startOf(lost)}
				built = append(built, rule.Reference{Site: site, Kind: names.Kind, Verdict: verdict})
			}
		}
	}
	return built
}

// leavesBehind tells whether a pattern fits an old name and not its new one. It must leave no more than one part of
// the name open, or it would fit every name that is merely unused.
func leavesBehind(pattern, old, now string) bool {
	countParts := func(name string) int { return strings.Count(name, ".") + strings.Count(name, "/") }
	return detect.HasWord(pattern) && countParts(pattern) == countParts(old) &&
		resource.Fits(pattern, old) && !resource.Fits(pattern, now)
}

// startOf returns where the line of a computed name starts.
func (c *change) startOf(lost report.Unresolved) fact.Place {
	file := c.headFiles[lost.File]
	line := file.LineSpan(lost.Line)
	indent := strings.IndexFunc(file.Source[line.Start:line.End], func(r rune) bool { return r > ' ' })
	return fact.Place{File: file, Offset: line.Start + max(indent, 0)}
}
