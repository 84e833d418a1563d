package project

import (
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

// ModuleID names a module in a way that lasts while other files come and go.
type ModuleID struct{ handle unique.Handle[string] }

func (id ModuleID) String() string { return id.handle.Value() }

// newModule returns a module that is known by some words, which no other has.
func newModule(words ...string) *Module {
	return &Module{ID: ModuleID{unique.Make(strings.Join(words, "\x00"))}}
}

// Update returns the index after a change from the files before to those now: x itself if each file keeps its path and
// its module, and else one with the same Projects. It returns nil if the projects have changed, or a file that has not
// changed is now in another module. The files that x read from the tree must be as they were.
func (x *Index) Update(tree fs.FS, paths []string, before, now []*fact.File) *Index {
	if slices.Equal(x.paths, paths) && slices.EqualFunc(before, now, sameModule) {
		return x
	}
	next := NewIndex(tree, paths, now)
	samePath := func(a, b *manifest.Manifest) bool { return a.Path == b.Path }
	if !slices.EqualFunc(next.manifests, x.manifests, samePath) || !maps.Equal(next.services, x.services) {
		return nil
	}
	next.projects = x.projects
	kept := make(map[*fact.File]bool, len(before))
	for _, file := range before {
		kept[file] = true
	}
	for _, file := range now {
		if kept[file] && next.ModuleOf(file).ID != x.ModuleOf(file).ID {
			return nil
		}
	}
	return next
}

// sameModule tells whether two versions of a file give the same Index. It compares all that one takes from facts.
func sameModule(before, now *fact.File) bool {
	if before == now {
		return true
	}
	return before.Path == now.Path && before.Language == now.Language && before.Package == now.Package &&
		(now.Language.Traits().Modules != fact.DottedFiles || importsOwnName(before) == importsOwnName(now))
}

// ChangedChildren yields each module and name for which Child answers otherwise than in an earlier index.
func (x *Index) ChangedChildren(earlier *Index) iter.Seq2[ModuleID, string] {
	return func(yield func(ModuleID, string) bool) {
		before, now := earlier.children(), x.children()
		for _, one := range []map[childKey]ModuleID{before, now} {
			for key := range one {
				if before[key] != now[key] && !yield(key.parent, key.name) {
					return
				}
			}
		}
	}
}

type childKey struct {
	parent ModuleID
	name   string
}

// children lists the inner modules of all modules.
func (x *Index) children() map[childKey]ModuleID {
	all, seen := map[childKey]ModuleID{}, map[*Module]bool{}
	for _, m := range x.modules {
		// Each module either has a file or lies above one that has.
		for ; m != nil && !seen[m]; m = m.parent {
			seen[m] = true
			for name, child := range m.children {
				all[childKey{m.ID, name}] = child.ID
			}
		}
	}
	return all
}
