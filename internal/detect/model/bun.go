package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

func bun() *orm {
	return &orm{
		language: golang, rows: []string{"go/bun-orm.yaml"}, mentions: []string{"bun.", `bun:"`}, find: findBun, link: linkByColumn, columns: true, joinsFields: true,
		starts: func(r *reader, call fact.Node) bool {
			return among(call.CallName(), "NewSelect NewInsert NewUpdate NewDelete") || r.Eval(call.Kid(fact.Callee)).Is("github.com.uptrace.bun.*")
		},
	}
}

func findBun(f *finder) {
	for class := range f.file.Root().Kids(fact.Body) {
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
			table = tagName(base, "bun", guessed(class.At(), plural(snake(class.Name()))))
		}
		m := f.define(class, table)
		alias, _ := setting(base, "bun", "alias")
		m.alias = cmp.Or(alias.String(), snake(class.Name()))
		f.bunFields(m, class, "", 0)
	}
}

// tagName returns the name that starts a struct tag, or else the conventional one.
func tagName(n fact.Node, tag string, conventional name) name {
	text := n.Annotated(tag).Arg(0)
	if first, _, _ := strings.Cut(text.Name(), ","); first != "" && !strings.Contains(first, ":") {
		return spelled(first, text.At())
	}
	return conventional
}

func (f *finder) bunFields(m *model, class fact.Node, prefix string, depth int) {
	ancestors, _ := f.Ancestors(class)
	for _, n := range membersOf(ancestors) {
		inner, many := element(n.Kid(fact.Declared))
		column := tagName(n, "bun", spelled(snake(n.Name()), n.At()))
		more, isEmbedded := setting(n, "bun", "embed")
		join, isJoined := setting(n, "bun", "m2m")
		switch {
		case !isExported(n) || column.String() == "-" || hasSetting(n, "bun", "scanonly"):
		case isEmbedded:
			if v := f.Eval(inner); v.Kind == resolve.Instance && depth < 4 && len(m.fields) < maxFields {
				f.bunFields(m, v.Node, prefix+more.String(), depth+1)
			}
		case isJoined || hasSetting(n, "bun", "rel"):
			m.addRelation(n.Name(), n, f.refer(inner), many)
			m.addJoin(n, join)
		default:
			column.candidates[0] = prefix + column.candidates[0]
			m.addColumn(n, column)
		}
	}
}
