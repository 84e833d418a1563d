package model

import (
	"slices"
	"testing"

	"github.com/shadowscan/shadowscan/internal/catalog"
)

// A misspelt word in a row would otherwise turn the row off without a sign.
func TestRowsUseKnownWords(t *testing.T) {
	operands := []catalog.Operand{
		"", catalog.Skip, catalog.Target, catalog.From, catalog.Join, catalog.Alias, catalog.Relation, catalog.Field, catalog.Filter,
		catalog.Set, catalog.Listed, catalog.Attribute, catalog.SetAttribute, catalog.Condition, catalog.Ordering, catalog.Selection,
		catalog.Assignments, catalog.Pivot, catalog.Options,
	}
	receivers := []catalog.Subject{catalog.Query, catalog.Record, catalog.Anything, catalog.Doubtful, catalog.Body, catalog.Inner, catalog.Option, catalog.Keys}
	results := []catalog.Subject{"", catalog.Record, catalog.Records, catalog.Nothing, catalog.Repository, catalog.Rows, catalog.Scalars, catalog.Pair}
	parameters := []catalog.Subject{"", catalog.Query, catalog.Record, catalog.Records, catalog.Related, catalog.Subquery}
	for _, o := range orms() {
		for _, file := range o.rows {
			rows, err := catalog.ModelRows(file)
			if err != nil || len(rows) == 0 {
				t.Errorf("%s: %d rows, %v", file, len(rows), err)
			}
			for _, row := range rows {
				if len(row.Methods) == 0 || !allIn(append(row.Takes, row.Keys), operands) || !allIn(row.On, receivers) ||
					!slices.Contains(results, row.Gives) || !slices.Contains(parameters, row.Passes) {
					t.Errorf("%s: faulty row %+v", file, row)
				}
			}
		}
	}
}

func allIn[T comparable](words, known []T) bool {
	return !slices.ContainsFunc(words, func(word T) bool { return !slices.Contains(known, word) })
}

func TestNamingConventions(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{snake("UserID"), "user_id"},
		{snake("HTTPLog"), "http_log"},
		{snake("GroupIDs"), "group_ids"},
		{snakeEach("APIKey"), "a_p_i_key"},
		{springSnake("dueDate"), "due_Date"},
		{springSnake("homeURL"), "homeURL"},
		{camel("food_parcel"), "FoodParcel"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestPlainName(t *testing.T) {
	for text, want := range map[string]string{
		"-printed_on": "printed_on", "u.name DESC": "u.name", "name as n": "name", "options->size": "options",
		"lower(name)": "", "a = ?": "", "a, b": "", "42": "", "TRUE": "",
	} {
		if got, _, _ := plainName(text); got != want {
			t.Errorf("plainName(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDerivedQuery(t *testing.T) {
	known, paths := derivedQuery("findTop3ByOwnerNameOrAgeLessThanOrderByBornDesc")
	if want := []string{"owner_name", "age_less_than_order", "born"}; known != "count" || !slices.Equal(paths, want) {
		t.Errorf("got %q %q, want the paths %q", known, paths, want)
	}
	if known, _ := derivedQuery("sortByName"); known != "" {
		t.Errorf("sortByName is taken for %q", known)
	}
}
