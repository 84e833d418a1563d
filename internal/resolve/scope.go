package resolve

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// entry says that a node defines or changes a name in a scope.
type entry struct {
	scope int32
	// hash is that of the scope and the name.
	hash uint32
	node int32
}

// scopes is one file's table of names. A scope is a Root, Class or Func.
type scopes struct {
	file *fact.File
	// entries is sorted by hash, scope and node. A flat slice takes a tenth of the memory of a map.
	entries []entry
	// starts holds the index of the first entry in each bucket, and one more for the end.
	starts []int32
	// wildcards holds the imports that bring in every name.
	wildcards []fact.Node
}

var seed = maphash.MakeSeed()

func hashOf(scope fact.Node, name string) uint32 {
	const golden = 0x9E3779B9
	return uint32(maphash.String(seed, name)) + uint32(scope.ID())*golden
}

// fieldMark is put before a name that is stored through Self, to keep fields apart from the scope's own names.
const fieldMark = "."

func newScopes(file *fact.File, libraries *catalog.Index) *scopes {
	s := &scopes{file: file}
	var changes []fact.Node
	for id := range file.Len() {
		switch n := file.Node(id); n.Kind() {
		case fact.Import:
			if n.Name() == "*" {
				s.wildcards = append(s.wildcards, n)
			} else {
				s.add(scopeOf(n), n.Name(), n)
			}
		case fact.Var, fact.Param, fact.Class, fact.Func:
			if isMethodOutsideClass(n) || n.Kind() == fact.Func && n.Role() != fact.Body {
				continue
			}
			s.add(scopeOf(n), n.Name(), n)
		case fact.Assign, fact.Call:
			if changed(n, libraries).OK() {
				changes = append(changes, n)
			}
		}
	}
	s.sort()
	// A change is filed under the scope that defines its name, where every use of the name finds it.
	definitions := *s
	for _, n := range changes {
		target := changed(n, libraries)
		scope, isLocal := definitions.definer(n, target.Name())
		s.addChange(target, n, scope, isLocal)
	}
	s.sort()
	s.entries = slices.Clone(s.entries)
	return s
}

// definer returns the function or Root around a node that defines a name, or else the nearest.
func (s *scopes) definer(at fact.Node, name string) (scope fact.Node, found bool) {
	for scope := scopeOf(at); scope.OK(); scope = scopeOf(scope) {
		if scope.Kind() != fact.Class && s.first(scope, name).OK() {
			return scope, true
		}
	}
	return scopeOf(at), false
}

// sort orders the entries, and divides them into buckets of about one each.
func (s *scopes) sort() {
	slices.SortFunc(s.entries, func(a, b entry) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return int(cmp.Or(a.scope-b.scope, a.node-b.node))
	})
	s.starts = make([]int32, len(s.entries)+2)
	for _, e := range s.entries {
		s.starts[s.bucketOf(e.hash)+1]++
	}
	for i := 1; i < len(s.starts); i++ {
		s.starts[i] += s.starts[i-1]
	}
}

func (s *scopes) bucketOf(hash uint32) int { return int(uint64(hash) * uint64(len(s.starts)-1) >> 32) }

func isMethodOutsideClass(n fact.Node) bool { return n.Kind() == fact.Func && n.Kid(fact.Owner).OK() }

func (s *scopes) add(scope fact.Node, name string, n fact.Node) {
	if name != "" {
		s.entries = append(s.entries, entry{int32(scope.ID()), hashOf(scope, name), int32(n.ID())})
	}
}

func (s *scopes) addChange(target, change, scope fact.Node, isLocal bool) {
	switch {
	case target.Kind() == fact.Name:
		s.add(scope, target.Name(), change)
		// Where this is implicit, the name may be a field.
		if class := change.Enclosing(fact.Class); class.OK() && change.Traits().ImplicitSelf && !isLocal {
			s.add(class, fieldMark+target.Name(), change)
		}
	case target.Kind() == fact.Member && target.Kid(fact.Object).Kind() == fact.Self:
		holder := change.Enclosing(fact.Class)
		if !holder.OK() {
			holder = s.file.Root()
		}
		s.add(holder, fieldMark+target.Name(), change)
	}
}

// stores tells whether a statement sets an entry of a variable: m[k] = v, m.k = v.
func stores(n fact.Node) bool {
	if n.Kind() != fact.Assign {
		return false
	}
	target := n.Kid(fact.Target)
	isEntry := target.Kind() == fact.Index || target.Kind() == fact.Member
	return isEntry && target.Kid(fact.Object).Kind() == fact.Name
}

// changed returns the name or field that an assignment or a mutating call changes.
func changed(n fact.Node, libraries *catalog.Index) fact.Node {
	if stores(n) {
		return n.Kid(fact.Target).Kid(fact.Object)
	}
	if n.Kind() == fact.Assign {
		return n.Kid(fact.Target)
	}
	switch name, traits := n.CallName(), n.Traits(); {
	case traits.Means(name, fact.Adds):
		receiver := n.Receiver()
		for receiver.Calls(fact.Adds) {
			receiver = receiver.Receiver()
		}
		return receiver
	case traits.Means(name, fact.PrintsInto|fact.WritesInto) && writesInto(n):
		return n.Arg(0)
	case libraries.Fills(name):
		var last fact.Node
		for arg := range n.Args() {
			last = arg
		}
		return last
	}
	return fact.Node{}
}

// find returns the nodes that define or change a name in one scope, in order.
func (s *scopes) find(scope fact.Node, name string, libraries *catalog.Index) []fact.Node {
	var found []fact.Node
	for _, candidate := range s.search(scope, name) {
		n := s.file.Node(int(candidate.node))
		named := n
		if isChange(n) {
			named = changed(n, libraries)
		}
		if named.Name() == strings.TrimPrefix(name, fieldMark) || named.Name() == name {
			found = append(found, n)
		}
	}
	return found
}

// first returns the first definition of a name in one scope.
func (s *scopes) first(scope fact.Node, name string) fact.Node {
	for _, candidate := range s.search(scope, name) {
		if n := s.file.Node(int(candidate.node)); !isChange(n) && n.Name() == name {
			return n
		}
	}
	return fact.Node{}
}

// search returns the entries of a scope that have a name's hash.
func (s *scopes) search(scope fact.Node, name string) []entry {
	hash := hashOf(scope, name)
	bucket := s.bucketOf(hash)
	found := s.entries[s.starts[bucket]:s.starts[bucket+1]]
	isOther := func(e entry) bool { return e.hash != hash || int(e.scope) != scope.ID() }
	for len(found) > 0 && isOther(found[0]) {
		found = found[1:]
	}
	for len(found) > 0 && isOther(found[len(found)-1]) {
		found = found[:len(found)-1]
	}
	return found
}

func isChange(n fact.Node) bool { return n.Kind() == fact.Assign || n.Kind() == fact.Call }

func scopeOf(n fact.Node) fact.Node {
	for n = n.Parent(); ; n = n.Parent() {
		switch n.Kind() {
		case fact.Root, fact.Class, fact.Func, fact.None:
			return n
		}
	}
}

// IsGlobal tells whether a definition stands at module or class level.
func IsGlobal(definition fact.Node) bool {
	scope := scopeOf(definition)
	isTemporary := strings.HasPrefix(definition.Name(), "#") || definition.Kid(fact.Value).Kind() == fact.Element
	return scope.Kind() != fact.Func && !isTemporary
}
