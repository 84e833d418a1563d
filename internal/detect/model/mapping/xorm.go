// Package mapping holds the rules by which a library names tables and columns, where its models and its migrations
// both need them.
package mapping

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// Column is the column that a field is stored in.
type Column struct {
	Field fact.Node
	Name  string
	At    fact.Place
	// Spelled is set when the code states the name.
	Spelled bool
}

// xormWords holds the words of a tag that name no column: its settings, and the types of SQL.
var xormWords = naming.Set(`- <- -> pk null not notnull autoincr default created updated deleted version utc local index
	unique cache nocache comment extends unsigned collate json jsonb xml bit tinyint smallint mediumint int integer
	bigint int2 int4 int8 enum set char varchar varchar2 nchar nvarchar tinytext text ntext clob mediumtext longtext
	uuid uniqueidentifier sysname date datetime datetime2 smalldatetime time timestamp timestampz year decimal numeric
	number money smallmoney real float double binary varbinary tinyblob blob mediumblob longblob bytea bool boolean
	serial bigserial array`)

// XormColumns returns the columns of a struct, with those of the structs that it extends.
func XormColumns(e *resolve.Evaluator, class fact.Node) (columns []Column) {
	classes := []fact.Node{class}
	for i := 0; i < len(classes); i++ {
		for n := range classes[i].Children() {
			words := xormTag(n)
			has := func(word string) bool {
				return slices.ContainsFunc(words, func(w Column) bool { return strings.EqualFold(w.Name, word) })
			}
			switch {
			case has("-"):
			case has("extends") || n.Role() == fact.Base:
				inner := e.Eval(cmp.Or(n.Kid(fact.Declared), n))
				if inner.Kind == resolve.Instance && !slices.Contains(classes, inner.Node) {
					classes = append(classes, inner.Node)
				}
			case n.Kind() == fact.Var && naming.IsCapitalised(n.Name()):
				columns = append(columns, xormColumn(n, words))
			}
		}
	}
	return columns
}

func xormColumn(field fact.Node, words []Column) Column {
	for i, word := range words {
		isDefault := i > 0 && strings.EqualFold(words[i-1].Name, "default")
		isSetting := xormWords[strings.ToLower(word.Name)] || strings.Contains(word.Name, "(")
		if name := strings.Trim(word.Name, "'"); !isDefault && !isSetting && naming.PathSize(name) == len(name) {
			return Column{field, name, word.At.Plus(strings.Index(word.Name, name)), true}
		}
	}
	// The common mapper keeps acronyms whole.
	return Column{Field: field, Name: GoSnake(field.Name()), At: field.At()}
}

// GoSnake is snake case for Go's names, in which a plural acronym is one word: "TagIDs" is "tag_ids".
func GoSnake(name string) string {
	return casing.Snake(strings.NewReplacer("IDs", "Ids", "URLs", "Urls").Replace(name))
}

// xormTag splits a tag at the blanks that are outside quotes and parentheses.
func xormTag(n fact.Node) (words []Column) {
	tag := n.Annotated("xorm").Arg(0)
	start, depth, quoted := 0, 0, false
	for i, c := range tag.Name() + " " {
		switch {
		case c == '\'':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ' ' && depth == 0:
			if i > start {
				words = append(words, Column{Name: tag.Name()[start:i], At: tag.At().Plus(start)})
			}
			start = i + 1
		}
	}
	return words
}
