package migration

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// iterate runs a callback for each element of a known collection, and returns nil for any other call.
func (w *walker) iterate(c *value) *value {
	collection, callback := c.receiver(), c.block()
	const iterators = `each each_pair each_key each_with_index forEach ForEach for_each map flatMap flat_map array_map
		array_walk`
	if callback == none || !lex.Among(c.text, iterators) {
		return nil
	}
	if collection.kind != list && collection.kind != dict {
		// array_map(f, list), Promise.each(list, f)
		i := slices.IndexFunc(c.items, func(v *value) bool { return v.kind == list })
		if i < 0 {
			return nil
		}
		collection = c.items[i]
	}
	results := listOf()
	// A Ruby block with several parameters takes an array apart.
	unpacks := callback.node.Traits().Blocks && c.text != "each_with_index" && parameterCount(callback.node) > 1
	for i, item := range collection.items {
		args := []*value{item, unknownAt(c.at)}
		switch {
		case collection.kind == dict && callback.node.Traits().Blocks:
			args = []*value{collection.keys[i], item}
		case collection.kind == dict:
			args[1] = collection.keys[i]
		case unpacks && item.kind == list:
			args = item.items
		}
		if result := w.invoke(callback, args...); strings.HasPrefix(c.text, "flat") {
			results.items = append(results.items, result.elements()...)
		} else {
			results.items = append(results.items, result)
		}
	}
	return results
}

// builtin evaluates the functions on texts and collections with which migrations make names and SQL.
func (w *walker) builtin(c *value) *value {
	subject, args := c.receiver(), c.items
	if subject.kind == function && (c.text == "call" || c.text == "Invoke") {
		return w.apply(subject, c)
	}
	if query := c.rest(0); strings.HasPrefix(c.text, "sanitize_sql") && len(query) > 0 {
		return query[0]
	} else if c.text == "send" && len(query) > 1 && strings.HasPrefix(query[0].text, "sanitize_sql") {
		return query[1]
	}
	if subject.kind != text && subject.kind != list && subject.kind != dict {
		if len(args) == 0 || subject.kind == call && !strings.HasPrefix(strings.ToLower(c.text), "quote") {
			return nil
		}
		subject, args = args[0], args[1:]
	}
	switch rest := listOf(args...); subject.kind {
	case text:
		return w.textBuiltin(c, subject, rest)
	case list:
		return w.listBuiltin(c, subject, rest)
	case dict:
		return w.dictBuiltin(c, subject, rest)
	}
	return nil
}

const (
	// unchanged lists the functions whose result serves as their subject does.
	unchanged = `freeze dup clone to_a to_owned into iter into_iter copied collect list tuple sorted sort set uniq
		compact ToList ToArray Array`
	unchangedText = `to_s to_sym to_string toString as_str str String squish strip lstrip rstrip chomp trim Trim
		strip_heredoc dedent text DDL SQL sql raw literal bindparams f lower upper downcase upcase toLowerCase
		toUpperCase strtolower quote_table_name quote_column_name quote_name quoteIdentifier quoteTable
		escapeId Identifier`
)

func (w *walker) textBuiltin(c, subject, args *value) *value {
	first := args.item(0)
	hasPercentFields := c.node.Traits().Blocks || !strings.Contains(subject.text, "{")
	switch name := c.text; {
	case lex.Among(name, unchanged) || lex.Among(name, unchangedText):
		return subject
	case name == "sprintf" || name == "Sprintf" || name == "format" && hasPercentFields:
		return w.formatted(subject, percentField(), args, c.named)
	case name == "format" || name == "Format":
		return w.formatted(subject, braceField(), args, c.named)
	case lex.Among(name, "join implode Join") && first.kind == list:
		return w.separated(first, subject)
	case name == "split" && first.isKnown() && first.text != "":
		return split(subject, first.text)
	case lex.Among(name, "replace replaceAll gsub Replace") && first.isKnown() && first.text != "":
		return w.separated(split(subject, first.text), args.item(1))
	case name == "pluralize" || name == "tableize":
		return textAt(inflect.Plural(strings.Join(casing.LowerWords(subject.text), "_")), subject.at)
	case name == "singularize":
		return textAt(inflect.Singular(subject.text), subject.at)
	}
	return nil
}

func (w *walker) listBuiltin(c, subject, args *value) *value {
	switch name := c.text; {
	case lex.Among(name, unchanged):
		return subject
	case name == "join" || name == "Join":
		return w.separated(subject, args.item(0).or(textAt(",", subject.at)))
	case lex.Among(name, "push append Add array_push"):
		subject.items = append(subject.items, args.items...)
		return subject
	case lex.Among(name, "extend AddRange") || name == "concat" && c.node.Traits().Blocks:
		subject.items = w.concatenated(subject.at, []*value{subject, args.item(0)}).items
		return subject
	case name == "concat" || name == "array_merge":
		return w.concatenated(subject.at, append([]*value{subject}, args.items...))
	}
	return nil
}

func (w *walker) dictBuiltin(c, subject, args *value) *value {
	switch name := c.text; {
	case lex.Among(name, unchanged) || name == "dict":
		return subject
	case name == "keys" || name == "array_keys":
		return listOf(subject.keys...)
	case name == "values" || name == "array_values":
		return listOf(subject.items...)
	case name == "items" || name == "entries":
		return listOf(w.pairsOf(subject)...)
	case (name == "get" || name == "fetch") && args.item(0).isKnown():
		return entry(subject, args.item(0).text, c.node).or(args.item(1))
	}
	return nil
}

// pairsOf returns the keys of a dict, each with its value. A loop asks for them in every turn, so each pair is made
// once. A dict only ever gains entries.
func (w *walker) pairsOf(d *value) []*value {
	pairs := w.pairs[d]
	for i := len(pairs); i < len(d.keys); i++ {
		pairs = append(pairs, listOf(d.keys[i], d.items[i]))
	}
	w.pairs[d] = pairs
	return slices.Clip(pairs)
}

func split(whole *value, separator string) *value {
	parts, start := listOf(), 0
	for part := range strings.SplitSeq(whole.text, separator) {
		parts.items = append(parts.items, whole.slice(start, start+len(part)))
		start += len(part) + len(separator)
	}
	parts.at = whole.at
	return parts
}

func (w *walker) separated(items, separator *value) *value {
	var parts []*value
	for i, item := range items.items {
		if i > 0 {
			parts = append(parts, separator.asText())
		}
		parts = append(parts, item.asText())
	}
	return w.concatenated(items.at, parts)
}

// percentPattern has %s, %(name)s, %<name>s, %{name}, and the two forms that count from 1: %[1]s and %1$s.
const percentPattern = `%(?:\((\w+)\)|<(\w+)>)?[sdvq]|%\{(\w+)\}|%(?:\[(\d+)\]|(\d+)\$)[sdvq]`

// The fields of a template. The first group that matches holds a field's name or number.
var (
	percentField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(percentPattern) })
	braceField   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\w*)\}`) })
)

// formatted fills the fields of a template.
func (w *walker) formatted(template *value, field *regexp.Regexp, positional, named *value) *value {
	var parts []*value
	start, next := 0, 0
	for _, match := range field.FindAllStringSubmatchIndex(template.text, -1) {
		key := string(field.ExpandString(nil, "$1$2$3", template.text, match))
		filling := named.get(key)
		if i, err := strconv.Atoi(string(field.ExpandString(nil, "$4$5", template.text, match))); err == nil {
			filling, next = positional.item(i-1), i
		} else if i, err := strconv.Atoi(key); err == nil {
			filling = positional.item(i)
		} else if key == "" {
			filling = positional.item(next)
			next++
		}
		parts = append(parts, template.slice(start, match[0]), filling.or(unknownAt(template.place(match[0]))).asText())
		start = match[1]
	}
	return w.concatenated(template.at, append(parts, template.slice(start, len(template.text))))
}
