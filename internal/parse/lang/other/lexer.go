package other

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/lang/lower"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func (r *reader) rest() string { return r.source[r.at:] }

func (r *reader) sees(token string) bool { return strings.HasPrefix(r.rest(), token) }

func (r *reader) take(token string) bool {
	if !r.sees(token) {
		return false
	}
	r.at += len(token)
	return true
}

func (r *reader) since(start int) fact.Span { return fact.Span{Start: start, End: r.at} }

// blanks passes over white space and comments.
func (r *reader) blanks() {
	for r.at < len(r.source) {
		if r.comment() {
			continue
		}
		if c := r.source[r.at]; c != ' ' && c != '\t' && c != '\r' && c != '\n' && !r.sees("\\\n") {
			return
		}
		r.at++
		if r.source[r.at-1] == '\n' && r.heredocs.End > 0 {
			r.at, r.heredocs = max(r.at, r.heredocs.End), fact.Span{}
		}
	}
}

func (r *reader) comment() bool {
	start := r.at
	for i := 0; i < len(r.blockComments); i += 2 {
		if open, closer := r.blockComments[i], r.blockComments[i+1]; r.take(open) {
			r.closeComment(open, closer)
			r.Comment(r.since(start))
			return true
		}
	}
	for _, mark := range r.lineComments {
		// Perl's $#list is no comment.
		if r.sees(mark) && (start == 0 || r.source[start-1] != '$') {
			text, _, _ := strings.Cut(r.rest(), "\n")
			r.at += len(text)
			r.Comment(r.since(start))
			return true
		}
	}
	return false
}

func (r *reader) closeComment(open, closer string) {
	for depth := 1; depth > 0 && r.at < len(r.source); {
		switch {
		case r.take(closer):
			depth--
		case r.nested && r.take(open):
			depth++
		default:
			r.at++
		}
	}
}

// word reads an identifier or a number.
func (r *reader) word() string {
	start, at := r.at, r.at
	if at+1 < len(r.source) && strings.IndexByte(r.sigils, r.source[at]) >= 0 && lex.IsWordByte(r.source[at+1]) {
		at++
	}
	for at < len(r.source) && (lex.IsWordByte(r.source[at]) || at > start && r.continuesWord(r.source[at:])) {
		at++
	}
	r.at = at
	return r.source[start:at]
}

// continuesWord tells the marks that belong to a name: Lisp's get-env, Elixir's fetch_env!(.
func (r *reader) continuesWord(rest string) bool {
	if r.lisp {
		return strings.IndexByte("-!?*", rest[0]) >= 0
	}
	return strings.HasPrefix(rest, "!(") || strings.HasPrefix(rest, "?(")
}

// character passes over a character literal, which may be a quote or a bracket.
func (r *reader) character() bool {
	rest := r.rest()
	switch {
	case len(rest) > 3 && rest[0] == '\'' && rest[1] == '\\' && rest[3] == '\'':
		r.at += 4
	case len(rest) > 2 && rest[0] == '\'' && rest[2] == '\'':
		r.at += 3
	case len(rest) > 1 && rest[0] == '\\':
		r.at += 2
	default:
		return false
	}
	return true
}

// text reads a string, if one starts here.
func (r *reader) text() fact.ID {
	start := r.at
	if r.hasHeredocs && r.sees("<<") {
		return r.heredoc()
	}
	for _, q := range r.quotes {
		if r.take(q.open) {
			pieces := r.content(q)
			r.take(q.close)
			return r.Text(r.since(start), pieces...)
		}
	}
	return 0
}

// content reads a string up to its closing quote. One that is not closed ends with its line, or with the file.
func (r *reader) content(q quote) []fact.ID {
	var pieces []fact.ID
	start := r.at
	flush := func() {
		pieces = append(pieces, lower.Pieces(r.Builder, r.source, r.since(start), lower.Escapes{Backslash: !q.raw})...)
	}
	for r.at < len(r.source) && (q.close == "" || !r.sees(q.close)) && (q.multiline || r.source[r.at] != '\n') {
		switch at := r.at; {
		case q.hole != "" && r.sees(q.hole):
			flush()
			r.at += len(q.hole)
			pieces = append(pieces, r.hole(at, q.hole[len(q.hole)-1]))
			start = r.at
		case q.dollar && r.sees("$") && at+1 < len(r.source) && r.source[at+1] > '9' && lex.IsWordByte(r.source[at+1]):
			flush()
			if r.sigils == "" {
				r.at++
			}
			name := r.word()
			pieces = append(pieces, r.Named(fact.Name, r.since(at), name, r.at-len(name)))
			start = r.at
		case !q.raw && r.sees(`\`):
			r.at = min(at+2, len(r.source))
		default:
			r.at++
		}
	}
	flush()
	return pieces
}

func (r *reader) hole(start int, open byte) fact.ID {
	items := r.arguments(open)
	if len(items) == 1 {
		return items[0].id
	}
	return r.Group(fact.Operation, r.since(start), ids(items)...)
}

// heredoc reads <<TAG, and its text ahead of the rest of the line.
func (r *reader) heredoc() fact.ID {
	start := r.at
	r.take("<<")
	_ = r.take("-") || r.take("~")
	literal := r.take("'")
	quoted := literal || r.take(`"`)
	tag := r.word()
	if tag == "" || tag[0] <= '9' || !quoted && tag != strings.ToUpper(tag) {
		r.at = start
		return 0
	}
	if quoted && r.at < len(r.source) {
		r.at++
	}
	content := fact.Span{Start: r.heredocs.End}
	if content.Start == 0 {
		line, _, _ := strings.Cut(r.rest(), "\n")
		content.Start = min(r.at+len(line)+1, len(r.source))
	}
	content.End = content.Start
	after := fact.Span{End: len(r.source)}
	for line := range strings.Lines(r.source[content.Start:]) {
		if strings.TrimSpace(line) == tag {
			after.End = content.End + len(line)
			break
		}
		content.End += len(line)
	}
	q := quote{raw: true, multiline: true}
	if !literal {
		q.hole, q.dollar = "${", r.sigils != ""
	}
	source, at := r.source, r.at
	r.source, r.at, r.heredocs = source[:content.End], content.Start, fact.Span{}
	pieces := r.content(q)
	r.source, r.at, r.heredocs = source, at, after
	return r.Text(content, pieces...)
}
