package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var deployOrder = rule{
	Rule: report.Rule{
		ID: DeployOrder, Risk: report.Medium,
		Summary: "A migration breaks the code that is still running while it is deployed.",
		Explanation: "Only diff raises it. The change drops or renames a table or column that the base's code uses, " +
			"or makes a column required that the base's inserts lack. From the migration until the last old instance " +
			"stops, that code fails. Exempt are a column that the base's model ignores (ignored_columns, @ignore), a " +
			"migration that changes only the framework's state, and one in a folder that runs after the deploy, such " +
			"as db/post_migrate. Turn the rule off if your application stops while it migrates.",
		Example: "ALTER TABLE wagons DROP COLUMN tare;\n\n-cursor.execute(\"SELECT id, tare FROM wagons\")\n" +
			"+cursor.execute(\"SELECT id FROM wagons\")",
		Fix: "Deploy the code that no longer uses the name first, and the migration in a later change.",
	},
	check: func(*Input) []Finding { return nil },
}

// DroppedInUse returns a finding for each name that a migration has now removed, and that the code of base uses.
func DroppedInUse(base *Input, now resource.Namespaces) (findings []Finding) {
	isSchema := func(site resource.Site) (string, bool) {
		isData := site.Kind == resource.Table || site.Kind == resource.Column
		return site.Resource(), isData && site.NeedsDeclaration() && base.isDeployed(site.At)
	}
	for _, uses := range grouped(base.Sites, isSchema) {
		uses = slices.DeleteFunc(uses, func(use resource.Site) bool {
			return now.Lookup(use).State != resource.Gone || base.Namespaces.Lookup(use).State != resource.Live
		})
		if uses = base.withoutIgnored(uses); len(uses) == 0 {
			continue
		}
		verdict := now.Lookup(uses[0])
		if !verdict.Removal.Migration || verdict.Cause.File == nil || runsAfterDeploy(verdict.Cause) {
			continue
		}
		f, what := duringDeploy(verdict.Cause, uses[0].Resource()), "dropped"
		if verdict.Removal.RenamedTo != "" {
			what = "renamed"
			f.Fix = "Add the new name first, move the code to it, and drop the old one in a later change."
		}
		f.Message = fmt.Sprintf("%s %s is %s while the running code still uses it, at %s",
			uses[0].Kind, uses[0].Name, what, placeAndMore(uses[0].At, len(uses)))
		findings = append(findings, f)
	}
	return findings
}

func duringDeploy(at fact.Place, id string) Finding {
	return Finding{Rule: deployOrder.ID, Risk: deployOrder.Risk, At: at, Resources: []string{id}, Fix: deployOrder.Fix}
}

func placeAndMore(first fact.Place, all int) string {
	place := fmt.Sprintf("%s:%d", first.File.Path, first.Line())
	if all > 1 {
		place += fmt.Sprintf(" and %d more", all-1)
	}
	return place
}

// isDeployed tells whether a place is in code that an instance runs. A view or trigger changes with the migration.
func (in *Input) isDeployed(at fact.Place) bool {
	return !resource.IsTest(at) && !in.Migrations[at.File] && !lex.IsMigrationPath(at.File.Path)
}

func runsAfterDeploy(migration fact.Place) bool {
	folded := lex.Without(strings.ToLower(migration.File.Path), "_-")
	return lex.ContainsAny(folded, "postmigrat", "postdeploy", "afterdeploy")
}

// withoutIgnored drops the uses of one column that go through a model which is told to leave it alone.
func (in *Input) withoutIgnored(uses []resource.Site) []resource.Site {
	if len(uses) == 0 || uses[0].Kind != resource.Column {
		return uses
	}
	id := uses[0].Resource()
	isIgnored := slices.ContainsFunc(in.Sites, func(site resource.Site) bool {
		if site.Access != report.Bind || site.Kind != resource.Table && site.Kind != resource.Column {
			return false
		}
		return site.Resource() == resource.TableOf(id) && listsAsIgnored(site.Symbol, resource.Bare(id)) ||
			site.Resource() == id && site.Symbol.Annotated("ignore", "Transient", "NotMapped").OK()
	})
	return slices.DeleteFunc(uses, func(use resource.Site) bool { return isIgnored && use.Modelled })
}

// listsAsIgnored finds a column in a model's self.ignored_columns += %w[tare], or in a helper such as ignore_column.
func listsAsIgnored(model fact.Node, column string) bool {
	for statement := range model.Kids(fact.Body) {
		if statement.Kind() != fact.Func && statement.Mentions(column) &&
			slices.ContainsFunc([]string{"ignored_columns", "ignore_column", "ignore_columns"}, func(name string) bool {
				return statement.Mentions(name)
			}) {
			return true
		}
	}
	return false
}
