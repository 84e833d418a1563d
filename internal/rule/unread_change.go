package rule

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

// UnreadChange is the id of the rule that only diff raises.
const UnreadChange = "unread-change"

var unreadChange = rule{
	Rule: report.Rule{
		ID: UnreadChange, Risk: report.High,
		Summary: "A change may remove a name, in a place that could not be read.",
		Explanation: "Only diff raises it. The change touches a migration or a declaration that was skipped, has " +
			"syntax errors or is missing from git's objects, or it adds a migration step that drops or renames a " +
			"computed name. Nothing can then be said of what the change breaks. A step that can only add, and a " +
			"file whose declarations were all read, are exempt.",
		Example: "for name in old_columns():\n    op.drop_column(\"users\", name)",
		Fix: "Spell the names out, or mend or split the file. If you have checked the change yourself, add a " +
			"shadowscan:ignore comment, or turn the rule off for the path in .shadowscan.yaml.",
	},
}

// Unread returns the finding for a place that hides a part of a change.
func Unread(at fact.Place, message string) Finding {
	return Finding{Rule: UnreadChange, Risk: unreadChange.Risk, At: at, Message: message, Fix: unreadChange.Fix}
}
