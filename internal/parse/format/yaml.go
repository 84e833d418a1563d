package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// maxAliased bounds the values that aliases may add to a file, counting each 100 bytes of text as one more.
const maxAliased = 200_000

// Each repair of a syntax error parses its document some ten times. maxRepairs bounds the bytes of all those documents.
const (
	maxRepairs = 512 << 10
	minRepair  = 8 << 10
)

var errAliases = fmt.Errorf("aliases expand to more than %d values", maxAliased)

type yamlReader struct {
	cursor
	// plain is what the parser sees: the Source in ASCII, so that columns are bytes, without template tags.
	plain []byte
	// rest is plain without the scalars read so far, so that each "#" left in it starts a comment.
	rest []byte
	tags []yamlTag
	// lines holds where each line starts, and firstLine is the index of the current document's first.
	lines     []int
	firstLine int
	// aliasDepth counts the aliases that are being expanded, and aliased what they have added.
	aliasDepth, aliased int
	repairs             int
	err                 error
}

// YAML reads one Root child a document, with aliases and merge keys expanded. The tags of Helm, Jinja and ERB are holes
// in their scalars; those that stand outside any are the Items of a last, Operation child. A template that Helm's
// define names is a Func, with its documents as the Body.
func YAML(file *fact.File) error {
	r := yamlReader{cursor: newCursor(file), lines: []int{0}}
	r.simplify()
	r.rest = bytes.Clone(r.plain)
	var documents []fact.ID
	defined := r.namedTemplates()
	for i, start := range r.lines {
		if i+1 == len(r.lines) || defined[i+1] != "" ||
			isDocumentStart(r.plain[r.lines[i+1]:]) && r.byteAt(start) != '%' {
			read := r.documents(i + 1)
			if name := defined[r.firstLine]; name != "" {
				whole := span(r.lines[r.firstLine], r.lineStart(i+1))
				read = []fact.ID{r.Add(r.Leaf(fact.Func, whole, name), fact.Body, read...)}
			}
			documents = append(documents, read...)
			r.firstLine = i + 1
		}
		if r.err != nil {
			return r.err
		}
	}
	r.comments()
	return r.Finish(append(documents, r.looseTags())...)
}

// namedTemplates returns the name that each define gives, by the index of its line.
func (r *yamlReader) namedTemplates() map[int]string {
	names := map[int]string{}
	for _, found := range r.tags {
		if name, defines := strings.CutPrefix(r.spelled(found.code), "define "); defines && !found.isComment {
			line, _ := slices.BinarySearch(r.lines, found.whole.Start+1)
			names[line-1] = strings.Trim(name, `" `)
		}
	}
	return names
}

func isDocumentStart(line []byte) bool {
	return bytes.HasPrefix(line, []byte("---")) && (len(line) == 3 || isSpace(line[3]))
}

func (r *yamlReader) lineStart(line int) int {
	if line >= len(r.lines) {
		return len(r.plain)
	}
	return r.lines[line]
}

// documents parses up to a line. Each document is parsed alone, so that a damaged one costs only its bad lines.
func (r *yamlReader) documents(endLine int) []fact.ID {
	text := r.plain[r.lines[r.firstLine]:r.lineStart(endLine)]
	for {
		nodes, err := parseYAML(text)
		if err == nil {
			var documents []fact.ID
			for _, n := range nodes {
				if n.Tag != "!!null" {
					documents = append(documents, r.value(n, 0))
				}
			}
			return documents
		}
		if strings.Contains(err.Error(), "exceeded max depth") {
			r.err = errTooDeep
			return nil
		}
		r.file.Partial = true
		if r.repairs += len(text) + minRepair; r.repairs > maxRepairs {
			return nil
		}
		bad := r.firstBadLine(endLine)
		fill(r.plain[r.lines[bad]:r.lineStart(bad+1)], ' ')
	}
}

// firstBadLine searches by halves, since the parser's message names the line where the enclosing block starts.
func (r *yamlReader) firstBadLine(endLine int) int {
	good, bad := r.firstLine, endLine
	for bad-good > 1 {
		middle := (good + bad) / 2
		if _, err := parseYAML(r.plain[r.lines[r.firstLine]:r.lines[middle]]); err == nil {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

func parseYAML(text []byte) ([]*yaml.Node, error) {
	var nodes []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nodes, nil
		} else if err != nil {
			return nil, err
		}
		nodes = append(nodes, document.Content...)
	}
}

// fill overwrites all but the line ends.
func fill(text []byte, with byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = with
		}
	}
}

func (r *yamlReader) offset(n *yaml.Node) int {
	return min(r.lineStart(r.firstLine+max(n.Line, 1)-1)+max(n.Column, 1)-1, len(r.plain))
}

// spend tells whether there is room for one more node.
func (r *yamlReader) spend(n *yaml.Node, depth int) bool {
	if r.aliasDepth > 0 {
		r.aliased += 1 + len(n.Value)/100
	}
	switch {
	case r.aliased > maxAliased:
		r.err = errAliases
	case depth > maxNesting:
		r.err = errTooDeep
	}
	return r.err == nil
}

func (r *yamlReader) value(n *yaml.Node, depth int) fact.ID {
	if !r.spend(n, depth) {
		return 0
	}
	kind := fact.List
	var items []fact.ID
	switch n.Kind {
	case yaml.AliasNode:
		r.aliasDepth++
		defer func() { r.aliasDepth-- }()
		return r.value(n.Alias, depth+1)
	case yaml.ScalarNode:
		return r.scalar(n)
	case yaml.MappingNode:
		kind, items = fact.Map, r.entries(n, nil, depth)
	default:
		for _, item := range n.Content {
			items = append(items, r.value(item, depth+1))
		}
	}
	whole := span(r.offset(n), r.offset(n))
	for _, item := range items {
		whole.End = max(whole.End, r.SpanOf(item).End)
	}
	return r.Group(kind, whole, items...)
}

// entries returns a mapping's own entries, then the merged ones, leaving out the keys already taken.
func (r *yamlReader) entries(n *yaml.Node, taken map[string]bool, depth int) []fact.ID {
	var entries []fact.ID
	var merged []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[len(pair)-1]
		switch {
		case !r.spend(key, depth):
			return nil
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case key.Kind == yaml.ScalarNode && !taken[key.Value]:
			entries = append(entries, r.entry(r.scalar(key), r.value(value, depth+1)))
		}
	}
	if taken == nil && len(merged) > 0 {
		taken = map[string]bool{}
	}
	for i := 0; taken != nil && i < len(n.Content); i += 2 {
		taken[n.Content[i].Value] = true
	}
	r.aliasDepth++
	for _, other := range merged {
		if other.Alias != nil {
			other = other.Alias
		}
		if other.Kind == yaml.MappingNode && r.spend(other, depth) {
			entries = append(entries, r.entries(other, taken, depth+1)...)
		}
	}
	r.aliasDepth--
	return entries
}

func (r *yamlReader) comments() {
	for at := 0; at < len(r.rest); at++ {
		if r.rest[at] == '#' && (at == 0 || isSpace(r.rest[at-1])) {
			r.at = at
			r.comment("\n")
			at = r.at
		}
	}
}
