package query

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// mapper turns MyBatis's notation into SQL: #{x} binds, ${x} splices, and tags add keywords or other text.
// It reads the markup itself, since an annotation holds the same tags in a string.
type mapper struct {
	*collector
	out []*piece
	// markup is unset for an annotation without <script>, where "<" is only an operator.
	markup bool
	// properties holds the values that an <include> gives to ${x}.
	properties map[string]string
	steps      int
}

// tag is an opening or closing tag, from "<" to after ">".
type tag struct {
	name, attributes string
	start, end       int
	closes, empty    bool
}

func tagAt(source string, at int) (tag, bool) {
	t := tag{start: at}
	rest := source[at+1:]
	rest, t.closes = strings.CutPrefix(rest, "/")
	n := strings.IndexFunc(rest, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
	if n <= 0 {
		return t, false
	}
	var quote byte
	for i := n; i < min(len(rest), maxTag); i++ {
		switch c := rest[i]; {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && c == '>':
			t.name, t.attributes = rest[:n], rest[n:i]
			t.end, t.empty = len(source)-len(rest)+i+1, rest[i-1] == '/'
			return t, true
		}
	}
	return t, false
}

// maxTag bounds the search for the end of a tag.
const maxTag = 2000

func (t tag) attribute(name string) string {
	for rest := t.attributes; ; {
		key, after, found := strings.Cut(rest, "=")
		if after = strings.TrimSpace(after); !found || after == "" {
			return ""
		}
		var value string
		if value, rest, _ = strings.Cut(after[1:], after[:1]); strings.TrimSpace(key) == name {
			return value
		}
	}
}

// elements calls visit with each opening tag outside comments, and the offset at which its content ends.
func elements(source string, wanted func(name string) bool, visit func(t tag, end int)) {
	for at := 0; ; at++ {
		n := strings.IndexByte(source[at:], '<')
		if n < 0 {
			return
		}
		at += n
		if strings.HasPrefix(source[at:], "<!--") {
			at = past(source, at, "-->") - 1
		} else if t, ok := tagAt(source, at); ok && !t.closes && !t.empty && wanted(t.name) {
			at = past(source, t.end, "</"+t.name+">") - 1
			visit(t, max(at+1-len("</>")-len(t.name), t.end))
		}
	}
}

// past returns the offset after the next mark, or the end of the source.
func past(source string, at int, mark string) int {
	if n := strings.Index(source[at:], mark); n >= 0 {
		return at + n + len(mark)
	}
	return len(source)
}

func isMapper(file *fact.File) bool {
	return namespaceOf(file).OK()
}

// runnerOf returns the family of the code that runs a file's SQL, which for a mapper is not the file's own.
func runnerOf(file *fact.File) fact.Language {
	if isMapper(file) {
		return fact.Java
	}
	return file.Language.Family()
}

// namespaceOf returns the namespace attribute of a mapper's root element, or none in any other file.
func namespaceOf(file *fact.File) fact.Node {
	if file.Language != fact.XML {
		return fact.Node{}
	}
	for root := range file.Root().Kids(fact.Body) {
		if root.CallName() == "mapper" || root.CallName() == "sqlMap" {
			return root.Entry("namespace")
		}
	}
	return fact.Node{}
}

func wholeFile(file *fact.File) *text {
	return textOf(&piece{content: file.Source, at: fact.Place{File: file}})
}

// mapperFile reads the statements of a mapper, and tells whether the file is one.
func (c *collector) mapperFile() bool {
	if !isMapper(c.file) {
		return false
	}
	in := wholeFile(c.file)
	isStatement := func(name string) bool {
		return name == "select" || name == "insert" || name == "update" || name == "delete"
	}
	elements(c.file.Source, isStatement, func(t tag, end int) {
		m := &mapper{collector: c, markup: true}
		m.expand(in, c.file.Source[:end], t.end, 0)
		m.finish(fact.Node{})
	})
	return true
}

// mapperAnnotation reads @Select("..."), whose text may be a list of lines.
func (c *collector) mapperAnnotation(call fact.Node, row *catalog.Row) {
	var pieces []*piece
	for _, operand := range c.Operands(call, row.SQL.Argument, nil) {
		for _, line := range c.Elements(operand) {
			pieces = append(pieces, render(c.Evaluator, line, false)[0].pieces...)
			pieces = append(pieces, &piece{content: " ", at: call.At(), hole: true})
		}
	}
	c.annotations[call] = true
	in := textOf(pieces...)
	m := &mapper{collector: c, markup: strings.HasPrefix(strings.TrimSpace(in.sql), "<script>")}
	m.expand(in, in.sql, 0, 0)
	m.finish(call)
}

// inMapper tells whether a literal has been read as part of an annotation.
func (c *collector) inMapper(literal fact.Node) bool {
	return len(c.annotations) > 0 && c.annotations[literal.Enclosing(fact.Call)]
}

func (m *mapper) finish(end fact.Node) {
	if t := textOf(m.out...); t.head().at.File != nil {
		m.add(end, []*text{t}, func(*text) *candidate { return &candidate{certain: true} })
	}
}

// expand adds the SQL of source, which is in's text, from an offset to its end.
func (m *mapper) expand(in *text, source string, at, depth int) {
	var closers []string
	for inData := false; at < len(source) && m.Allows(bytesLimit, m.steps, in.place(at)); m.steps++ {
		rest := source[at:]
		t, isTag := tag{}, false
		if rest[0] == '<' && m.markup && !inData {
			t, isTag = tagAt(source, at)
		}
		switch {
		case strings.HasPrefix(rest, "#{"):
			m.word(sql.Bound, in, at)
			at = past(source, at, "}")
		case strings.HasPrefix(rest, "${"):
			at = m.splice(in, source, at)
		case inData && strings.HasPrefix(rest, "]]>"):
			inData, at = false, at+len("]]>")
		case strings.HasPrefix(rest, "<![CDATA["):
			inData, at = true, at+len("<![CDATA[")
		case !inData && strings.HasPrefix(rest, "<!--"):
			at = past(source, at, "-->")
		case isTag && t.closes:
			if n := len(closers); n > 0 {
				m.word(" "+closers[n-1]+" ", in, at)
				closers = closers[:n-1]
			}
			at = t.end
		case isTag && (t.name == "include" || t.name == "selectKey"):
			at = m.aside(in, source, t, depth)
		case isTag:
			if t.name == "when" || t.name == "otherwise" {
				m.separate(in, source, t)
			}
			m.word(" "+opener(t)+" ", in, at)
			if at = t.end; !t.empty {
				closers = append(closers, cmp.Or(t.attribute("suffix"), t.attribute("close")))
			}
		case rest[0] == '&' && m.markup && !inData && strings.Contains(rest[:min(len(rest), len("&quot;"))], ";"):
			end := past(source, at, ";")
			m.word(html.UnescapeString(source[at:end]), in, at)
			at = end
		default:
			at = m.plain(in, source, at)
		}
	}
}

// separate puts a comma between two arms of a <choose>, unless they bring their own connective.
func (m *mapper) separate(in *text, source string, arm tag) {
	followsArm := strings.HasSuffix(strings.TrimSpace(source[:arm.start]), "</when>")
	rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(source[arm.end:]), "<![CDATA["))
	first := strings.ToLower(rest[:max(strings.IndexAny(rest, " \t\r\n,<(#$"), 0)])
	isClause := lex.Among(first, "and or where order group having limit join left right inner from set union asc desc")
	if followsArm && first != "" && !isClause && !m.endsInComma() {
		m.word(",", in, arm.start)
	}
}

func (m *mapper) endsInComma() bool {
	for _, p := range slices.Backward(m.out) {
		if content := strings.TrimSpace(p.content); content != "" {
			return strings.HasSuffix(content, ",")
		}
	}
	return false
}

func opener(t tag) string {
	if t.name == "where" || t.name == "set" {
		return t.name
	}
	return cmp.Or(t.attribute("prefix"), t.attribute("open"), t.attribute("prepend"))
}

// word adds text that stands for some markup.
func (m *mapper) word(content string, in *text, at int) {
	if content != "" {
		m.out = append(m.out, &piece{content: content, at: in.place(at), hole: true})
	}
}

// plain copies text up to the next markup, or the end of its piece.
func (m *mapper) plain(in *text, source string, at int) int {
	whole, within := in.find(at)
	end := min(at-within+len(whole.content), len(source))
	if n := strings.IndexAny(source[at+1:end], "<&#$]"); n >= 0 {
		end = at + 1 + n
	}
	p := *whole
	p.content, p.at = source[at:end], p.at.Plus(within)
	m.steps += end - at
	m.out = append(m.out, &p)
	return end
}

func (m *mapper) splice(in *text, source string, at int) int {
	end := past(source, at, "}")
	if value, given := m.properties[strings.Trim(source[at:end], "${} ")]; given {
		m.word(value, in, at)
	} else {
		// What MyBatis Generator splices into each of its mappers is no fault of the repository.
		isGenerated := strings.HasPrefix(source[at:], "${criterion.") ||
			strings.HasSuffix(source[at:end], "rderByClause}") && m.file.Root().Mentions("Example_Where_Clause")
		m.out = append(m.out, &piece{content: sql.Hole, at: in.place(at), hole: true, unsafe: !isGenerated})
	}
	return end
}

// aside reads an element whose content is no part of the statement, and returns where it ends.
func (m *mapper) aside(in *text, source string, t tag, depth int) int {
	end := t.end
	if !t.empty {
		end = past(source, t.end, "</"+t.name+">")
	}
	if t.name != "include" || !m.Allows(nestingLimit, depth+1, in.place(t.start)) {
		return end
	}
	if m.properties == nil {
		m.properties = map[string]string{}
	}
	for at := t.end; at < end; at = past(source[:end], at, ">") {
		if property, ok := tagAt(source, past(source[:end], at, "<")-1); ok && property.name == "property" {
			m.properties[property.attribute("name")] = property.attribute("value")
		}
	}
	m.word(" ", in, t.start)
	if !m.include(in.place(t.start).File, t.attribute("refid"), depth) {
		m.word(sql.Hole, in, t.start)
	}
	m.word(" ", in, t.start)
	return end
}

// include adds the <sql> element with an id, from this mapper or the one whose namespace the id starts with.
func (m *mapper) include(file *fact.File, id string, depth int) (found bool) {
	if dot := strings.LastIndexByte(id, '.'); dot >= 0 {
		for _, other := range m.Files() {
			if namespaceOf(other).Name() == id[:dot] {
				file, id = other, id[dot+1:]
				break
			}
		}
	}
	// Searching a mapper costs less than copying it.
	const searchedPerStep = 12
	m.steps += len(file.Source)/searchedPerStep + maxTag
	elements(file.Source, func(name string) bool { return name == "sql" }, func(t tag, end int) {
		if !found && t.attribute("id") == id {
			found = true
			in := wholeFile(file)
			m.expand(in, file.Source[:end], t.end, depth+1)
		}
	})
	return found
}
