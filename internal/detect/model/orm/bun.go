package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func bun() *model.Library {
	return &model.Library{
		Language:    golang,
		Rows:        []string{"go/bun-orm.yaml"},
		Mentions:    []string{"bun.", `bun:"`},
		Find:        findBun,
		Link:        linkByColumn,
		Columns:     true,
		JoinsFields: true,
		Starts: func(r *model.Reader, call fact.Node) bool {
			startsQuery := lex.Among(call.CallName(), "NewSelect NewInsert NewUpdate NewDelete")
			return startsQuery || r.Eval(call.Kid(fact.Callee)).Is("github.com.uptrace.bun.*")
		},
	}
}

func findBun(f *model.Finder) {
	for class := range f.File.Root().Kids(fact.Body) {
		var base, key fact.Node
		for n := range class.Children() {
			if n.Role() == fact.Base && strings.HasSuffix(n.Name(), "bun.BaseModel") {
				base = n
			} else if hasSetting(n, "bun", "pk") && len(f.Subclasses(class)) == 0 {
				key = n
			}
		}
		if class.Kind() != fact.Class || !base.OK() && !key.OK() {
			continue
		}
		table, ok := setting(base, "bun", "table")
		if !ok {
			table = tagName(base, "bun", model.Guessed(class.At(), inflect.Plural(casing.Snake(class.Name()))))
		}
		m := f.Define(class, table)
		alias, _ := setting(base, "bun", "alias")
		m.Alias = cmp.Or(alias.String(), casing.Snake(class.Name()))
		bunFields(f, m, class, "", 0)
	}
}

// tagName returns the name that starts a struct tag, or else the conventional one.
func tagName(n fact.Node, tag string, conventional model.Name) model.Name {
	text := n.Annotated(tag).Arg(0)
	if first, _, _ := strings.Cut(text.Name(), ","); first != "" && !strings.Contains(first, ":") {
		return model.Spelled(first, text.At())
	}
	return conventional
}

func bunFields(f *model.Finder, m *model.Model, class fact.Node, prefix string, depth int) {
	ancestors, _ := f.Ancestors(class)
	for _, n := range code.MembersOf(ancestors) {
		inner, many := code.Element(n.Kid(fact.Declared))
		column := tagName(n, "bun", model.Spelled(casing.Snake(n.Name()), n.At()))
		more, isEmbedded := setting(n, "bun", "embed")
		join, isJoined := setting(n, "bun", "m2m")
		switch {
		case !isExported(n) || column.String() == "-" || hasSetting(n, "bun", "scanonly"):
		case isEmbedded:
			if v := f.Eval(inner); v.Kind == resolve.Instance && f.MayEmbed(m, depth, n) {
				bunFields(f, m, v.Node, prefix+more.String(), depth+1)
			}
		case isJoined || hasSetting(n, "bun", "rel"):
			m.AddRelation(n.Name(), n, f.Refer(inner), many)
			m.AddJoin(n, join)
		default:
			column.Candidates[0] = prefix + column.Candidates[0]
			m.AddColumn(n, column)
		}
	}
}
