package setting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var goFamily = family{language: fact.Go, code: []func(*reader){(*reader).taggedStructs}}

// taggedStructs binds the fields with an env tag, starting from the structs that no prefix or other struct leads to.
func (r *reader) taggedStructs() {
	if !lex.ContainsAny(r.file.Source, `env:"`, `envPrefix:"`, `env-prefix:"`, `envconfig:"`, `arg:"`) {
		return
	}
	for class := range r.file.Root().Below(fact.Class) {
		fields := fieldsOf(class)
		isBound := func(field fact.Node) bool { return r.result.fields[field] }
		if r.isNested(class) || slices.ContainsFunc(fields, isBound) {
			continue
		}
		r.envTags(class, "", 0)
	}
}

func (r *reader) isNested(class fact.Node) bool {
	return class.Role() == fact.Declared || slices.ContainsFunc(r.ReferencesTo(class), func(n fact.Node) bool {
		return n.Role() == fact.Declared && envPrefix(n.Parent()) != ""
	})
}

func envPrefix(field fact.Node) string {
	prefix, _ := tag(field, "envPrefix", "env-prefix", "envprefix")
	_, options := tag(field, "env")
	if _, after, ok := strings.Cut(options, "prefix="); ok {
		prefix, _, _ = strings.Cut(after, ",")
	}
	return prefix
}

func (r *reader) envTags(class fact.Node, prefix string, depth int) {
	for _, field := range r.embedded(class) {
		name, options := tag(field, "env", "envconfig")
		name = cmp.Or(name, variableOfArgument(field))
		if inner := r.inner(field, depth); inner.OK() && name == "" {
			r.envTags(inner, prefix+envPrefix(field), depth+1)
		} else if name != "" && name != "-" {
			// A command-line flag needs no variable.
			hasDefault := field.Annotated("envDefault", "env-default", "default", "long", "help", "arg").OK() ||
				strings.Contains(options, "default=")
			r.bind(resource.Env, prefix+strings.TrimSpace(name), field, hasDefault || r.mayStayZero(field))
		}
	}
}

// variableOfArgument returns the variable in a tag of go-arg, or "": arg:"--count,env:WORKERS", or a bare "env" for the
// field's name in capitals.
func variableOfArgument(field fact.Node) string {
	for option := range strings.SplitSeq(text(field.Annotated("arg").Arg(0)), ",") {
		if key, name, _ := strings.Cut(strings.TrimSpace(option), ":"); key == "env" {
			return cmp.Or(name, strings.ToUpper(field.Name()))
		}
	}
	return ""
}

// mayStayZero tells a tagged field that the program can do without: a flag, or one that is not marked as required
// in a file where others are.
func (r *reader) mayStayZero(field fact.Node) bool {
	file := field.File()
	if _, known := r.marksRequired[file]; !known {
		r.marksRequired[file] = slices.ContainsFunc(slices.Collect(file.Root().Below(fact.Var)), isRequired)
	}
	return !isRequired(field) && (field.Kid(fact.Declared).Name() == "bool" || r.marksRequired[file])
}

func isRequired(field fact.Node) bool {
	for annotation := range field.Kids(fact.Annotation) {
		value := text(annotation.Arg(0))
		if strings.HasSuffix(annotation.CallName(), "required") && value == "true" {
			return true
		}
		if lex.ContainsAny(value, ",required", ",notEmpty") {
			return true
		}
	}
	return false
}

// envconfig follows kelseyhightower/envconfig, where every exported field is a variable.
func (r *reader) envconfig(class fact.Node, prefix string, depth int) {
	for _, field := range r.embedded(class) {
		name, _ := tag(field, "envconfig")
		if split, _ := tag(field, "split_words"); name == "" && split == "true" {
			name = casing.Snake(field.Name())
		}
		alternative, _ := tag(field, "envconfig")
		name = strings.ToUpper(join(prefix, "_", cmp.Or(name, field.Name())))
		if ignored, _ := tag(field, "ignored"); ignored == "true" {
			continue
		}
		if inner := r.inner(field, depth); inner.OK() {
			r.envconfig(inner, name, depth+1)
		} else {
			// The library tries a tag's name without the prefix too.
			alternative = strings.ToUpper(alternative)
			if r.result.provided[alternative] && !r.result.provided[name] {
				name = alternative
			}
			r.bind(resource.Env, name, field, field.Annotated("default").OK() || r.mayStayZero(field))
		}
	}
}
