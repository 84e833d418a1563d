package mount

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// ResourceAction is one of the conventional routes of a resource, by its name in each framework that has it.
type ResourceAction struct {
	Rails, Laravel, Django string
	Methods                []string
	// OnMember is set for a route of one item, as against the collection.
	OnMember bool
}

// ResourceActions lists the conventional routes.
var ResourceActions = []ResourceAction{
	{"index", "index", "list", []string{"GET"}, false},
	{"create", "store", "create", []string{"POST"}, false},
	{"new", "create", "", []string{"GET"}, false},
	{"show", "show", "retrieve", []string{"GET"}, true},
	{"edit", "edit", "", []string{"GET"}, true},
	{"update", "update", "update", []string{"PUT"}, true},
	{"update", "update", "partial_update", []string{"PATCH"}, true},
	{"destroy", "destroy", "destroy", []string{"DELETE"}, true},
}

// Route returns the action's route. form is the last segment of an action that shows a form.
func (a ResourceAction) Route(collection, member Place, form string, at fact.Place) Route {
	place := collection
	if a.OnMember {
		place = member
	}
	if a.Rails == "new" || a.Rails == "edit" {
		place = place.Under("/" + form)
	}
	return Route{Place: place, Methods: a.Methods, At: at}
}
