package coverage

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resource"
)

func TestEveryListedPackageCanMatch(t *testing.T) {
	known := map[manifest.Ecosystem]bool{
		manifest.Go: true, manifest.NPM: true, manifest.PyPI: true, manifest.Maven: true, manifest.NuGet: true,
		manifest.RubyGems: true, manifest.Composer: true, manifest.Cargo: true, manifest.Other: true,
	}
	for ecosystem, libraries := range byEcosystem() {
		for _, l := range libraries {
			isCounted := l.kind == resource.Route || l.kind == resource.Table
			if !known[ecosystem] || l.pattern == "" || l.pattern != manifest.Fold(l.pattern) || l.isRead && !isCounted {
				t.Errorf("%s: %q %q of kind %q can never match", l.name, ecosystem, l.pattern, l.kind)
			}
		}
	}
}
