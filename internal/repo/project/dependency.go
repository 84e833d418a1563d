package project

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

// shortestFragment keeps a word such as "api" or "ui" from matching half of the dependencies.
const shortestFragment = 4

var withoutGaps = strings.NewReplacer("-", "", "_", "", ".", "")

// HasDependencyLike tells whether a dependency of p, or of a project above it, may go by a name in code. Packages
// rarely keep their own: djangorestframework brings rest_framework, and django-allauth brings allauth.
func (p *Project) HasDependencyLike(name string) bool {
	name = withoutGaps.Replace(manifest.Fold(name))
	for ; p != nil && len(name) >= shortestFragment; p = p.parent {
		if slices.ContainsFunc(p.gapless, func(dependency string) bool { return strings.HasSuffix(dependency, name) }) {
			return true
		}
	}
	return false
}
