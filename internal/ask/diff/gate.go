package diff

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// exempt marks the findings that are shown, but that the change's author should not be stopped for.
func (c *change) exempt(findings []report.Finding) {
	for i, f := range findings {
		switch {
		case f.Rule == rule.BrokenReference || f.Rule == rule.UnreadChange:
		case !c.touchesFinding(f):
			findings[i].Exempt = report.Untouched
		case f.Rule == "untracked-service" && c.head.Scan.Settings.Services == nil:
			findings[i].Exempt = report.NoServicesList
		}
	}
}

// touchesFinding tells whether the change touches one of the lines that a finding covers.
func (c *change) touchesFinding(f report.Finding) bool {
	if f.Rule == "hardcoded-secret" {
		// Secrets are masked in the lines that are compared, so a new one may read just like the old.
		return c.baseFiles[f.File] != c.headFiles[f.File]
	}
	return c.edit(f.File).touches(f.Line, max(f.Line, f.EndLine)) ||
		slices.ContainsFunc(f.Related, func(p report.Place) bool { return c.edit(p.File).touches(p.Line, p.Line) })
}
