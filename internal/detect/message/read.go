package message

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

const (
	// translators are the usual names of a function or filter that translates, be it a library's or the repository's.
	translators = "t $t T tc $tc tm $tm tr Tr t! translate $translate Translate trans transloco __ $_ i18n"
	// methodsOfTranslators take a key where they are called on a translator: t.rich("cart.empty").
	methodsOfTranslators = "rich markup raw instant"
	// keyAttributes are the attributes of an element whose value is a key.
	keyAttributes = "i18nKey keypath v-t data-i18n"
	// fallbackOptions give a text to show where the key is missing.
	fallbackOptions = "default defaultValue defaultMessage defaults _"
	// localeSettings name the locale to which an application falls back.
	localeSettings = "fallbackLng fallbackLocale fallback_locale defaultLocale default_locale sourceLocale"
)

// gathered is what one file says of messages.
type gathered struct {
	uses           []lookup.Use
	catalogues     []catalogue
	defaultLocales []string
}

// reader works on one file.
type reader struct {
	*resolve.Evaluator
	file *fact.File
	// scopes is what viewScopes returns, once it is known.
	scopes []string
	gathered
}

func readFile(e *resolve.Evaluator, file *fact.File) gathered {
	r := &reader{Evaluator: e, file: file}
	r.catalogues = readCatalogue(file)
	if !file.Language.IsCode() && file.Language != fact.Template || file.Generated || file.Language.Traits().Commands {
		return r.gathered
	}
	described := map[fact.Node]bool{}
	for _, match := range e.Matches(file) {
		if lookup.Reads(match, Kind) && !described[match.Node] {
			described[match.Node] = true
			r.add(match.Node, lookup.ReadRow(e, match))
		}
	}
	for n := range file.Root().BelowAny(fact.Call, fact.Operation, fact.Pair, fact.Assign) {
		switch n.Kind() {
		case fact.Call:
			if !described[n] {
				r.call(n)
			}
		case fact.Operation:
			r.filters(n)
		case fact.Pair:
			r.setting(n.Kid(fact.Key).Name(), n.Kid(fact.Value))
		case fact.Assign:
			r.setting(n.Kid(fact.Target).Name(), n.Kid(fact.Value))
		}
	}
	if hasOwnMessages(file) {
		for i := range r.uses {
			r.uses[i].Certainty = lookup.IfFound
		}
	}
	return r.gathered
}

func (r *reader) setting(name string, value fact.Node) {
	if value.Kind() == fact.Literal && lex.Among(name, localeSettings) && !r.file.Test {
		if locale := source.Locale(value.Name()); locale != "" {
			r.defaultLocales = append(r.defaultLocales, locale)
		}
	}
}

func (r *reader) call(call fact.Node) {
	name := call.CallName()
	switch {
	case call.Has(fact.Markup):
		r.attributes(call)
	case call.Role() == fact.Annotation:
		r.constraint(call)
	case name == "defineMessages":
		r.descriptors(call)
	case isFilter(call), call.Has(fact.New):
	case lex.Among(name, translators),
		lex.Among(name, methodsOfTranslators) && lex.Among(call.Receiver().Name(), translators):
		r.add(call, lookup.ReadNode(r.Evaluator, call, keyOf(call)))
	}
}

// keyOf returns the argument that is the key: the first, unless that says whom to translate for.
func keyOf(call fact.Node) fact.Node {
	first := call.Arg(0)
	word := strings.ToLower(cmp.Or(first.Name(), first.CallName()))
	isReader := first.Kind() != fact.Literal &&
		(lex.EndsWith(word, "ctx", "context", "lang", "language", "locale") || lex.Among(word, "c r req request"))
	// In err.Translate(language), the receiver has the key.
	if isReader && (call.Arg(1).OK() || strings.EqualFold(call.CallName(), "translate") && call.Receiver().OK()) {
		return call.Arg(1)
	}
	return first
}

func (r *reader) attributes(element fact.Node) {
	for attribute := range element.Kids(fact.Arg) {
		if attribute.Kind() != fact.Pair || !lex.Among(attribute.Kid(fact.Key).Name(), keyAttributes) {
			continue
		}
		uses := lookup.ReadNode(r.Evaluator, element, attribute.Kid(fact.Value))
		for i, u := range uses {
			// An element's own text is shown without the key, and data-i18n has a syntax of its own.
			if element.Arg(0).OK() || strings.ContainsAny(u.Names[0], "[;") {
				uses[i].Certainty = lookup.Assumed
			}
		}
		r.add(element, uses)
	}
}

// filters reads "cart.empty" | trans.
func (r *reader) filters(pipe fact.Node) {
	var before fact.Node
	for item := range pipe.Kids(fact.Item) {
		if before.OK() && isFilter(item) && lex.Among(cmp.Or(item.CallName(), item.Name()), translators) {
			r.add(item, lookup.ReadNode(r.Evaluator, item, before))
		}
		before = item
	}
}

func isFilter(n fact.Node) bool {
	return n.Role() == fact.Item && n.Parent().IsOperator("|") && n.Parent().Kid(fact.Item) != n
}

// add records the uses at a call or an element, with what its options and its translator add to their keys.
func (r *reader) add(call fact.Node, uses []lookup.Use) {
	hasFallback := r.hasFallback(call)
	for _, u := range uses {
		u.Fallback = u.Fallback || hasFallback
		r.scopeInRails(call, &u)
		r.scopeInScript(call, &u)
		if lex.Among(call.CallName(), "reject rejectValue") {
			// Spring tries the code with the object's and the field's name after it first.
			u.Elsewhere = u.Names[0] + ".{}"
		}
		r.uses = append(r.uses, u)
	}
}

func (r *reader) hasFallback(call fact.Node) bool {
	for name := range strings.FieldsSeq(fallbackOptions) {
		if option(call, name).OK() {
			return true
		}
	}
	// t("cart.empty", "Nothing here") gives i18next the text.
	return r.file.Language.Traits().InBrowser && r.file.Language.IsCode() && call.Arg(1).Kind() == fact.Literal
}

// option returns a named argument, or the entry of an object of options.
func option(call fact.Node, name string) fact.Node {
	value := call.Entry(name)
	for arg := range call.Args() {
		if arg.Kind() == fact.Map {
			value = cmp.Or(value, arg.Entry(name))
		}
	}
	return value
}
