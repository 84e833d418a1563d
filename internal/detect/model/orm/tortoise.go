package orm

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

func tortoise() *model.Library {
	return &model.Library{
		Language:  python,
		Rows:      []string{"python/tortoise.yaml"},
		Mentions:  []string{"Field("},
		Find:      findTortoise,
		Separator: "__",
		Lazy:      true,
	}
}

func findTortoise(f *model.Finder) {
	for class := range f.File.Root().Below(fact.Class) {
		meta := code.Own(class, "Meta")
		if !f.Extends(class, "tortoise.*.Model") || code.IsTrue(code.Own(meta, "abstract").Kid(fact.Value)) {
			continue
		}
		conventional := model.Guessed(class.At(), class.Name(), casing.Snake(class.Name()))
		table := f.GivenTable(code.Own(meta, "table").Kid(fact.Value), conventional)
		table.Guessed = true // generate_schemas makes what the migrations lack.
		m := f.Define(class, table.InSchema(f.Text(code.Own(meta, "schema").Kid(fact.Value))))
		ancestors, _ := f.Ancestors(class)
		for _, n := range code.MembersOf(ancestors) {
			if call := n.Kid(fact.Value); isFieldCall(n) {
				target := f.Refer(cmp.Or(call.Arg(0), call.Entry("model_name"), call.Entry("to")))
				addPythonField(f, m, n, target, call.Entry("source_field"))
			}
		}
		m.AddImplied("id", "id")
	}
}
