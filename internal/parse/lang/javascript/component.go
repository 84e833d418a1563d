package javascript

import (
	"bytes"
	"strings"
)

// scripts returns a Vue or Svelte file with all but its scripts blanked, and the extension of their language.
func scripts(source string) (text, extension string) {
	out := bytes.Repeat([]byte{' '}, len(source))
	extension = ".js"
	for at := 0; at < len(source); at++ {
		rest := source[at:]
		switch {
		case rest[0] != '<':
		case strings.HasPrefix(rest, "<!--"):
			at += indexOrEnd(rest, "-->")
		case strings.HasPrefix(rest, "<script") && len(rest) > 7 && strings.IndexByte("> \t\r\n", rest[7]) >= 0:
			tag := rest[:tagEnd(rest)]
			at += len(tag) - 1
			if strings.HasSuffix(tag, "/>") {
				continue
			}
			code := rest[len(tag):]
			code = code[:indexOrEnd(code, "</script")]
			if !strings.Contains(tag, "json") {
				copy(out[at+1:], code+"\n;")
				extension = scriptExtension(tag, extension)
			}
			at += len(code)
		}
	}
	return string(out), extension
}

func scriptExtension(tag, otherwise string) string {
	_, value, _ := strings.Cut(tag, "lang=")
	switch value = strings.TrimLeft(value, `"'`); {
	case strings.HasPrefix(value, "tsx"):
		return ".tsx"
	case strings.HasPrefix(value, "ts"), strings.HasPrefix(value, "typescript"):
		return ".ts"
	}
	return otherwise
}

// tagEnd returns the length of the tag that starts text. A quoted ">" does not end it: generic="T extends A<B>".
func tagEnd(text string) int {
	var quote byte
	for at := range len(text) {
		switch c := text[at]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			return at + 1
		}
	}
	return len(text)
}

func indexOrEnd(text, mark string) int {
	if at := strings.Index(text, mark); at >= 0 {
		return at
	}
	return len(text)
}
