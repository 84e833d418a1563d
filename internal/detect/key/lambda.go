package key

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// isLambdaEvent recognises the first parameter of handler(event, context), which AWS Lambda passes a message.
func isLambdaEvent(param fact.Node) bool {
	function := param.Parent()
	takesContext := function.Nth(fact.Parameter, 1).Name() == "context"
	return param.Name() == "event" && takesContext && strings.Contains(function.Name(), "handler")
}
