package rule

import (
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// UnusedIgnore is the id of the rule about ignore comments, which is checked after all others.
const UnusedIgnore = "unused-ignore"

var unusedIgnore = rule{
	Rule: report.Rule{
		ID: UnusedIgnore, Risk: report.Medium,
		Summary: "An ignore comment names no rule, or silences nothing.",
		Explanation: "A misspelt rule silences nothing, though its author thinks so. A comment that has outlived its " +
			"finding hides the next one on that line. Comments for the rules that only diff raises are exempt.",
		Example: "# shadowscan:ignore raw-slq\nrows = db.execute(\"SELECT country FROM users\")",
		Fix:     "Remove the comment, or move it to the finding's line or the line above.",
	},
}

// CheckIgnore judges an ignore comment by the words after its mark, and the rules whose findings it silenced.
func CheckIgnore(at fact.Place, words, silenced []string) (findings []Finding) {
	add := func(message, fix string) {
		findings = append(findings, Finding{
			Rule: UnusedIgnore, Risk: unusedIgnore.Risk, At: at, Message: message, Fix: fix,
		})
	}
	ids, namesRule := IDs(), false
	for _, word := range words {
		if i := slices.Index(ids, word); i >= 0 {
			if namesRule = true; all[i].check != nil && !slices.Contains(silenced, word) {
				add(fmt.Sprintf("this ignore comment silences no %s finding", word), unusedIgnore.Fix)
			}
			continue
		}
		// The reason for the comment may follow its rules, so other words are no mistake.
		if nearest := near.Name(word, ids); nearest != "" && near.Distance(word, nearest) <= mostSlips {
			namesRule = true
			add(fmt.Sprintf("there is no rule %q; the nearest is %q", word, nearest), "Write "+nearest+".")
		}
	}
	const name = "Name a rule after shadowscan:ignore; `shadowscan rules` lists them."
	switch {
	case namesRule:
	case len(words) > 0:
		add(fmt.Sprintf("there is no rule %q, so this ignore comment silences nothing", words[0]), name)
	default:
		add("this ignore comment names no rule, and so silences nothing", name)
	}
	return findings
}

// mostSlips is how many letters of a word may differ from the rule that it is taken for.
const mostSlips = 2
