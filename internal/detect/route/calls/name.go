package calls

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// names returns the names of the route that a step registers. One may be an argument, or come from a call before or
// after the registration, or from a convention.
func (s Step) names() []mount.Name {
	names := mount.NamesIn(s.Argument(s.Row.Name))
	for _, call := range Chained(s.Call) {
		if row := s.on.methods[call.CallName()]; row != nil && row.Does == catalog.NamesRoute {
			names = s.on.extended(names, mount.NamesIn(s.Operand(call, row.Name, s.Frame)))
		}
	}
	// The name may also be a field of the route: router.GET("/a", show).Name = "a".
	if field := s.Call.Parent(); field.Role() == fact.Target {
		if row := s.on.methods[field.Name()]; row != nil && row.Does == catalog.NamesRoute {
			names = mount.NamesIn(s.In(s.Frame, field.Parent()))
		}
	}
	isGroupName := len(names) == 0 && strings.HasSuffix(s.on.name.Text, ".")
	if s.on.name.Text != "" && !isGroupName {
		return s.on.extended([]mount.Name{s.on.name}, names)
	}
	if byDefault := s.on.extension.DefaultName; len(names) == 0 && byDefault != nil {
		return byDefault(s)
	}
	return names
}

// extended returns the names of a route that had some, and is given more.
func (f *framework) extended(before, more []mount.Name) []mount.Name {
	if len(more) == 0 {
		return before
	}
	if f.JoinsNames && len(before) > 0 {
		for i := range more {
			more[i].Text = before[0].Text + more[i].Text
		}
	}
	return more
}

// named returns the router that a step gives a name, for the route or the group that is registered on it next.
func (s Step) named() router {
	r := s.on
	if given := mount.NamesIn(s.Argument(s.Row.Name)); len(given) > 0 {
		r.name = r.extended([]mount.Name{r.name}, given)[0]
	}
	return r
}

// groupPlace returns the place of what a group holds, whose names start with the group's own.
func (r router) groupPlace() mount.Place {
	if r.JoinsNames && r.name.Text != "" {
		return r.Scoped(r.name.Text)
	}
	return r.Place
}

// NamePrefix returns what was chained before the step to start the names of its routes.
func (s Step) NamePrefix() string { return s.on.name.Text }

// scopes returns what a step puts before the names of the routes below it.
func (s Step) scopes() []string {
	var scopes []string
	for _, name := range mount.NamesIn(s.Argument(s.Row.Scope)) {
		scopes = append(scopes, name.Text+s.on.ScopeEnd)
	}
	if more := s.on.extension.Scopes; more != nil && s.Row.Does == catalog.MakesRouter {
		scopes = append(scopes, more(s)...)
	}
	return scopes
}

// namesOfUnreadMount returns the name of a mount whose child could not be followed, and the pattern of the names that
// the child may bring.
func (s Step) namesOfUnreadMount() []mount.Name {
	names := mount.NamesIn(s.Argument(s.Row.Name))
	if s.Row.Brings == "" {
		return names
	}
	scope := cmp.Or(s.scopes()...)
	if s.Row.Replaces && scope != "" {
		return append(names, mount.ImpliedName(scope+"{}", s.Call.At()))
	}
	return append(names, mount.ImpliedName(scope+s.Row.Brings, s.Call.At()))
}
