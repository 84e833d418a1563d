package pattern

import "strings"

// regexpPart returns the forms of the atom that starts a regular expression, with its count, and the text after it.
// Whatever captures, repeats or picks from a class is a parameter.
func regexpPart(text string) (forms []string, rest string) {
	forms, rest = atom(text)
	count := ""
	if strings.HasPrefix(rest, "{") && !strings.HasPrefix(rest, Parameter) {
		count, rest = enclosed(rest, '{', '}')
	} else if rest != "" && strings.IndexByte("?*+", rest[0]) >= 0 {
		count, rest = rest[:1], rest[1:]
	}
	if count != "" {
		rest = strings.TrimPrefix(rest, "?")
	}
	switch {
	case count == "" || len(forms) == 1 && forms[0] == "/":
		return forms, rest
	case count == "?":
		return optional(forms), rest
	}
	return kindOf(text[0] == '.' || strings.Contains(strings.Join(forms, ""), "/")), rest
}

func atom(text string) (forms []string, rest string) {
	switch text[0] {
	case '^', '$':
		return []string{""}, text[1:]
	case '[':
		_, rest = enclosed(text, '[', ']')
		return []string{Parameter}, rest
	case '(':
		inside, rest := enclosed(text, '(', ')')
		return group(inside), rest
	case '\\':
		switch {
		case len(text) == 1:
			return []string{""}, ""
		case strings.IndexByte("AZzb", text[1]) >= 0:
			return []string{""}, text[2:]
		case wordLength(text[1:2]) > 0 && text[1] != '_':
			return []string{Parameter}, text[2:]
		}
		return []string{text[1:2]}, text[2:]
	}
	return []string{text[:1]}, text[1:]
}

func group(inside string) []string {
	body, plain := strings.CutPrefix(inside, "?:")
	switch {
	case strings.HasPrefix(inside, "?P<") || strings.HasPrefix(inside, "?<") && wordLength(inside[2:]) > 0:
		_, rule, _ := strings.Cut(inside, ">")
		return kindOf(SpansSegments(rule))
	case !plain && strings.HasPrefix(inside, "?"):
		// A flag or a look-around takes no text.
		return []string{""}
	case !plain && !hasSlash(body):
		return kindOf(SpansSegments(body))
	}
	var forms []string
	for _, branch := range branches(body) {
		forms = append(forms, Forms(branch, Regexp)...)
	}
	return forms
}

// hasSlash tells whether a regular expression spells a slash outside its classes.
func hasSlash(text string) bool {
	for text != "" && text[0] != '/' {
		if text[0] == '[' {
			_, text = enclosed(text, '[', ']')
		} else {
			text = text[1:]
		}
	}
	return text != ""
}

// branches splits a regular expression at each "|" outside its groups.
func branches(text string) []string {
	var list []string
	start, depth := 0, 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '|':
			if depth == 0 {
				list, start = append(list, text[start:at]), at+1
			}
		}
	}
	return append(list, text[start:])
}
