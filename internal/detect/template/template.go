// Package template finds the files that are templates, and the places that render or include them by name.
//
// The kind itself needs no code: rows give Django's and Flask's uses and declarations. This package adds what rows
// cannot say, which is names without their endings or folders, and the templates that a framework implies.
package template

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Kind is the kind of a template.
const Kind resource.Kind = "template"

// use is a place that names a template.
type use struct {
	lookup.Use
	// byBaseName is set where the engine knows a file by its base name, whatever its folder.
	byBaseName bool
}

// gathered is what one file says of templates.
type gathered struct {
	uses []use
	// defined holds the templates that a page defines inside itself.
	defined []resource.Site
	// folders holds the strings that may name a folder of templates.
	folders []string
}

// reader works on one file.
type reader struct {
	*resolve.Evaluator
	file  *fact.File
	roots rootNames
	gathered
}

// frameworks lists the readers of what rows cannot say. Each passes over the files that are not its own.
var frameworks = []func(*reader){
	(*reader).rails, (*reader).django, (*reader).bladeComponents, (*reader).spring, (*reader).razor,
	(*reader).goDefinitions,
}

// Uses is what the code and the pages say of templates, before any name is looked up.
type Uses struct {
	scan  *detect.Scan
	roots rootNames
	gathered
}

// Read gathers the uses that take more than a row to find.
func Read(scan *detect.Scan) *Uses {
	all := &Uses{scan: scan, roots: rootsOf(scan)}
	roots := all.roots
	read := func(e *resolve.Evaluator, file *fact.File) gathered {
		r := &reader{Evaluator: e, file: file, roots: roots}
		if file.Language.IsCode() || file.Language == fact.Template {
			r.read()
			r.markCaught()
		}
		return r.gathered
	}
	for _, part := range resolve.EachFile(scan.Program, pass.New("template uses", roots), read) {
		all.uses, all.defined = append(all.uses, part.uses...), append(all.defined, part.defined...)
		all.folders = append(all.folders, part.folders...)
	}
	return all
}

// AddTo adds the uses and the files that they may mean to what rows alone have found. The rows' own uses are looked
// up with the others, since one repository's engines share their files.
func (all *Uses) AddTo(found *resource.Found) {
	all.takeUses(found)
	if len(all.uses) == 0 {
		// A folder's name alone does not show that an engine searches it.
		return
	}
	own := newIndex(all.scan, all.roots, all.gathered).join(all.gathered)
	all.dropRestated(found, own)
	found.Merge(own)
}

func (r *reader) read() {
	var last fact.Node
	for _, match := range r.Matches(r.file) {
		// Of several rows for one call, the first is the most exact.
		if lookup.Reads(match, Kind) && match.Node != last {
			last = match.Node
			r.row(match)
		}
	}
	for _, framework := range frameworks {
		framework(r)
	}
	for text := range r.file.Root().Below(fact.Literal) {
		if folder := r.roots.spelledFolder(text.Name()); folder != "" {
			r.folders = append(r.folders, folder)
		}
	}
}

func (r *reader) row(match resolve.Match) {
	call, engine := match.Node, match.Row.Library.Templates
	if call.Has(fact.Markup) {
		return
	}
	given := r.Operand(call, &match.Row.Names.Argument, nil)
	isOneOfSeveral := given != nil && given.Kind == resolve.List
	for _, u := range lookup.ReadRow(r.Evaluator, match) {
		if strings.Contains(u.Names[0], "*") || !r.roots.spell(&u, r.file, engine.Relative) {
			continue
		}
		if engine.Dotted {
			u.Names[0] = dotted(strings.TrimPrefix(u.Names[0], "/"))
		}
		if isOneOfSeveral && !engine.ByBaseName {
			u.Certainty = lookup.Assumed
		}
		r.uses = append(r.uses, use{u, engine.ByBaseName})
	}
}

// spell gives a use in a file the names that its engine tries, and tells whether it names a template at all.
func (r rootNames) spell(u *lookup.Use, in *fact.File, seeksBeside bool) bool {
	name := withoutFragment(u.Names[0])
	u.Names = []string{name}
	isRelative := lex.StartsWith(name, "./", "../") || seeksBeside && !strings.HasPrefix(name, "/")
	if isRelative && in.Language == fact.Template && !strings.HasPrefix(name, resource.Hole) {
		u.Names = []string{path.Join(path.Dir(r.below(in.Path)), name), name}
	}
	return name != "" && !isRedirect(name) && !strings.ContainsAny(name, " \n<")
}

// withoutFragment cuts off what picks a part of a template: "list :: row", "list.html#row".
func withoutFragment(name string) string {
	name, _, _ = strings.Cut(name, " ::")
	name, _, _ = strings.Cut(name, "#")
	return strings.TrimSpace(name)
}

func (r *reader) add(uses ...lookup.Use) {
	for _, u := range uses {
		r.uses = append(r.uses, use{Use: u})
	}
}
