package ruby

import (
	"cmp"
	"path"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
)

// railsResource is the innermost resources or resource around a line.
type railsResource struct {
	forms    []string
	singular bool
	// memberName and collectionName end the names of its routes: "photo" and "photos".
	memberName, collectionName string
	at                         fact.Place
}

var railsActions = []mount.ResourceAction{
	{Name: "index", Method: "GET"},
	{Name: "create", Method: "POST"},
	{Name: "new", Method: "GET", IsForm: true},
	{Name: "show", Method: "GET", OnMember: true},
	{Name: "edit", Method: "GET", OnMember: true, IsForm: true},
	{Name: "update", Method: "PUT", OnMember: true},
	{Name: "update", Method: "PATCH", OnMember: true},
	{Name: "destroy", Method: "DELETE", OnMember: true},
}

// resources adds the conventional routes of each name of a line, and runs its block for each.
func (l line) resources(singular bool) {
	l.scope = l.on(nested)
	l.level, l.shallow, l.module = inResource, l.isShallow(), path.Join(l.module, textOf(l.option("module")))
	l.shallowPlace = l.shallowPlace.Under(l.forms(l.option("shallow_path"))...)
	l.shallowPrefix = joinName(l.shallowPrefix, textOf(l.option("shallow_prefix")))
	for argument := range l.call.Args() {
		if kind := argument.Kind(); kind == fact.Func || kind == fact.Map || kind == fact.Spread {
			continue
		}
		for _, name := range l.Elements(l.In(l.frame, argument)) {
			l.resource, l.controller = l.newResource(name, singular), textOf(name)
			if singular {
				l.controller = inflect.Plural(l.controller)
			}
			l.controller = cmp.Or(textOf(l.option("controller")), l.controller)
			l.body(l.call.Callback(), l.scope)
			if concerns := l.option("concerns"); concerns != nil {
				l.include(concerns)
			}
			l.actions()
		}
	}
}

func (l line) newResource(name *resolve.Value, singular bool) *railsResource {
	spelled := cmp.Or(l.option("as"), name)
	r := &railsResource{forms: l.forms(cmp.Or(l.option("path"), name)), singular: singular, at: spelled.Place()}
	r.memberName, r.collectionName = textOf(spelled), textOf(spelled)
	if !singular {
		if r.memberName = inflect.Singular(r.collectionName); r.memberName == r.collectionName {
			r.collectionName += "_index"
		}
	}
	return r
}

func (l line) actions() {
	collection, member := l.on(onCollection), l.on(onMember)
	for _, action := range railsActions {
		if !l.keeps(action) {
			continue
		}
		segment := action.Name
		if renamed := l.option("path_names"); renamed != nil {
			if name, ok := l.Member(renamed, segment).Constant(); ok {
				segment = name
			}
		}
		name := collection.nameFor("")
		switch {
		case action.Name == "new":
			name = l.on(onNew).nameFor("")
		case action.IsForm:
			name = member.nameFor(action.Name)
		case action.OnMember:
			name = member.nameFor("")
		}
		route := action.Route(collection.place, member.place, segment, l.call.At())
		route.Func, route.Names = l.action(l.controller, action.Name), l.impliedName(name, l.resource.at)
		l.add(route)
	}
}

// keeps tells whether the line's resource has one of the conventional actions.
func (l line) keeps(action mount.ResourceAction) bool {
	only, except := l.option("only"), l.option("except")
	switch {
	case action.Name == "index" && l.resource.singular:
		return false
	case except != nil && slices.Contains(l.Strings(except), action.Name):
		return false
	case only != nil:
		return slices.Contains(l.Strings(only), action.Name)
	}
	return !action.IsForm || !l.apiOnly
}
