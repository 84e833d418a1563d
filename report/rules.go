package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// RenderRules describes options.Rules as text, markdown or json. Text lists several rules in a line each,
// and explains them when there is one, or when All is set.
func RenderRules(w io.Writer, options Options) error {
	switch options.Format {
	case "json":
		return encodeJSON(w, struct {
			Version int    `json:"version"`
			Rules   []Rule `json:"rules"`
		}{Version, orEmpty(options.Rules)})
	case "markdown":
		_, err := io.WriteString(w, rulesMarkdown(options.Rules))
		return err
	}
	p := pen{options.Color}
	sections := rowsOf(options.Rules, p.explain)
	if len(options.Rules) > 1 && !options.All {
		rows := rowsOf(options.Rules, func(r Rule) []cell {
			return []cell{{bold, r.ID}, {riskStyles[r.Risk], string(r.Risk)}, {"", strings.TrimSuffix(r.Summary, ".")}}
		})
		sections = []section{fixed(p.table(rows)...), fixed("shadowscan rules RULE explains one.")}
	}
	return buffered(w, func(w *bufio.Writer) error { return writePage(w, sections, Options{All: true}) })
}

func (p pen) explain(r Rule) section {
	lines := []string{p.write(bold, r.ID) + " (" + p.write(riskStyles[r.Risk], string(r.Risk)) + "): " + r.Summary, "",
		wrap(r.Explanation), ""}
	if r.Example != "" {
		lines = append(lines, "    "+strings.ReplaceAll(strings.TrimSpace(r.Example), "\n", "\n    "), "")
	}
	return fixed(append(lines, wrap("Fix: "+r.Fix), "", wrap(fmt.Sprintf(
		`To accept one finding, put "shadowscan:ignore %[1]s" in a comment on its line or the line above. `+
			`To silence the rule, put "%[1]s: off" under "rules:" in .shadowscan.yaml.`, r.ID)))...)
}

// wrap fills each paragraph of text into lines that are easy to read.
func wrap(text string) string {
	const room = 100
	return strings.Join(rowsOf(strings.Split(text, "\n\n"), func(paragraph string) string {
		var lines []string
		for _, word := range strings.Fields(paragraph) {
			if last := len(lines) - 1; last >= 0 && width(lines[last])+1+width(word) <= room {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
		return strings.Join(lines, "\n")
	}), "\n\n")
}

func rulesMarkdown(rules []Rule) string {
	var page strings.Builder
	page.WriteString("| Rule | Highest risk | Reports |\n| --- | --- | --- |\n")
	for _, r := range rules {
		fmt.Fprintf(&page, "| [`%[1]s`](#%[1]s) | %s | %s |\n", r.ID, r.Risk, prose(strings.TrimSuffix(r.Summary, ".")))
	}
	for _, r := range rules {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", r.ID, r.markdown())
	}
	return page.String()
}

func (r Rule) markdown() string {
	text := wrap(prose(r.Explanation))
	if r.Example != "" {
		text += "\n\n```\n" + strings.TrimSpace(r.Example) + "\n```"
	}
	return text + "\n\n" + wrap("**Fix:** "+prose(r.Fix))
}

// prose keeps a rule's words such as <token> from being read as HTML, outside its code spans.
func prose(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("<", "&lt;", "*", `\*`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}
