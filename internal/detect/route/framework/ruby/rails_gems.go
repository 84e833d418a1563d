package ruby

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
)

// deviseSegments are what Devise and its extensions serve below a model's name.
var deviseSegments = strings.Fields("sign_in sign_out sign_up password confirmation unlock auth cancel edit invitation")

// deviseNames end the names of those routes. Devise has each of them with the model's name, and without.
var deviseNames = strings.Fields("session password confirmation unlock registration invitation omniauth_authorize")

// plainBlocks are the calls of Rails and Devise that only run their block, or add no route.
var plainBlocks = strings.Fields(`shallow with_options controller constraints defaults resolve default_url_options
	authenticate authenticated unauthenticated devise_scope as require require_relative puts raise extend include`)

// gem notes the routes that a gem's own call draws.
func (l line) gem(name string) {
	isOwn := l.In(l.frame, l.call.Kid(fact.Callee)).Kind != resolve.External || l.call.Receiver().OK()
	switch {
	case name == "use_doorkeeper":
		l.found.Open(l.place.Under("/oauth"), l.call.At(), "{}oauth_{}")
	case name == "devise_for":
		l.devise()
	case !isOwn && !slices.Contains(plainBlocks, name), l.call.Arg(0).Kind() == fact.Self:
		// A gem may also be handed the mapper: ActiveAdmin.routes(self).
		l.found.Add(l.nameOnly("{}"))
	}
}

func (l line) devise() {
	model := l.In(l.frame, l.call.Arg(0))
	route := mount.Route{Place: l.place.Under(l.forms(cmp.Or(l.option("path"), model))...), At: l.call.At()}
	route.Traits = table.Implied
	for _, name := range deviseNames {
		route.Names = append(route.Names, mount.ImpliedName("{}"+name, route.At))
	}
	callback := "{}" + inflect.Singular(textOf(model)) + "_{}_omniauth_callback"
	route.Names = append(route.Names, mount.ImpliedName(callback, route.At))
	l.found.Add(route)
	segments := slices.Clone(deviseSegments)
	if renamed := l.option("path_names"); renamed != nil {
		for _, entry := range l.Entries(renamed) {
			segments = append(segments, entry.Value.Text)
		}
	}
	for _, segment := range segments {
		l.found.Open(route.Under("/"+segment), route.At)
	}
}
