package format

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

type jsonReader struct {
	cursor
	tooDeep bool
}

// JSON reads JSON as people write it: with comments, trailing or missing commas, bare keys and single quotes.
func JSON(file *fact.File) error {
	r := jsonReader{cursor: newCursor(file)}
	documents := r.items(0, 0)
	if r.tooDeep {
		return errTooDeep
	}
	return r.Finish(documents...)
}

// items reads values, or for "}" entries, up to a closing bracket.
func (r *jsonReader) items(closer byte, depth int) []fact.ID {
	var items []fact.ID
	for r.skipCode(); r.more(); r.skipCode() {
		switch next := r.peek(); {
		case next == closer:
			r.at++
			return items
		case next == ',':
			r.at++
		case next == '}' || next == ']' || next == ':':
			r.file.Partial = true
			r.at++
		case closer == '}':
			items = append(items, r.member(depth))
		default:
			items = append(items, r.value(depth))
		}
	}
	r.file.Partial = r.file.Partial || closer != 0
	return items
}

func (r *jsonReader) member(depth int) fact.ID {
	key := r.value(depth)
	if r.KindOf(key) == fact.Text {
		key = r.decodedKey(r.SpanOf(key))
	}
	if r.skipCode(); !r.take(":") || r.KindOf(key) != fact.Literal {
		r.file.Partial = true
		return 0
	}
	r.skipCode()
	return r.entry(key, r.value(depth))
}

func (r *jsonReader) value(depth int) fact.ID {
	start := r.at
	switch first := r.peek(); first {
	case '{', '[':
		if depth >= maxNesting {
			r.tooDeep, r.at = true, len(r.text)
			return 0
		}
		r.at++
		kind := fact.List
		if first == '{' {
			kind = fact.Map
		}
		items := r.items(first+2, depth+1)
		return r.Group(kind, span(start, r.at), items...)
	case '"', '\'':
		r.at++
		ends := string(first) + "\\\n"
		for r.until(ends); r.peek() == '\\'; r.until(ends) {
			r.at = min(r.at+2, len(r.text))
		}
		content := span(start+1, r.at)
		r.file.Partial = !r.take(string(first)) || r.file.Partial
		return r.quoted(span(start, r.at), content, backslashes)
	}
	return r.literal(r.until(",:]}" + space))
}
