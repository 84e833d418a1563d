package symbol

import (
	"cmp"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// springProperties reads the members that a Spring bean, or a result map of MyBatis, names in its own class.
func (r *reader) springProperties(file *fact.File) {
	if file.Language != fact.XML || !lex.Among(file.Root().Kid(fact.Body).CallName(), "beans mapper") {
		return
	}
	add := func(holder, member fact.Node) {
		class := cmp.Or(holder.Entry("class"), holder.Entry("type"), holder.Entry("ofType"), holder.Entry("javaType"))
		if class.OK() && isDotted(member.Name(), "") {
			r.add(joined(class.Name(), member.Name()), member.At(), property, Required)
		}
	}
	for element := range file.Root().Below(fact.Call) {
		switch holder := element.Parent(); element.CallName() {
		case "bean":
			if factory := element.Entry("factory-method"); factory.OK() {
				// The bean is then of another class.
				add(element, factory)
				continue
			}
			add(element, element.Entry("init-method"))
			add(element, element.Entry("destroy-method"))
		case "property":
			if !holder.Entry("factory-method").OK() {
				add(holder, element.Entry("name"))
			}
		case "id", "result", "association", "collection":
			add(holder, element.Entry("property"))
		}
	}
}
