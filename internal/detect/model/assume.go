package model

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Code without types seldom shows what a variable holds, but nearly always says so in its name. What rests on such an
// assumption gives a site only where the schema has the name, or has just lost it and nothing else goes by it. After
// an older drop, code that still ran would have failed by now, so the assumption is the likelier fault.

// untypedFamily returns the language whose models a file's names may stand for, or "".
func untypedFamily(file *fact.File) fact.Language {
	switch language := file.Language; {
	case language == fact.Ruby || language == fact.PHP || language == fact.Python:
		return language
	case language != fact.Template:
		return ""
	case strings.HasSuffix(file.Path, ".erb"):
		return fact.Ruby
	case strings.HasSuffix(file.Path, ".php") || strings.HasSuffix(file.Path, ".twig"):
		return fact.PHP
	case strings.Contains(file.Source, "{%"):
		return fact.Python
	case strings.Contains(file.Source, " th:"):
		return fact.Java
	}
	return ""
}

// namesake is what the variables of one name are taken to hold. It has no model where several have the name.
type namesake struct {
	model *model
	shape shape
}

type namesakeKey struct {
	family fact.Language
	word   string
}

// addNamesakes lists the models under their names and plurals, and under the mixins that only one of them has.
func (x *index) addNamesakes() {
	e := x.scan.NewEvaluator()
	for _, m := range x.models {
		if m.symbol.Kind() != fact.Class || m.symbol.File().Test || !m.isListed() {
			continue
		}
		// Where the plural is the singular, the one record wins.
		words := map[string]shape{withoutGaps(plural(snake(m.name))): records}
		words[withoutGaps(singular(snake(m.name)))] = record
		for word, held := range words {
			key := namesakeKey{m.orm.family, word}
			if _, taken := x.namesakes[key]; taken {
				x.namesakes[key] = namesake{}
			} else {
				x.namesakes[key] = namesake{m, held}
			}
		}
		if untypedFamily(m.symbol.File()) == "" {
			continue
		}
		ancestors, _ := e.Ancestors(m.symbol)
		for _, mixin := range ancestors {
			if host, taken := x.hosts[mixin]; !taken {
				x.hosts[mixin] = m
			} else if host != nil && host.table.String() != m.table.String() {
				x.hosts[mixin] = nil
			} else if host != nil && host.parent.model == m {
				x.hosts[mixin] = m
			}
		}
	}
}

// qualifiers are the words before a model's name that leave a variable a record of it.
var qualifiers = set("current new old other previous existing target source parent latest first last selected updated created")

// assume infers a record, or a list of them, from the name of a variable, attribute or Ruby method.
func (r *reader) assume(n fact.Node) *value {
	if r.untyped == "" {
		return nil
	}
	name := n.Name()
	switch kind := n.Kind(); {
	case kind == fact.Call && (r.untyped == fact.Ruby || n.CallName() == "user") && !n.Kid(fact.Arg).OK():
		name = n.CallName()
	case kind != fact.Name && kind != fact.Member || n.Role() == fact.Callee:
		return nil
	}
	if name = strings.TrimLeft(name, "$@_"); name == "" || isCapitalised(name) {
		return nil
	}
	if owner := first(n.Receiver(), n.Kid(fact.Object)); name == "current" && r.infer(owner).is(class) {
		r.assumptions++
		return r.infer(owner).as(record)
	}
	held, ok := r.namesakes[namesakeKey{r.untyped, withoutGaps(name)}]
	if !ok {
		if qualifier, rest, _ := strings.Cut(snake(name), "_"); qualifiers[qualifier] {
			held = r.namesakes[namesakeKey{r.untyped, withoutGaps(rest)}]
		}
	}
	if held.model == nil || held.model.view != r.viewOf(n.File()) || n.File().Language != fact.Template && !r.mayHoldRecord(n, name) {
		return nil
	}
	r.assumptions++
	return valueOf(held.model, held.shape)
}

// mayHoldRecord tells whether the evaluator knows nothing against an expression being a record.
func (r *reader) mayHoldRecord(n fact.Node, name string) bool {
	v := r.Eval(n)
	if v.Definition.Kid(fact.Declared).OK() || r.infer(n.Kid(fact.Object)).is(class) {
		return false
	}
	for option := range v.Options() {
		switch {
		case option.Mark == resolve.Request && name == "user" && n.Kind() != fact.Name:
			// The framework puts the record of whoever is signed in on the request.
		case option.Mark != resolve.Unmarked:
			return false
		case option.Kind == resolve.External:
			if !option.Ambient && name != "user" && name != "current_user" {
				return false
			}
		case option.Kind != resolve.Unknown && option.Kind != resolve.Null:
			return false
		}
	}
	return true
}

// maxCallers bounds the calls of a function that are asked what they pass.
const maxCallers = 8

// passed infers a parameter from the queries that its function's callers pass, if all are on one model.
func (r *reader) passed(param fact.Node) *value {
	function := param.Parent()
	callers, position := r.Callers(function), slices.Index(slices.Collect(function.Kids(fact.Parameter)), param)
	if len(callers) > maxCallers || param.Has(fact.Rest|fact.Keys|fact.Static) {
		return nil
	}
	var agreed *value
	for _, call := range callers {
		switch v := r.infer(first(call.Entry(param.Name()), call.Arg(position))); {
		case !v.is(query) || v.model() == nil:
			return nil
		case agreed == nil:
			agreed = v
		case agreed.model().table.String() != v.model().table.String():
			return nil
		}
	}
	if agreed == nil {
		return nil
	}
	r.assumptions++
	return &value{orm: agreed.orm, shape: query, sources: agreed.sources, opaque: true}
}

// hosted infers the self of a concern, trait or abstract class from the one model that has it.
func (r *reader) hosted(class fact.Node) *value {
	if r.hosts[class] == nil {
		return nil
	}
	r.assumptions++
	return valueOf(r.hosts[class], record)
}

// confirm keeps the sites from a position on as far as the schema bears out the assumption behind them.
func (r *reader) confirm(start int) {
	view := r.viewOf(r.file)
	kept := slices.DeleteFunc(r.found.Sites[start:], func(site resource.Site) bool {
		if site.Kind != resource.Column {
			return false
		}
		dot := strings.LastIndexByte(site.Name, '.')
		verdict := view.Column(site.Name[:dot], site.Name[dot+1:])
		if verdict.State == schema.Gone {
			r.Volatile() // The attributes come from all files.
			return !view.IsRecent(verdict) || r.attributes()[withoutGaps(site.Name[dot+1:])]
		}
		return verdict.State == schema.Unknown
	})
	for i := range kept {
		kept[i].Evidence = resource.Convention
	}
	r.found.Sites = r.found.Sites[:start+len(kept)]
}

// findAttributes gathers the members of the classes that are no models, which a variable might hold instead.
func (x *index) findAttributes() map[string]bool {
	names := map[string]bool{}
	for _, file := range x.scan.Files {
		if untypedFamily(file) == "" || file.Test || schema.IsMigrationPath(file.Path) {
			continue
		}
		for class := range file.Root().Below(fact.Class) {
			if x.bySymbol[class] != nil {
				continue
			}
			for n := range class.Kids(fact.Body) {
				if n.Kind() == fact.Var || n.Kind() == fact.Func {
					names[withoutGaps(strings.Trim(n.Name(), "$?="))] = true
				} else if strings.HasPrefix(n.CallName(), "attr") || n.CallName() == "delegate" {
					for arg := range n.Args() {
						names[withoutGaps(arg.Name())] = true
					}
				}
			}
		}
	}
	return names
}
