package git

import (
	"fmt"
	"maps"
	"slices"
)

// Lack is the error for a file or submodule whose objects git has not fetched. Its text starts with "git lacks" and
// holds the object's id, so that it differs between two trees exactly where a change touches what is lacking.
type Lack string

func (l Lack) Error() string { return string(l) }

func lackOfFile(id string) Lack {
	return Lack(fmt.Sprintf("git lacks this file (%.10s) in a partial clone; check it out, "+
		"or clone without --filter", id))
}

func lackOfSubmodule(id string) Lack {
	return Lack(fmt.Sprintf("git lacks this submodule (%.10s); run `git submodule update --init`, "+
		"or give actions/checkout `submodules: true`", id))
}

// Align prepares a base for a comparison with head, where it lacks something that head has. A submodule that is
// checked out at the same commit is read from the work tree, and reading such a file fails the comparison.
// It returns the submodules that have changed and cannot be compared.
func (t *Tree) Align(head *Tree) map[string]Lack {
	t.head = head
	changed := map[string]Lack{}
	for _, name := range slices.Sorted(maps.Keys(t.entries)) {
		e, other := t.entries[name], head.entries[name]
		switch now := head.submodules[name]; {
		case e.lack == "" || other != nil && other.lack != "":
		case !e.IsDir():
			e.isNeeded = true
		case now == t.submodules[name]:
			t.onDisk, e.lack = append(t.onDisk, name), ""
		case now != "":
			changed[name] = Lack(fmt.Sprintf("git lacks the commit of this submodule that the base has (%.10s); "+
				"run `git fetch --unshallow` in it, or give actions/checkout `fetch-depth: 0`", t.submodules[name]))
		}
	}
	return changed
}

// IsWhole tells whether git has every file of the tree.
func (t *Tree) IsWhole() bool {
	for _, e := range t.entries {
		if e.isNeeded || e.lack != "" {
			return false
		}
	}
	return true
}
