package message

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// catalogue is one file of translations.
type catalogue struct {
	source.Catalogue
	file    *fact.File
	entries []entry
	// unread holds the patterns of the keys that could not be read.
	unread []string
}

// entry is one key of a catalogue, with those above it joined by ".".
type entry struct {
	key string
	at  fact.Place
	// isBranch is set on a key that holds others, and isOwnText on one whose text is the key itself.
	isBranch, isOwnText bool
}

// pluralForms are the plural categories of the Unicode CLDR.
const pluralForms = "zero one two few many other"

// readCatalogue returns the keys of a file, if it holds translations.
func readCatalogue(file *fact.File) []catalogue {
	described, ok := source.CatalogueAt(file.Path)
	if !ok || file.Test || file.Language != fact.Translations && !file.Language.IsCode() {
		return nil
	}
	c := catalogue{Catalogue: described, file: file}
	if file.Partial {
		c.unread = append(c.unread, resource.Hole)
	}
	for statement := range file.Root().Kids(fact.Body) {
		top := statement
		for top.Kind() != fact.Map && top.Kind() != fact.List && top.OK() {
			if top.Kind() == fact.Call {
				top = top.Arg(0)
			} else {
				top = top.Kid(fact.Value)
			}
		}
		c.add(c.unwrapped(top), "")
	}
	if len(c.entries) == 0 {
		return nil
	}
	return []catalogue{c}
}

// unwrapped passes the keys that are no part of a message's: Rails' locale, and i18next's default namespace.
func (c *catalogue) unwrapped(top fact.Node) fact.Node {
	for top.Kid(fact.Item).OK() && !top.Nth(fact.Item, 1).OK() {
		only := top.Kid(fact.Item)
		key := strings.TrimPrefix(only.Kid(fact.Key).Name(), ":")
		locale := source.Locale(key)
		isLocale := locale != "" && (c.Locale == "" || c.Locale[:2] == locale[:2])
		if only.Kid(fact.Value).Kind() != fact.Map || !isLocale && key != "translation" {
			break
		}
		if top = only.Kid(fact.Value); isLocale {
			c.Locale, c.Namespace = locale, ""
		}
	}
	return top
}

func (c *catalogue) add(value fact.Node, prefix string) {
	for item := range value.Kids(fact.Item) {
		if id := item.Entry("id"); value.Kind() == fact.List && id.Kind() == fact.Literal {
			// go-i18n keeps a list of {"id": ..., "translation": ...}.
			c.entries = append(c.entries, entry{key: id.Name(), at: id.At()})
		}
		key, isText := item.Kid(fact.Key).Constant()
		inner := item.Kid(fact.Value)
		text, _ := inner.Constant()
		switch {
		case value.Kind() == fact.List, isText && (isSentence(key) || lex.StartsWith(key, "@", "$schema")):
		case !isText || key == "<<":
			c.unread = append(c.unread, prefix+resource.Hole)
		default:
			isBranch := inner.Kind() == fact.Map && !isOneMessage(inner)
			c.entries = append(c.entries, entry{prefix + key, item.Kid(fact.Key).At(), isBranch, text == prefix+key})
			if isBranch {
				c.add(inner, prefix+key+".")
			} else if inner.Kind() == fact.Name || inner.Kind() == fact.Call {
				c.unread = append(c.unread, prefix+key+"."+resource.Hole)
			}
		}
	}
	if prefix == "" {
		c.dropTexts()
	}
}

func isSentence(key string) bool { return strings.ContainsAny(key, " \n") }

// dropTexts removes the entries of a gettext-style catalogue. Its keys are the text, which is shown if they go.
func (c *catalogue) dropTexts() {
	own := 0
	for _, e := range c.entries {
		if e.isOwnText {
			own++
		}
	}
	if own*2 > len(c.entries) {
		c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return e.isOwnText })
	}
}

// isOneMessage tells a map of plural forms, or of a text with its description, from one of messages.
func isOneMessage(value fact.Node) bool {
	if value.Entry("defaultMessage").OK() {
		return true
	}
	for item := range value.Kids(fact.Item) {
		if !lex.Among(item.Kid(fact.Key).Name(), pluralForms) {
			return false
		}
	}
	return value.Entry("other").OK() && value.Entry("one").OK()
}

// ofSourceLocale keeps, of each folder's catalogues, those of the locale in which new messages are written.
func ofSourceLocale(all []catalogue, defaults []string) []catalogue {
	preferred := slices.Concat([]string{""}, defaults, []string{"en", "en-us", "en-gb"})
	rank := func(c catalogue) int {
		// Only a Java bundle is the fallback of all others by having no locale.
		if i := slices.Index(preferred, c.Locale); i > 0 || i == 0 && path.Ext(c.file.Path) == ".properties" {
			return i
		}
		return len(preferred)
	}
	best := map[string]int{}
	for _, c := range all {
		if known, ok := best[c.Family]; !ok || rank(c) < known {
			best[c.Family] = rank(c)
		}
	}
	return slices.DeleteFunc(all, func(c catalogue) bool { return rank(c) > best[c.Family] })
}
