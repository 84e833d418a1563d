package name

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// insists tells whether a read, or any wrapper between it and the reading, fails on a missing setting. Most reads
// without a fallback do not: they give nothing, and the feature is off.
func (u use) insists(reading detect.Reading) bool {
	if u.options().Strict || failsWithout(u.Node) {
		return true
	}
	for frame := reading.Frame; frame != nil; frame = frame.Caller {
		if failsWithout(frame.Call) {
			return true
		}
	}
	return false
}

// assertions are the functions and methods that fail on a missing value.
const assertions = "unwrap expect orElseThrow requireNonNull requireNotNull checkNotNull ThrowIfNull ThrowIfNullOrEmpty"

// failsWithout tells whether the code around an expression ends in an error when that has no value.
func failsWithout(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); {
		case n.Role() == fact.Test:
			return rejectsAbsence(n)
		case n.Role() == fact.Body:
			return false
		case testAround(parent).OK():
		case parent.Kind() == fact.Choice:
			return parent.Has(fact.Fallback) && raises(parent.Nth(fact.Item, 1))
		case lex.Among(parent.CallName(), assertions), parent.Has(fact.New) && parent.CallName() == "URL":
			return true
		case parent.Kind() == fact.Var || parent.Kind() == fact.Assign:
			return rejectsAbsence(laterTest(parent))
		case !slices.Contains([]fact.Kind{fact.Cast, fact.Member, fact.Call}, parent.Kind()):
			return false
		}
	}
	return false
}

// rejectsAbsence is givesUp without its doubtful cases: a test that wants one of two values, and a logged error.
func rejectsAbsence(test fact.Node) bool {
	if !givesUp(test) || test.Mentions("&&", "and") {
		return false
	}
	return slices.ContainsFunc(slices.Collect(test.Parent().Kids(fact.Body)), raises)
}

// raises tells whether a statement throws, ends the program or returns a new error.
func raises(statement fact.Node) bool {
	if statement.Kind() == fact.Return {
		return statement.Traits().SecondResults && stops(statement)
	}
	callee := strings.ToLower(statement.CallName())
	if callee == "exit" {
		// A job that is switched off ends well.
		return statement.Arg(0).OK() && statement.Arg(0).Name() != "0"
	}
	ends := lex.Among(callee, "panic abort die") || strings.HasPrefix(callee, "fatal")
	return ends || resolve.Fails(statement) && !statement.IsOperator("continue")
}
