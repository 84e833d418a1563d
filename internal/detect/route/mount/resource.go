package mount

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// ResourceAction is one of the conventional routes of a REST resource, as one framework has it.
type ResourceAction struct {
	// Name is that of the controller's method.
	Name, Method string
	// OnMember is set for a route of one item, as against the collection.
	OnMember bool
	// IsForm is set for an action that shows a form, whose path ends with a segment of its own.
	IsForm bool
}

// Route returns the action's route. formSegment ends the path of an action that shows a form.
func (a ResourceAction) Route(collection, member Place, formSegment string, at fact.Place) Route {
	place := collection
	if a.OnMember {
		place = member
	}
	if a.IsForm {
		place = place.Under("/" + formSegment)
	}
	return Route{Place: place, Methods: []string{a.Method}, At: at, Evidence: resource.Convention}
}
