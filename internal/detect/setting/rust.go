package setting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

var rustFamily = family{language: fact.Rust, code: []func(*reader){(*reader).clap}}

// clap binds the fields with #[arg(env = "NAME")], a bare #[arg(env)], or #[envconfig(from = "NAME")].
func (r *reader) clap() {
	for field := range r.file.Root().Below(fact.Var) {
		for attribute := range field.Kids(fact.Annotation) {
			if !slices.Contains([]string{"arg", "clap", "structopt", "envconfig"}, attribute.CallName()) {
				continue
			}
			named := cmp.Or(attribute.Entry("env"), attribute.Entry("from"))
			name, _ := r.Eval(named).Constant()
			for word := range attribute.Args() {
				if word.Name() == "env" {
					name = strings.ToUpper(field.Name())
				} else if word.CallName() == "env" {
					name, _ = r.Eval(word.Arg(0)).Constant()
				}
			}
			declared := field.Kid(fact.Declared).Name()
			isOptional := attribute.MentionsPart("default") || declared == "Option" || declared == "bool"
			r.bind(resource.Env, name, field, isOptional)
		}
	}
}

func isOptionalToSerde(field fact.Node) bool {
	return field.Kid(fact.Declared).Name() == "Option" || field.Annotated("serde").MentionsPart("default")
}
