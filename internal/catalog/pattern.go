package catalog

import (
	"strings"
)

// Origin writes a module's name as origins spell it: "node:fs/promises" is "fs.promises".
func Origin(source string) string {
	source = strings.TrimPrefix(source, "node:")
	if !strings.ContainsAny(source, `/\:`) {
		return source
	}
	var origin strings.Builder
	origin.Grow(len(source))
	for part := range strings.FieldsFuncSeq(source, func(r rune) bool { return r == '/' || r == '\\' || r == ':' }) {
		if origin.Len() > 0 {
			isMajorVersion := len(part) > 1 && part[0] == 'v' && strings.Trim(part[1:], "0123456789") == ""
			if isMajorVersion {
				continue
			}
			origin.WriteByte('.')
		}
		origin.WriteString(part)
	}
	return origin.String()
}

// Under returns the rest of an origin after a prefix of whole parts.
func Under(origin, prefix string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(origin, prefix)
	if !ok || rest == "" {
		return rest, ok
	}
	return rest[1:], rest[0] == '.'
}

// Matches tells whether a dotted path fits a row's pattern.
func Matches(pattern, dotted string) bool {
	if pattern == "." || pattern == "" {
		return dotted == ""
	}
	// Nearly every pattern is a plain name, or one after a star.
	if tail, isOpen := strings.CutPrefix(pattern, "*."); tail != "" && strings.IndexByte(tail, '*') < 0 {
		head, ok := strings.CutSuffix(dotted, tail)
		return ok && (head == "" || isOpen && head[len(head)-1] == '.')
	}
	want, laterWants, _ := strings.Cut(pattern, ".")
	part, laterParts, _ := strings.Cut(dotted, ".")
	if want == "*" {
		return Matches(laterWants, dotted) || dotted != "" && Matches(pattern, laterParts)
	}
	return dotted != "" && matchesPart(want, part) && Matches(laterWants, laterParts)
}

func matchesPart(want, part string) bool {
	before, after, hasStar := strings.Cut(want, "*")
	if !hasStar {
		return want == part
	}
	rest, ok := strings.CutPrefix(part, before)
	if !strings.Contains(after, "*") {
		return ok && strings.HasSuffix(rest, after)
	}
	for i := 0; ok && i <= len(rest); i++ {
		if matchesPart(after, rest[i:]) {
			return true
		}
	}
	return false
}

// LastPart returns what follows the last ".".
func LastPart(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }
