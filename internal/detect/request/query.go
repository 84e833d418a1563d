package request

import (
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Parameter is a name that a URL spells in its query.
type Parameter struct {
	Name string
	At   fact.Place
}

var parameterPattern = regexp.MustCompile(`[?&]([A-Za-z_][\w.-]*)(?:\[\])?=`)

// parametersOf returns the parameters that stand in the constant parts of a URL.
func parametersOf(url resolve.Spelling) (parameters []Parameter) {
	for _, piece := range url {
		if piece == nil || piece.Kind != resolve.Literal || piece.At.File == nil || !strings.Contains(piece.Text, "=") {
			continue
		}
		for _, found := range parameterPattern.FindAllStringSubmatchIndex(piece.Text, -1) {
			parameters = append(parameters, Parameter{piece.Text[found[2]:found[3]], piece.At.Plus(found[2])})
		}
	}
	return parameters
}
