// Package notebook reads the Python in a Jupyter notebook.
//
// The code cells are joined into one script, which is parsed as any other. Its facts are then moved to where their
// text stands in the notebook's JSON. Prose and stored output count as comments.
package notebook

import (
	"path"
	"regexp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/format"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/traced"
)

// Is tells a notebook by its name.
func Is(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }

// Script is the code of a notebook.
type Script struct {
	traced.Text
	// cells holds where the source of each code cell stands.
	cells []fact.Span
	// isDamaged is set when the JSON did not parse whole.
	isDamaged bool
}

// ScriptOf returns the code cells as plain Python. It is empty where the kernel has another language.
func ScriptOf(text string) (*Script, error) {
	document, s := &fact.File{Language: fact.JSON, Source: text}, &Script{}
	if err := format.JSON(document); err != nil {
		return s, err
	}
	s.isDamaged = document.Partial
	top := document.Root().Kid(fact.Body)
	language := strings.ToLower(top.Entry("metadata").Entry("kernelspec").Entry("language").Name())
	for cell := range top.Entry("cells").Kids(fact.Item) {
		source := cell.Entry("source")
		if cell.Entry("cell_type").Name() != "code" || !source.OK() {
			continue
		}
		var code traced.Text
		for piece := range source.All() {
			if piece.Kind() == fact.Literal {
				code.Copy(piece.Name(), piece.At().Offset)
			}
		}
		switch language {
		case "", "python", "python3":
			s.addCell(&code)
		case "sql":
			s.addSQL(&code, 0, code.Len())
		default:
			continue
		}
		s.cells = append(s.cells, source.Span())
	}
	return s, nil
}

var (
	sqlCell = regexp.MustCompile(`^\s*(%%(spark_?)?sql\b[^\n]*|%sql[ \t\r]*)\n`)
	sqlLine = regexp.MustCompile(`^(\s*)(\w+\s*=\s*)?%sql\s`)
	// escapeLine matches IPython's own commands, and no line that goes on with an operator.
	escapeLine = regexp.MustCompile(`^(\s*)(\w+\s*=\s*)?(%%?[A-Za-z]\w*(\s|$)|![\w./])`)
)

func (s *Script) addCell(code *traced.Text) {
	text := code.String()
	if head := sqlCell.FindString(text); head != "" {
		s.addSQL(code, len(head), len(text))
		return
	}
	isPythonMagic := lex.StartsWith(text, "%%time", "%%capture", "%%pyspark", "%%spark")
	if strings.HasPrefix(text, "%%") && !isPythonMagic {
		return
	}
	start := 0
	for line := range strings.Lines(text) {
		end := start + len(line)
		if match := sqlLine.FindStringSubmatch(line); match != nil {
			s.Take(code, start, start+len(match[1]))
			s.addSQL(code, start+len(match[0]), end)
		} else if match := escapeLine.FindStringSubmatch(line); match != nil {
			s.Take(code, start, start+len(match[1]))
			s.Insert("pass\n", code.Origin(start))
		} else {
			s.Take(code, start, end)
		}
		start = end
	}
	s.Insert("\n", s.Origin(s.Len()))
}

// addSQL adds some of a cell as a string.
func (s *Script) addSQL(code *traced.Text, start, end int) {
	if start < end {
		s.Insert("_ = r'''", code.Origin(start))
		s.Take(code, start, end)
		s.Insert(" '''\n", code.Origin(end))
	}
}

var (
	stringEnd = regexp.MustCompile(`(\\n)?",?\s*$`)
	unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, " ", `\t`, " ")
)

// Unquote returns the two halves of a notebook's line without the quotes and escapes of JSON.
func Unquote(before, after string) (string, string) {
	before = strings.TrimPrefix(strings.TrimLeft(before, " \t"), `"`)
	return unescaper.Replace(before), unescaper.Replace(stringEnd.ReplaceAllString(after, ""))
}
