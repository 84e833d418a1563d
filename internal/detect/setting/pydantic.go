package setting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var settingsBases = []string{"pydantic_settings.*.BaseSettings", "pydantic.*.BaseSettings"}

// pydantic binds the fields of each BaseSettings class.
func (r *reader) pydantic() {
	for class := range r.file.Root().Below(fact.Class) {
		if !class.Kid(fact.Base).OK() || !r.Extends(class, settingsBases...) {
			continue
		}
		lineage, _ := r.Ancestors(class)
		prefix, _ := r.modelOption(lineage, "env_prefix").Constant()
		delimiter, _ := r.modelOption(lineage, "env_nested_delimiter").Constant()
		spell := r.result.inAnyCase
		if strings.EqualFold(r.modelOption(lineage, "case_sensitive").Text, "true") {
			spell = strings.Clone
		}
		model{r, delimiter, spell}.fields(class, prefix, 0)
	}
}

// inAnyCase returns a variable as it is declared, for a library that ignores case, and else in capitals.
func (r *Result) inAnyCase(name string) string {
	capitals := strings.ToUpper(name)
	return cmp.Or(r.recased[capitals], capitals)
}

// modelOption returns an option from model_config, an inner class Config or the class's keywords, nearest class first.
func (r *reader) modelOption(lineage []fact.Node, name string) *resolve.Value {
	for _, class := range lineage {
		if value := class.Entry(name); value.OK() {
			return r.Eval(value)
		}
		for member := range class.Kids(fact.Body) {
			if value := member.Kid(fact.Value).Entry(name); member.Name() == "model_config" && value.OK() {
				return r.Eval(value)
			}
			for option := range member.Kids(fact.Body) {
				if member.Name() == "Config" && option.Name() == name {
					return r.Eval(option.Kid(fact.Value))
				}
			}
		}
	}
	return r.Eval(fact.Node{})
}

type model struct {
	*reader
	delimiter string
	spell     func(string) string
}

func (m model) fields(class fact.Node, prefix string, depth int) {
	lineage, _ := m.Ancestors(class)
	var seen []string
	for _, holder := range lineage {
		for field := range holder.Kids(fact.Body) {
			declared := field.Kid(fact.Declared)
			if field.Kind() != fact.Var || !declared.OK() || lex.StartsWith(field.Name(), "_", "model_config") ||
				strings.HasSuffix(declared.Name(), "ClassVar") || slices.Contains(seen, field.Name()) {
				continue
			}
			seen = append(seen, field.Name())
			m.field(field, prefix, depth)
		}
	}
}

func (m model) field(field fact.Node, prefix string, depth int) {
	value := field.Kid(fact.Value)
	hasDefault := value.OK()
	names := []string{prefix + field.Name()}
	// Annotated[str, Field(...)] counts like an assigned Field.
	for options := range field.Below(fact.Call) {
		if options.CallName() != "Field" || options != value && value.Contains(options) {
			continue
		}
		first := options.Arg(0)
		namesDefault := options.Entry("default").OK() || options.Entry("default_factory").OK()
		hasDefault = hasDefault && options != value || namesDefault || first.OK() && first.Name() != "..."
		for _, keyword := range []string{"alias", "env", "validation_alias"} {
			if aliases := m.aliases(options.Entry(keyword)); len(aliases) > 0 {
				names = aliases
				// An alias does without the class's prefix, but not without the field that it is nested in.
				for i := 0; i < len(names) && depth > 0; i++ {
					names[i] = prefix + names[i]
				}
			}
		}
	}
	if inner := m.Eval(field.Kid(fact.Declared)); inner.Kind == resolve.Instance && !m.Extends(inner.Node, "enum.*") {
		if m.delimiter != "" && m.mayEnter(field, depth) {
			m.fields(inner.Node, names[0]+m.delimiter, depth+1)
		}
		if m.delimiter != "" || hasDefault {
			return
		}
	}
	for _, name := range names {
		m.bind(resource.Env, m.spell(name), field, hasDefault || len(names) > 1)
	}
}

// aliases returns the names in a string, a list or an AliasChoices.
func (r *reader) aliases(n fact.Node) []string {
	var names []string
	for arg := range n.Args() {
		names = append(names, r.Strings(r.Eval(arg))...)
	}
	return append(names, r.Strings(r.Eval(n))...)
}
