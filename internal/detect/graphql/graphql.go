// Package graphql finds the fields of GraphQL schemas, in schema files, strings and code, and their uses: documents,
// the reads of what those return, and resolvers.
package graphql

import (
	"cmp"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// definition is one place's part of a type.
type definition struct {
	name   string
	fields []field
	// isWhole is set where the fields are all that the type has, but for extensions that are definitions too.
	isWhole bool
	// isGenerative is set where a directive or the code may add fields that cannot be seen.
	isGenerative bool
	inCode       bool
}

// field is a field, an argument or a value of an enum. It holds the type of that name, if that is known.
type field struct {
	name, holds string
	at          fact.Place
	arguments   []field
}

// declared is what one file adds to the schema.
type declared struct {
	resource.Found
	definitions []definition
	// roots holds the types that a schema names for its operations, where it does.
	roots map[string]string
	// hasDocuments is set on a file with operations or fragments.
	hasDocuments bool
}

// schema joins all definitions. It holds no places, so that an edit that only moves lines leaves it equal.
type schema struct {
	types map[string]*objectType
	roots map[string]string
}

type objectType struct {
	fields                map[string]*member
	isWhole, isGenerative bool
	// scopes lists who defines the type: a project's schema files, or its code. A dump of the schema, or a client's
	// copy, then keeps nothing alive that its source has lost.
	scopes []string
}

type member struct {
	holds, scopes []string
	// arguments gives the type of each argument.
	arguments map[string]string
}

// Detect finds the sites of every field.
func Detect(scan *detect.Scan) resource.Found {
	var found resource.Found
	known := &schema{map[string]*objectType{}, map[string]string{}}
	withDocuments := map[string]bool{}
	for i, part := range resolve.EachFile(scan.Program, pass.New("graphql schemas"), readSchemas) {
		file := scan.Files[i]
		if found.Merge(part.Found); part.hasDocuments {
			withDocuments[file.Path] = true
		}
		for _, d := range part.definitions {
			scope := cmp.Or(scan.Projects.Of(file.Path).Dir, ".")
			if d.inCode {
				scope += " code"
			}
			found.Add(d.sites(scope)...)
			if !file.Test {
				known.add(d, scope)
			}
		}
		for operation, name := range part.roots {
			known.roots[operation] = cmp.Or(known.roots[operation], name)
		}
	}
	if len(known.types)+len(withDocuments) == 0 {
		return found
	}
	hasDocuments := resolve.NewLookup(scan.Program, "files with graphql documents", withDocuments)
	uses := pass.New("graphql uses", known)
	found.Merge(scan.EachFile(uses, func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		r := &useReader{Evaluator: e, schema: known, found: found, withDocuments: hasDocuments}
		if r.hasDocuments(file) {
			r.readDocuments(file)
		}
		if file.Language.IsCode() && !file.Generated && len(known.types) > 0 {
			r.readResults(file)
			r.readResolvers(file)
		}
	}))
	return found
}

func readSchemas(e *resolve.Evaluator, file *fact.File) (part declared) {
	for text := range texts(file) {
		part.readText(text)
	}
	if file.Language.IsCode() && !file.Generated {
		part.definitions = append(part.definitions, readCode(e, file, &part)...)
	}
	return part
}

func (d definition) sites(scope string) (sites []resource.Site) {
	for _, f := range d.fields {
		declaration := resource.Site{
			Kind: resource.GraphQL, Name: d.name + "." + f.name, Access: report.Declare, At: f.at, Scope: scope,
		}
		if f.holds != "" {
			declaration.Carries = resource.GraphQL.ID(f.holds)
		}
		sites = append(sites, declaration)
		for _, argument := range f.arguments {
			declaration.Name, declaration.At = argumentName(d.name, f.name, argument.name), argument.at
			declaration.Carries = ""
			sites = append(sites, declaration)
		}
	}
	return sites
}

// argumentName writes an argument as GraphQL's schema coordinates do.
func argumentName(owner, field, argument string) string {
	return owner + "." + field + "(" + argument + ":)"
}

func (s *schema) add(d definition, scope string) {
	t := s.types[d.name]
	if t == nil {
		t = &objectType{fields: map[string]*member{}}
		s.types[d.name] = t
	}
	t.isWhole, t.isGenerative = t.isWhole || d.isWhole, t.isGenerative || d.isGenerative
	t.scopes = with(t.scopes, scope)
	for _, f := range d.fields {
		m := t.fields[f.name]
		if m == nil {
			m = &member{arguments: map[string]string{}}
			t.fields[f.name] = m
		}
		m.holds, m.scopes = with(m.holds, f.holds), with(m.scopes, scope)
		for _, argument := range f.arguments {
			m.arguments[argument.name] = cmp.Or(m.arguments[argument.name], argument.holds)
		}
	}
}

func with(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// use returns a site for a field of the first of some types that has it, and the field if one does.
func (s *schema) use(owners []string, name string, at fact.Place) (resource.Site, *member) {
	hasField := func(owner string) bool { return s.types[owner] != nil && s.types[owner].fields[name] != nil }
	owner := owners[max(slices.IndexFunc(owners, hasField), 0)]
	site := resource.Site{Kind: resource.GraphQL, Name: owner + "." + name, Access: report.Read, At: at}
	t := s.types[owner]
	if t == nil {
		site.AssumeIf(len(s.types) > 0)
		return site, nil
	}
	m := t.fields[name]
	if m == nil {
		site.Scope = t.scopes[0]
		site.AssumeIf(!t.isWhole || t.isGenerative || len(owners) > 1)
		return site, nil
	}
	lacks := func(scope string) bool { return !slices.Contains(m.scopes, scope) }
	site.Scope = t.scopes[max(slices.IndexFunc(t.scopes, lacks), 0)]
	return site, m
}
