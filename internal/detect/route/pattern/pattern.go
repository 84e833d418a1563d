// Package pattern rewrites the path patterns of all routers in one notation.
//
// In that notation a parameter is Parameter, a catch-all is Rest, and nothing is optional: a pattern with optional
// parts becomes one form for each way of writing it.
package pattern

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	// Parameter stands for one segment of a path, or a part of one.
	Parameter = "{}"
	// Rest stands for any number of segments.
	Rest = "{*}"
	// MaxForms bounds the forms of one pattern, which double with each optional part. This package returns at most
	// one more, so that a caller can tell that the bound was passed.
	MaxForms = 64
	// MaxLength is more than any real pattern takes. A longer one has no forms.
	MaxLength = 2000
)

// Syntax names how a router spells its patterns. Every one but Regexp reads {name} as a parameter.
type Syntax string

// The syntaxes.
const (
	// Braces is {id}, {id:[0-9]+}, {id?}, {*rest}, {rest...} and *.
	Braces Syntax = "braces"
	// Colons adds :id, :id?, :id(\d+), :rest*, *rest and {/:optional}.
	Colons Syntax = "colons"
	// Angles adds <id>, <int:id>, <path:rest> and <rest..>.
	Angles Syntax = "angles"
	// WholeSegments is :id and *rest, where a name runs to the next slash and so may hold dashes and dots.
	WholeSegments Syntax = "segments"
	// Parentheses is :id, *rest and (/optional).
	Parentheses Syntax = "parentheses"
	// Brackets adds [/optional] to Braces.
	Brackets Syntax = "brackets"
	// Regexp is a regular expression.
	Regexp Syntax = "regexp"
)

// Check returns an error for a name that is no syntax.
func (s Syntax) Check() error {
	known := []Syntax{Braces, Colons, Angles, WholeSegments, Parentheses, Brackets, Regexp}
	if !slices.Contains(known, s) {
		return fmt.Errorf("syntax %q is none of %v", s, known)
	}
	return nil
}

// Forms returns the forms of a pattern, the shortest first. Slashes stay as written.
func Forms(text string, syntax Syntax) []string {
	if len(text) > MaxLength {
		return nil
	}
	forms := []string{""}
	for text != "" {
		var parts []string
		if syntax == Regexp {
			parts, text = regexpPart(text)
		} else {
			parts, text = part(text, syntax)
		}
		forms = Product(forms, parts)
	}
	return forms
}

// Product joins each head to each tail, without repeats.
func Product(heads, tails []string) []string {
	var joined []string
	for _, head := range heads {
		for _, tail := range tails {
			if form := head + tail; len(joined) <= MaxForms && !slices.Contains(joined, form) {
				joined = append(joined, form)
			}
		}
	}
	return joined
}

// Clean gives a form one leading slash, no doubled ones and no trailing one.
func Clean(form string) string {
	for strings.Contains(form, Parameter+Parameter) {
		form = strings.ReplaceAll(form, Parameter+Parameter, Parameter)
	}
	if strings.HasPrefix(form, "/") && !strings.Contains(form, "//") {
		return cmp.Or(strings.TrimSuffix(form, "/"), "/")
	}
	return "/" + strings.Join(Segments(form), "/")
}

// Segments returns what stands between a path's slashes.
func Segments(path string) []string {
	return strings.FieldsFunc(path, func(c rune) bool { return c == '/' })
}

// part returns the forms of the piece that starts text, and the text after it.
func part(text string, syntax Syntax) (forms []string, rest string) {
	colons := syntax == Colons || syntax == Parentheses
	switch first := text[0]; {
	case first == '\\' && len(text) > 1:
		return []string{text[1:2]}, text[2:]
	case (first == ':' || first == '*') && syntax == WholeSegments:
		return kindOf(first == '*'), text[strings.IndexByte(text+"/", '/'):]
	case first == '{':
		inside, rest := enclosed(text, '{', '}')
		return braces(inside, syntax), rest
	case first == '<' && syntax == Angles:
		inside, rest := enclosed(text, '<', '>')
		return kindOf(strings.HasPrefix(inside, "path:") || strings.HasSuffix(inside, "..")), rest
	case first == '(' && syntax == Parentheses:
		inside, rest := enclosed(text, '(', ')')
		return optional(Forms(inside, syntax)), rest
	case first == '(' && syntax == Colons:
		return regexpPart(text)
	case first == '[' && syntax == Brackets:
		inside, rest := enclosed(text, '[', ']')
		return optional(Forms(inside, syntax)), rest
	case first == ':' && colons && wordLength(text[1:]) > 0:
		return colon(text[1+wordLength(text[1:]):], syntax)
	case first == '*':
		rest = strings.TrimLeft(text, "*")
		return []string{Rest}, rest[wordLength(rest):]
	case first == '?' && syntax != Colons:
		// A query, as in "/a?<b>".
		return []string{""}, ""
	case first == '?':
		return []string{""}, text[1:]
	}
	length := 1 + max(strings.IndexAny(text[1:]+"{", `\{<([:*?`), 0)
	return []string{text[:length]}, text[length:]
}

// braces reads what stands between { and }.
func braces(inside string, syntax Syntax) []string {
	name, rule, _ := strings.Cut(inside, ":")
	_, fallback, hasFallback := strings.Cut(name, "=")
	// A rule may also stand in angle brackets: {page<\d+>?1}.
	_, angled, _ := strings.Cut(inside[:strings.LastIndexByte(inside, '>')+1], "<")
	afterRule := name[strings.LastIndexByte(name, '>')+1:]
	switch {
	case inside == "$":
		return []string{""}
	case syntax == Colons && inside != "" && strings.IndexByte("/.:", inside[0]) >= 0:
		return optional(Forms(inside, syntax))
	case strings.Contains(fallback, "*"):
		// {name=shelves/*/books/*} spells its own segments.
		return []string{strings.NewReplacer("**", Rest, "*", Parameter).Replace(fallback)}
	case strings.HasPrefix(name, "*") || strings.HasSuffix(name, "...") || strings.HasSuffix(name, "+") ||
		strings.HasSuffix(name, "*") || rule == "path" || SpansSegments(rule) ||
		SpansSegments(strings.TrimSuffix(angled, ">")):
		return []string{Rest}
	case hasFallback || strings.Contains(afterRule, "?") || isOptionalRule(rule):
		return optional([]string{Parameter})
	}
	return []string{Parameter}
}

// isOptionalRule tells {id:int?} from a regular expression that ends in "?".
func isOptionalRule(rule string) bool {
	return strings.HasSuffix(rule, "?") && wordLength(rule) > 0
}

// SpansSegments tells whether the regular expression of a parameter admits slashes, as far as its usual shapes go.
func SpansSegments(rule string) bool {
	rule = strings.Trim(rule, " ()^$?")
	repeated := strings.TrimRight(rule, "*+")
	isClass := strings.HasPrefix(repeated, "[") && strings.IndexByte(repeated, ']') == len(repeated)-1
	classHasSlash := isClass && !strings.HasPrefix(repeated, "[^") && strings.Contains(repeated, "/")
	return repeated != rule && (repeated == "." || repeated == "[^]" || classHasSlash)
}

// Loosen rewrites the parameter {name} of a pattern in the Braces syntax, for a router that takes its rules and
// defaults apart from the path. The parameter then spans segments if its rule admits slashes, and else may be left
// out if it is optional.
func Loosen(text, name, rule string, isOptional bool) string {
	for _, plain := range []string{"{" + name + "}", "{" + name + "?}"} {
		switch {
		case SpansSegments(rule):
			text = strings.Replace(text, plain, "{*"+name+"}", 1)
		case isOptional:
			text = strings.Replace(text, plain, "{"+name+"?}", 1)
		}
	}
	return text
}

// colon reads what follows :name: a rule in brackets, then a count.
func colon(text string, syntax Syntax) (forms []string, rest string) {
	if syntax == Parentheses {
		return []string{Parameter}, text
	}
	var rule string
	for _, pair := range []string{"()", "<>", "{}"} {
		isGroup := strings.HasPrefix(text, "{/") || strings.HasPrefix(text, "{.") || strings.HasPrefix(text, Parameter)
		if text != "" && text[0] == pair[0] && !isGroup {
			rule, text = enclosed(text, pair[0], pair[1])
		}
	}
	forms = kindOf(SpansSegments(rule))
	switch {
	case strings.HasPrefix(text, "?"):
		return optional(forms), text[1:]
	case strings.HasPrefix(text, "*"), strings.HasPrefix(text, "+"):
		return []string{Rest}, text[1:]
	}
	return forms, text
}

func kindOf(isRest bool) []string {
	if isRest {
		return []string{Rest}
	}
	return []string{Parameter}
}

func optional(forms []string) []string { return append([]string{""}, forms...) }

// enclosed splits text, which starts with opening, at the matching closing mark.
func enclosed(text string, opening, closing byte) (inside, rest string) {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return text[1:at], text[at+1:]
			}
		}
	}
	return text[1:], ""
}

func wordLength(text string) int {
	return strings.IndexFunc(text+" ", func(c rune) bool {
		return c != '_' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
	})
}
