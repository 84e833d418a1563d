package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// document is what a file claims. Agents write research.json, and no two spell it alike, so it is read as loose JSON.
type document struct {
	// sources holds the citations that belong to no gap.
	sources   []Source
	gaps      []*gap
	byID      map[string]*gap
	documents map[string][]string
	// names holds what a plan mentions. Our own reports are no plans: their citations say it all.
	names []Name
}

type gap struct {
	id, category string
	sources      []Source
	// unanswered is set when a finding says that it did not settle the gap.
	unanswered bool
}

type object = map[string]any

func read(content, context []byte) (*document, error) {
	d := &document{byID: map[string]*gap{}}
	text := strings.TrimSpace(decode(content))
	if !strings.HasPrefix(text, "{") && (!strings.HasPrefix(text, "[") || !json.Valid([]byte(text))) {
		for _, e := range cite.Find(withoutOthersText(text)) {
			d.sources = append(d.sources, Source{Label: e.Label, File: e.File, Line: e.Line, Quote: e.Quote})
		}
		if !strings.HasPrefix(text, "# RECON report") && !strings.Contains(text, "<codebase_context>") {
			d.names = namesIn(decode(content))
		}
		return d, nil
	}
	var root any
	if err := json.Unmarshal([]byte(text), &root); err != nil {
		return nil, fmt.Errorf("the file is not valid JSON: %w", err)
	}
	top, isObject := root.(object)
	if top["key_files"] != nil && top["findings"] == nil && top["gaps"] == nil {
		d.sources = sourcesBelow(root)
		return d, nil
	}
	// The context comes first: a category that it gives a gap is not the researcher's to change.
	if err := d.readContext(context); err != nil {
		return nil, err
	}
	if !isObject {
		d.addFindings(root)
		return d, nil
	}
	for _, key := range []string{"gaps", "findings"} {
		d.addFindings(top[key])
		delete(top, key)
	}
	d.sources = sourcesBelow(top)
	return d, nil
}

// withoutOthersText drops the parts of a brief that the user and the researcher wrote.
func withoutOthersText(text string) string {
	before, rest, _ := strings.Cut(text, "\n<research_context>")
	_, after, _ := strings.Cut(rest, "\n</user_request>")
	return before + after
}

func (d *document) readContext(content []byte) error {
	if content == nil {
		return nil
	}
	var root any
	if err := json.Unmarshal([]byte(decode(content)), &root); err != nil {
		return fmt.Errorf("context.json is not valid JSON: %w", err)
	}
	if top, ok := root.(object); ok {
		each(top["gaps"], func(key string, item any) { d.gapOf(key, item) })
		delete(top, "gaps")
	}
	d.documents = map[string][]string{}
	d.addDocuments(root, 0)
	return nil
}

// addDocuments finds the documents of context.json: objects with a ref or id, and the entries of an object whose keys
// are the refs. The text of a document is all the strings in it.
func (d *document) addDocuments(value any, depth int) {
	if depth > 3 {
		return
	}
	each(value, func(key string, item any) {
		fields, isObject := item.(object)
		if ref := field(fields, "ref", "id"); ref != "" {
			delete(fields, "ref")
			delete(fields, "id")
			d.documents[ref] = append(d.documents[ref], stringsBelow(item)...)
			return
		}
		if _, isList := item.([]any); key != "" && !isList {
			d.documents[key] = append(d.documents[key], stringsBelow(item)...)
			if !isObject {
				return
			}
		}
		d.addDocuments(item, depth+1)
	})
}

func (d *document) addFindings(findings any) {
	each(findings, func(key string, item any) {
		g := d.gapOf(key, item)
		g.sources = append(g.sources, sourcesBelow(item)...)
		if fields, ok := item.(object); ok && len(sourcesBelow(item)) > 0 {
			status := strings.ToLower(field(fields, "status"))
			g.unanswered = g.unanswered || lex.Among(status, "open unresolved unanswered")
		}
	})
}

// gapOf returns the gap that an entry is or answers, and records its category if it has none yet.
func (d *document) gapOf(key string, item any) *gap {
	fields, _ := item.(object)
	inner, _ := fields["gap"].(object)
	name, _ := item.(string)
	own := field(fields, "gap_id", "gapId", "gap", "id", "question")
	id := cmp.Or(key, field(inner, "id", "question"), own, name, fmt.Sprintf("#%d", len(d.gaps)+1))
	g := d.byID[id]
	if g == nil {
		g = &gap{id: id}
		d.byID[id], d.gaps = g, append(d.gaps, g)
	}
	category := strings.ToLower(cmp.Or(field(inner, "category"), field(fields, "category")))
	g.category = cmp.Or(g.category, strings.NewReplacer("_", "-", " ", "-").Replace(strings.TrimSpace(category)))
	return g
}

// sourcesBelow returns each object with a label, and all else that a list of sources holds.
func sourcesBelow(value any) []Source {
	if fields, ok := value.(object); ok && (fields["quote"] != nil || fields["label"] == "inference") {
		return []Source{newSource(fields)}
	}
	var all []Source
	each(value, func(key string, item any) {
		list, isList := item.([]any)
		if !isList || key != "sources" && key != "evidence" && key != "citations" {
			all = append(all, sourcesBelow(item)...)
			return
		}
		for _, entry := range list {
			fields, _ := entry.(object)
			all = append(all, newSource(fields))
		}
	})
	return all
}

func newSource(fields object) Source {
	s := Source{
		Label: field(fields, "label"), File: field(fields, "file", "path"), Commit: field(fields, "commit", "sha"),
		Ref: field(fields, "ref"), Quote: field(fields, "quote"),
	}
	line := field(fields, "line")
	if s.Label == cite.Repo && s.File == "" && s.Commit == "" {
		// Some agents give every source a ref: "app/models.py:12", or a hash.
		if at := strings.LastIndexByte(s.Ref, ':'); at >= 0 {
			s.File, line = s.Ref[:at], s.Ref[at+1:]
		} else {
			s.Commit = s.Ref
		}
	}
	s.Line, _ = strconv.Atoi(line)
	return s
}

// field returns the first of some fields that is a number or a string with text.
func field(fields object, names ...string) string {
	for _, name := range names {
		switch value := fields[name].(type) {
		case float64:
			return strconv.FormatFloat(value, 'f', -1, 64)
		case string:
			if value != "" {
				return value
			}
		}
	}
	return ""
}

// each visits the items of a list, with no key, or the entries of an object in the order of their keys.
func each(value any, visit func(key string, item any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			visit("", item)
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			visit(key, value[key])
		}
	}
}

func stringsBelow(value any) []string {
	if text, ok := value.(string); ok {
		return []string{even(text)}
	}
	var all []string
	each(value, func(_ string, item any) { all = append(all, stringsBelow(item)...) })
	return all
}
