package handler

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// returnsNoBody tells a handler that writes its response, and returns at most an error.
func returnsNoBody(declared fact.Node) bool {
	return declared.OK() && declared.File().Language == fact.Go &&
		lex.EndsWith(declared.Name(), "error", "Func", "Handler")
}

// goBinding follows the adapters that decode a request for a typed function, whose parameter is named for that.
func goBinding(_ *reader, param fact.Node) (b binding, applies bool) {
	b.whole = lex.Among(param.Name(), "body in input payload params dto data form query q")
	return b, param.File().Language == fact.Go
}

// sendsGoError tells a function that hands a sender a struct literal which is named as an error.
func sendsGoError(function fact.Node) bool {
	if function.File().Language != fact.Go || function.Name() == "" {
		return false
	}
	for made := range function.Below(fact.Call) {
		isError := made.Has(fact.New) && lex.ContainsAny(made.CallName(), "Err", "Problem")
		if isError && made.Role() == fact.Arg && senders[made.Parent().CallName()] {
			// A route's own handler sends its data as well.
			return lex.ContainsAny(function.Name(), "err", "Err", "Fail", "fail", "abort", "Abort", "NotFound")
		}
	}
	return false
}
