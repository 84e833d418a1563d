package graphql

import (
	"cmp"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

type useReader struct {
	*resolve.Evaluator
	schema        *schema
	withDocuments resolve.Lookup[bool]
	found         *resource.Found
}

func (r *useReader) hasDocuments(file *fact.File) bool {
	return r.withDocuments.Get(r.Evaluator, file.Path)
}

// selection is what a document asks of one object, by the keys of the result.
type selection struct{ keys map[string]selected }

func newSelection() *selection { return &selection{map[string]selected{}} }

// selected is one key of a result. Its site has no name where the key is an alias, which outlives the field's name.
type selected struct {
	site  resource.Site
	inner *selection
}

// document is one text's operations and fragments, held against the schema.
type document struct {
	text
	schema *schema
	sites  []resource.Site
	result *selection
	// hits and misses count the fields that the schema has, and those that it lacks.
	hits, misses int
}

func (s *schema) read(t text) (*document, error) {
	parsed, err := parser.ParseQuery(t.source())
	if err != nil {
		return nil, err
	}
	d := &document{text: t, schema: s, result: newSelection()}
	for _, operation := range parsed.Operations {
		d.selections(s.rootsOf(string(operation.Operation)), operation.SelectionSet, d.result)
	}
	for _, fragment := range parsed.Fragments {
		d.selections([]string{fragment.TypeCondition}, fragment.SelectionSet, newSelection())
	}
	return d, nil
}

func (s *schema) rootsOf(operation string) []string {
	usual := strings.ToUpper(operation[:1]) + operation[1:]
	roots := []string{cmp.Or(s.roots[operation], usual)}
	if s.types[usual] != nil {
		roots = with(roots, usual)
	}
	return roots
}

// readDocuments records what a file's documents ask for. Code also asks other servers, whose schemas may share a few
// names with the repository's, so a missing field counts only among enough that exist.
func (r *useReader) readDocuments(file *fact.File) {
	var documents []*document
	hits, misses := 0, 0
	for t := range texts(file) {
		if t.isSchema {
			continue
		}
		if d, err := r.schema.read(t); err == nil {
			documents, hits, misses = append(documents, d), hits+d.hits, misses+d.misses
		} else if t.isMarked {
			r.found.Lost(resource.GraphQL, t.placeOfError(err), resource.Hole)
		}
	}
	for _, d := range documents {
		isForOthers := len(r.schema.types) > 0 && (hits < 2*misses || d.misses > 1 && d.hits < 3*d.misses)
		for _, site := range d.sites {
			site.AssumeIf(isForOthers)
			r.found.Add(site)
		}
	}
}

func (d *document) selections(owners []string, set ast.SelectionSet, into *selection) {
	for _, item := range set {
		switch item := item.(type) {
		case *ast.InlineFragment:
			if item.TypeCondition == "" {
				d.selections(owners, item.SelectionSet, into)
			} else {
				d.selections([]string{item.TypeCondition}, item.SelectionSet, into)
			}
		case *ast.Field:
			d.field(owners, item, into)
		}
	}
}

func (d *document) field(owners []string, f *ast.Field, into *selection) {
	if len(owners) == 0 || strings.Contains(f.Name, "__") || f.Directives.ForName("client") != nil {
		// A fragment further down names its type itself.
		d.selections(nil, f.SelectionSet, newSelection())
		return
	}
	site, m := d.schema.use(owners, f.Name, d.placeOf(f.Position, f.Name))
	d.sites = append(d.sites, site)
	key := into.keys[f.Alias]
	if key.inner == nil {
		key.inner = newSelection()
	}
	if f.Alias == f.Name {
		key.site = site
	}
	into.keys[f.Alias] = key
	if m == nil {
		d.misses++
		var path []string
		if len(d.schema.types) == 0 {
			// Without any schema an inner field goes by its path, which link can follow in the server's.
			path = []string{site.Name}
		}
		d.selections(path, f.SelectionSet, key.inner)
		return
	}
	d.hits++
	owner, _, _ := strings.Cut(site.Name, ".")
	for _, argument := range f.Arguments {
		holds, isDeclared := m.arguments[argument.Name]
		use := site
		use.Name, use.At = argumentName(owner, f.Name, argument.Name), d.placeOf(argument.Position, argument.Name)
		use.AssumeIf(!isDeclared && (len(m.arguments) == 0 || d.schema.types[owner].isGenerative))
		d.sites = append(d.sites, use)
		d.value(holds, argument.Value)
	}
	d.selections(m.holds, f.SelectionSet, key.inner)
}

// value records the input fields and the enum's values that an argument spells.
func (d *document) value(holds string, v *ast.Value) {
	if d.schema.types[holds] == nil {
		return
	}
	if v.Kind == ast.EnumValue && !strings.Contains(v.Raw, placeholder) {
		site, _ := d.schema.use([]string{holds}, v.Raw, d.placeOf(v.Position, v.Raw))
		d.sites = append(d.sites, site)
	}
	for _, child := range v.Children {
		if v.Kind == ast.ListValue {
			d.value(holds, child.Value)
			continue
		}
		site, m := d.schema.use([]string{holds}, child.Name, d.placeOf(child.Position, child.Name))
		if d.sites = append(d.sites, site); m != nil && len(m.holds) > 0 {
			d.value(m.holds[0], child.Value)
		}
	}
}
