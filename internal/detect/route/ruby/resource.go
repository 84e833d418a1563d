package ruby

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// resource is the innermost resources or resource around a line.
type resource struct {
	forms    []string
	singular bool
}

// on returns the scope of a block of the enclosing resource: member, collection, new or nested.
func (l line) on(block string) scope {
	s := l.scope
	if s.level != inResource {
		return s
	}
	s.level = onResource
	ofOne := block == "member" || block == "nested"
	if ofOne && s.shallow && !s.resource.singular {
		s.place = s.shallowPlace
	}
	s.place = s.place.Under(s.resource.forms...)
	switch {
	case block == "new":
		s.place = s.place.Under("/new")
	case ofOne && !s.resource.singular:
		s.place = s.place.Under("/" + pattern.Parameter)
	}
	if block == "nested" {
		s.level = plain
	}
	return s
}

// resources adds the conventional routes of each name of a line, and runs its block for each.
func (l line) resources(singular bool) {
	l.scope = l.on("nested")
	l.level, l.shallow = inResource, l.isShallow()
	for argument := range l.call.Args() {
		if kind := argument.Kind(); kind == fact.Func || kind == fact.Map || kind == fact.Spread {
			continue
		}
		name := l.option("path")
		if name == nil {
			name = l.In(l.frame, argument)
		}
		l.resource = &resource{forms: l.forms(name), singular: singular}
		l.actions()
		if concerns := l.option("concerns"); concerns != nil {
			l.include(concerns, l.scope)
		}
		l.body(l.call.Callback(), l.scope)
	}
}

func (l line) actions() {
	only, except := l.option("only"), l.option("except")
	collection, member := l.on("collection").place, l.on("member").place
	for _, action := range mount.ResourceActions {
		isForm := action.Rails == "new" || action.Rails == "edit"
		switch {
		case action.Rails == "index" && l.resource.singular,
			only != nil && !slices.Contains(l.Strings(only), action.Rails),
			except != nil && slices.Contains(l.Strings(except), action.Rails),
			only == nil && isForm && l.apiOnly:
			continue
		}
		segment := action.Rails
		if renamed := l.option("path_names"); renamed != nil {
			if name, ok := l.Member(renamed, segment).Constant(); ok {
				segment = name
			}
		}
		route := action.Route(collection, member, segment, l.call.At())
		l.add(route.Place, route.At, route.Methods...)
	}
}

// include runs the concerns that a value names.
func (l line) include(names *resolve.Value, s scope) {
	for _, name := range l.Strings(names) {
		l.body(l.concerns[name], s)
	}
}
