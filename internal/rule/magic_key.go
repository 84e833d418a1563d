package rule

import (
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var magicKey = rule{
	Rule: report.Rule{
		ID: "magic-key", Risk: report.Medium,
		Summary: "String keys on data from outside",
		Explanation: "The code reads parsed JSON, a request, a response or a message by keys that it spells itself, " +
			"or spells a key that a typed field binds elsewhere. When the other side renames a key, nothing here " +
			"fails until it runs. There is one finding a file. Keys of a map that the code itself built are exempt.",
		Example:     `json.loads(body)["tracking_code"]`,
		Fix:         "Parse the data into a typed model once, at the boundary, and use its fields.",
		Descriptive: true,
	},
	check: magicKeys,
}

// keysShown bounds the keys that a message lists.
const keysShown = 3

func magicKeys(in *Input) []Finding {
	var findings []Finding
	for _, sites := range grouped(in.Sites, func(s resource.Site) (*fact.File, bool) {
		return s.At.File, s.Kind == resource.Key && s.Access == report.Read && s.IsGhost() && s.IsLive()
	}) {
		f := covering(sites, "")
		var keys []string
		for _, resource := range f.Resources[:min(len(f.Resources), keysShown)] {
			keys = append(keys, fmt.Sprintf("%q", strings.TrimPrefix(resource, "key:")))
		}
		f.Message = "reads outside data by the string key " + keys[0]
		if len(keys) > 1 {
			f.Message = "reads outside data by the string keys " + strings.Join(keys, ", ")
		}
		if more := len(f.Resources) - keysShown; more > 0 {
			f.Message += fmt.Sprintf(" and %d more", more)
		}
		findings = append(findings, f)
	}
	return findings
}
