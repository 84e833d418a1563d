package message

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// scope is what a translator adds to each key.
type scope struct {
	namespaces []string
	prefix     string
}

// scopeInScript completes a key by the hook that made its translator, as i18next and next-intl do.
func (r *reader) scopeInScript(call fact.Node, u *lookup.Use) {
	if r.file.Language.Family() != fact.JavaScript {
		return
	}
	translator := call.Kid(fact.Callee)
	if call.Has(fact.Markup) {
		translator = call.Entry("t")
	}
	v := r.Eval(translator)
	s, key := r.scopeOf(v), u.Names[0]
	if given := option(call, "ns"); given.OK() {
		s.namespaces = r.texts(r.Eval(given))
	}
	if s.prefix != "" {
		key = s.prefix + "." + key
	}
	u.Names = nil
	if !strings.Contains(key, ":") {
		for _, namespace := range s.namespaces {
			u.Names = append(u.Names, namespace+":"+key)
		}
	}
	if len(u.Names) == 0 {
		u.Names = []string{key}
	} else {
		// These are the usual namespaces to fall back to.
		u.Names = append(u.Names, "common:"+key, "translation:"+key)
	}
	switch {
	case option(call, "context").OK():
		u.Elsewhere = u.Names[0] + "_" + resource.Hole
	case v.Param.OK() && translator.Kind() == fact.Name:
		// A translator that is passed in may have any prefix.
		u.Elsewhere = resource.Hole + "." + key
	}
}

func (r *reader) scopeOf(translator *resolve.Value) (s scope) {
	for link := range translator.Chain() {
		hook := link.Node
		value := func(n fact.Node) []string {
			if !n.OK() {
				return nil
			}
			return r.texts(r.In(link.Frame, n))
		}
		var prefixes []string
		switch hook.CallName() {
		case "useTranslation", "useT":
			s.namespaces, prefixes = value(hook.Arg(0)), value(option(hook, "keyPrefix"))
		case "getFixedT":
			s.namespaces, prefixes = value(hook.Arg(1)), value(hook.Arg(2))
		case "useTranslations", "getTranslations", "useScopedI18n", "getScopedI18n":
			prefixes = value(cmp.Or(option(hook, "namespace"), hook.Arg(0)))
		default:
			continue
		}
		if len(prefixes) > 0 {
			s.prefix = prefixes[0]
		}
		break
	}
	return s
}

// texts returns the text of a value, or of each item of a list. What a wrapper's callers may leave out has none.
func (r *reader) texts(v *resolve.Value) (texts []string) {
	for _, element := range r.Elements(v) {
		if element.Kind != resolve.Null && element.Kind != resolve.Map {
			texts = append(texts, textOf(element))
		}
	}
	return texts
}

func textOf(v *resolve.Value) string {
	if spellings := v.Spellings(); len(spellings) == 1 {
		return spellings[0].String()
	}
	return resource.Hole
}

// descriptors reads FormatJS's defineMessages({empty: {id: "cart.empty"}}).
func (r *reader) descriptors(call fact.Node) {
	for item := range call.Arg(0).Kids(fact.Item) {
		descriptor := item.Kid(fact.Value)
		for _, u := range lookup.ReadNode(r.Evaluator, call, descriptor.Entry("id")) {
			u.Fallback = descriptor.Entry("defaultMessage").OK()
			r.uses = append(r.uses, u)
		}
	}
}

// hasOwnMessages tells whether a Vue component brings messages that are in no catalogue.
func hasOwnMessages(file *fact.File) bool {
	if !strings.HasSuffix(file.Path, ".vue") {
		return false
	}
	for call := range file.Root().Below(fact.Call) {
		isBlock := call.Has(fact.Markup) && call.CallName() == "i18n" && call.Parent().Kind() == fact.Root
		if isBlock || call.CallName() == "useI18n" && option(call, "messages").OK() {
			return true
		}
	}
	return false
}
