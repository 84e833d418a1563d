package model

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// AliasIn returns the key of an alias that one file gives.
func AliasIn(file *fact.File, name string) string { return file.Path + " " + name }

// Aliases returns the names that queries give to values that they compute, each also under AliasIn.
func (x *Index) Aliases() map[string]bool { return x.aliasNames }

func (x *Index) findAliases() {
	x.aliasNames = map[string]bool{}
	families := slices.Sorted(maps.Keys(x.active))
	read := func(_ *resolve.Evaluator, file *fact.File) []string {
		isMigration := lex.IsMigrationPath(file.Path)
		if !slices.Contains(families, file.Language.Family()) || isMigration {
			return nil
		}
		return aliasesIn(file)
	}
	for i, names := range resolve.EachFile(x.scan.Program, pass.New("aliases", families), read) {
		for _, name := range names {
			x.aliasNames[name], x.aliasNames[AliasIn(x.scan.Files[i], name)] = true, true
		}
	}
}

// aliasesIn returns the names after "as" in a file's strings, and those that methods such as annotate() define.
func aliasesIn(file *fact.File) (names []string) {
	hasFrames := sync.OnceValue(func() bool { return HasFrames(file) })
	for n := range file.Root().Below(fact.Literal) {
		method := n.Enclosing(fact.Call).CallName()
		if isAliasIn(n, method) || isNewInFrame(n, method) && hasFrames() {
			names = append(names, sql.ColumnName(n.Name()))
		}
		if !strings.Contains(n.Name(), "as ") && !strings.Contains(n.Name(), "AS ") {
			continue
		}
		words := strings.FieldsFunc(strings.ToLower(n.Name()), func(c rune) bool {
			return c < 0x80 && !lex.IsWordByte(byte(c))
		})
		for i := 1; i < len(words); i++ {
			if words[i-1] == "as" {
				names = append(names, words[i])
			}
		}
	}
	return names
}

// isAliasIn tells the name that a method of a query gives to what it computes.
func isAliasIn(n fact.Node, method string) bool {
	switch method {
	case "annotate", "alias", "extra", "aggregate", "as", "label", "selectSub":
		return true
	case "select", "addSelect", "first", "count", "countDistinct", "sum", "min", "max", "avg":
		// select({total: "price"}), but not select(users: {id: 1}), whose key is a table.
		return n.Role() == fact.Key && n.Parent().Parent().Role() == fact.Arg && !n.Traits().AttributesAreCalls &&
			n.Parent().Kid(fact.Value).Kind() != fact.Map
	}
	return false
}

// isNewInFrame tells the name that a data frame gives a column which it had not: assign(a=…), rename({"b": "a"}).
func isNewInFrame(n fact.Node, method string) bool {
	switch holder := n.Parent(); method {
	case "withColumn", "toDF", "to_frame":
		return n.Role() == fact.Arg && (holder.Arg(1) == n || !holder.Arg(1).Mentions(n.Name()))
	case "assign", "with_columns", "agg":
		return n.Role() == fact.Key && holder.Role() == fact.Arg && !holder.Kid(fact.Value).Mentions(n.Name())
	case "rename", "reset_index":
		return n.Role() == fact.Value
	case "withColumnRenamed":
		return holder.Arg(1) == n
	}
	store := n.Parent().Parent()
	return store.Kind() == fact.Assign && store.Kid(fact.Target).Name() == "columns"
}

// HasFrames tells whether a file may work with data frames.
func HasFrames(file *fact.File) bool {
	return file.Root().MentionsPart("read_sql", "read_database", "spark", "dbt", "pandas", "polars")
}
