package explain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// JSON writes the explanation for a program.
func (x *Explanation) JSON() (string, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(x)
	return string(plain.JSON(out.Bytes())), err
}

// Text writes the explanation for a person: the outcome and its reasons, then the detail.
func (x *Explanation) Text() (string, error) {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = plain.Line(cell)
		}
		_, _ = fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	title := func(text string, rows int) {
		if rows > 0 {
			row()
			row(text)
		}
	}
	heading := fmt.Sprintf("%s:%d", x.File, x.Line)
	if x.Symbol != "" {
		heading += ", in " + x.Symbol
	}
	if x.Language != "" {
		heading += " (" + x.Language + ")"
	}
	row(heading)
	if x.Quote != "" {
		row("  " + x.Quote)
	}
	title("Sites", len(x.Sites))
	for _, site := range x.Sites {
		access := string(site.Access)
		if site.Ghost {
			access += ", ghost"
		}
		row("", site.Resource, access, "evidence: "+site.Evidence)
	}
	title("Findings", len(x.Findings))
	for _, f := range x.Findings {
		row("", string(f.Risk), f.Rule, fmt.Sprintf("%s:%d", f.File, f.Line), f.Message)
	}
	title("Why", len(x.Reasons))
	for _, reason := range x.Reasons {
		row("  " + reason)
	}
	title("Facts, and their values", len(x.Facts))
	for _, f := range x.Facts {
		row("", f.Kind, f.Name, cmp.Or(f.Value, "defined here"))
		for _, matched := range f.Rows {
			row("", "", "", "matches "+matched)
		}
	}
	err := table.Flush()
	return out.String(), err
}
