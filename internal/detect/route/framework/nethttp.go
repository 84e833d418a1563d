package framework

import (
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/calls"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// goHandlers finds the router inside an http.Handler, which each of Go's routers takes.
var goHandlers = calls.Extension{Files: "go/*", Children: func(s *calls.Search, v *resolve.Value) bool {
	isBlock := s.Row.Blocks || s.Row.Does == catalog.Groups
	switch {
	case v.Kind == resolve.Func && !isBlock:
		lookAtDelegates(s, v)
	case v.Kind == resolve.Instance:
		if handler := s.Member(v, "ServeHTTP"); handler.Kind == resolve.Func {
			lookAtDelegates(s, handler)
		}
		// A struct may embed its handler: s.Handler = s.routes().
		for embedded := range v.Node.Kids(fact.Base) {
			for _, stored := range s.AssignedToMember(v.Node, catalog.LastPart(embedded.Name())) {
				s.Look(stored)
			}
		}
	}
	return false
}}

// lookAtDelegates looks at the handlers that a function hands its request on to.
func lookAtDelegates(s *calls.Search, function *resolve.Value) {
	for call := range function.Node.Below(fact.Call) {
		if call.CallName() == "ServeHTTP" {
			s.Look(s.In(function.Frame, call.Receiver()))
		}
	}
}
