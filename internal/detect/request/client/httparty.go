package client

import (
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// addBaseURIs reads the base_uri of each class that includes HTTParty.
func (b Bases) addBaseURIs(e *resolve.Evaluator, file *fact.File) {
	if file.Language != fact.Ruby {
		return
	}
	for call := range file.Root().Below(fact.Call) {
		if call.CallName() == "base_uri" && call.Parent().Kind() == fact.Class {
			b[projectKey(e, call, call.Parent().Name())] = assigned{url: call.Arg(0)}
		}
	}
}

var mixedInRequest = &catalog.Row{Names: &catalog.Names{Kind: "request", Method: "callee"}}

// MixedIn returns a file's calls of the methods that a class gains by including HTTParty.
func MixedIn(e *resolve.Evaluator, file *fact.File) []resolve.Match {
	if file.Language != fact.Ruby || !file.Root().Mentions("HTTParty") {
		return nil
	}
	var matches []resolve.Match
	for call := range file.Root().Below(fact.Call) {
		callee, class := call.Kid(fact.Callee), call.Enclosing(fact.Class)
		isVerb := callee.Kind() == fact.Name && mount.Verb(callee.Name()) != ""
		if isVerb && class.OK() && e.Extends(class, "HTTParty") && e.Eval(callee).Kind != resolve.Func {
			matches = append(matches, resolve.Match{Node: call, Row: mixedInRequest})
		}
	}
	return matches
}
