package ruby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// level is the kind of block that a line of routes stands in. Outside any resource it is "".
type level string

const (
	// inResource is the block of resources or resource itself. The others are the blocks inside that.
	inResource   level = "resources"
	onMember     level = "member"
	onCollection level = "collection"
	onNew        level = "new"
	nested       level = "nested"
)

// scope is what the blocks around a line of routes say.
type scope struct {
	// place and namePrefix go before paths and names. Their shallow forms are without the enclosing resources.
	place, shallowPlace       mount.Place
	namePrefix, shallowPrefix string
	shallow                   bool
	// module is the folder of the controllers, and controller the one that serves a line which names none.
	module, controller string
	level              level
	resource           *railsResource
	// defaults is the enclosing with_options.
	defaults fact.Node
	frame    *resolve.Frame
	depth    int
}

// joinName joins the parts of a name that are not empty.
func joinName(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.NewReplacer("/", "_", "-", "_").Replace(strings.Join(parts, "_"))
}

// namespace returns the scope inside a namespace.
func (l line) namespace() scope {
	s, first := l.on(nested), l.In(l.frame, l.call.Arg(0))
	prefix, name := cmp.Or(l.option("path"), first), textOf(cmp.Or(l.option("as"), first))
	s.place, s.namePrefix = s.place.Under(l.forms(prefix)...), joinName(s.namePrefix, name)
	s.shallowPlace = s.shallowPlace.Under(l.forms(cmp.Or(l.option("shallow_path"), prefix))...)
	s.shallowPrefix = joinName(s.shallowPrefix, cmp.Or(textOf(l.option("shallow_prefix")), name))
	s.module, s.shallow = path.Join(s.module, textOf(cmp.Or(l.option("module"), first))), l.isShallow()
	return s
}

// scoped returns the scope inside the block of a call of scope.
func (l line) scoped() scope {
	s, prefix, name := l.scope, l.option("path"), l.option("as")
	if first := l.call.Arg(0); prefix == nil && first.OK() && first.Kind() != fact.Func && first.Kind() != fact.Map {
		prefix = l.In(l.frame, first)
	}
	s.place, s.namePrefix = s.place.Under(l.forms(prefix)...), joinName(s.namePrefix, textOf(name))
	if s.resource != nil {
		prefix, name = nil, nil
	}
	s.shallowPlace = s.shallowPlace.Under(l.forms(cmp.Or(l.option("shallow_path"), prefix))...)
	s.shallowPrefix = joinName(s.shallowPrefix, textOf(cmp.Or(l.option("shallow_prefix"), name)))
	s.module, s.shallow = path.Join(s.module, textOf(l.option("module"))), l.isShallow()
	s.controller = cmp.Or(textOf(l.option("controller")), s.controller)
	return s
}

func (l line) isShallow() bool {
	if given := l.option("shallow"); given != nil {
		return given.Text == "true"
	}
	return l.shallow
}

// on returns the scope of one block of the enclosing resource. Outside a resource's own block it changes nothing.
func (l line) on(block level) scope {
	s := l.scope
	if s.level != inResource {
		return s
	}
	s.level = block
	hasID := (block == onMember || block == nested) && !s.resource.singular
	if hasID && s.shallow {
		s.place, s.namePrefix = s.shallowPlace, s.shallowPrefix
	}
	s.place = s.place.Under(s.resource.forms...)
	switch {
	case block == onNew:
		s.place = s.place.Under("/new")
	case hasID:
		s.place = s.place.Under("/" + pattern.Parameter)
	}
	if block == nested {
		s.namePrefix = joinName(s.namePrefix, s.resource.memberName)
	}
	return s
}

// isOnResource tells whether a scope is that of a member, collection or new block.
func (s scope) isOnResource() bool {
	return s.level == onMember || s.level == onCollection || s.level == onNew
}

// nameFor returns the whole name of a route, given the part that the line itself contributes.
func (s scope) nameFor(own string) string {
	switch s.level {
	case onCollection:
		return joinName(own, s.namePrefix, s.resource.collectionName)
	case onNew:
		return joinName(own, "new", s.namePrefix, s.resource.memberName)
	case onMember:
		return joinName(own, s.namePrefix, s.resource.memberName)
	}
	return joinName(s.namePrefix, own)
}
