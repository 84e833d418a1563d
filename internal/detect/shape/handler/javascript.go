package handler

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

var (
	validators = []string{"zod.*", "joi.*", "@hapi.joi.*", "yup.*", "valibot.*", "@sinclair.typebox.*"}
	// objectSchemas are given the schema of each key.
	objectSchemas = []string{"object", "Object", "strictObject", "looseObject", "extend", "keys", "shape"}
)

// readSchema declares the keys of a schema of Zod, Joi, Yup, Valibot or TypeBox. Any other value it leaves alone.
func (r *reader) readSchema(scope keys.Scope, v *resolve.Value) {
	if v.Kind != resolve.External || v.Node.Kind() != fact.Call || !v.Is(validators...) {
		return
	}
	for link := range v.Chain() {
		call := link.Node
		if call.Kind() != fact.Call || !r.isNew(visit{scope: scope, node: call, frame: link.Frame}) {
			continue
		}
		for arg := range call.Args() {
			given := r.In(link.Frame, arg)
			if !slices.Contains(objectSchemas, call.CallName()) {
				for _, inner := range r.Elements(given) {
					r.readSchema(scope, inner)
				}
				continue
			}
			r.readSchemaKeys(scope, given)
		}
	}
}

func (r *reader) readSchemaKeys(scope keys.Scope, fields *resolve.Value) {
	for item := range fields.Node.Kids(fact.Item) {
		if item.Kind() == fact.Spread && r.In(fields.Frame, item).Kind != resolve.Map {
			r.unread(scope)
		}
	}
	for _, entry := range r.Entries(fields) {
		name, _ := entry.Key.Constant()
		// A schema for the whole request has one for each of its parts.
		if scope.Parent == "" && (name == "body" || name == "query") {
			r.readSchema(scope, entry.Value)
		}
		r.declare(scope, Key{Name: name, At: entry.Key.Place()})
		r.readSchema(scope.Under(name), entry.Value)
	}
}
