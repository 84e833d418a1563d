package impact

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowscan/shadowscan/internal/ask/snapshot"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// subject is what a target stands for.
type subject struct {
	resources []string
	// code holds the definitions that were named, or the Roots of the files.
	code []fact.Node
}

// Find returns the resources and the code that a target stands for. path is the target taken as a path below the root.
func Find(scan *snapshot.Scan, target, path string) (ids []string, code []fact.Node, err error) {
	s, err := find(scan, target, path)
	return s.resources, s.code, err
}

// find works out what a target stands for. path is the target taken as a path below the root.
func find(scan *snapshot.Scan, target, path string) (subject, error) {
	ids := resourcesOf(scan.Report.Sites)
	files := scan.Files
	if s, ok := inFiles(scan, path, false); ok {
		return s, nil
	}
	for _, anyCase := range []bool{false, true} {
		s := subject{resources: named(ids, target, anyCase)}
		isResource := len(s.resources) > 0
		for _, definition := range definitionsNamed(files, target, anyCase) {
			// Beside a resource of that name, a symbol that stands for none is only a namesake.
			if bound := boundBy(scan, definition); len(bound) > 0 || !isResource {
				s.resources, s.code = append(s.resources, bound...), append(s.code, definition)
			}
		}
		if len(s.resources)+len(s.code) > 0 {
			return s, nil
		}
		if s, ok := inFiles(scan, path, true); ok {
			return s, nil
		}
	}
	return subject{}, unknown(target, ids, namesIn(files))
}

// inFiles takes a path for FILE, FILE:LINE or FILE:SYMBOL. Loosely, it may also be a folder, or the end of a path.
func inFiles(scan *snapshot.Scan, path string, loosely bool) (s subject, ok bool) {
	path, part, _ := strings.Cut(path, ":")
	for _, file := range scan.Files {
		fitsLoosely := loosely && (strings.HasPrefix(file.Path, path+"/") || strings.HasSuffix(file.Path, "/"+path))
		if file.Path != path && !fitsLoosely {
			continue
		}
		line, err := strconv.Atoi(strings.Split(part, ":")[0])
		switch {
		case part == "":
			all := standsFor(scan.SitesIn(file), func(resource.Site) bool { return true })
			s.resources, ok = append(s.resources, all...), true
			s.code = append(s.code, file.Root())
		case err == nil:
			s.addLine(scan, file, line)
		default:
			for _, definition := range definitionsNamed([]*fact.File{file}, part, false) {
				s.resources, s.code = append(s.resources, boundBy(scan, definition)...), append(s.code, definition)
			}
		}
	}
	s.code = slices.DeleteFunc(s.code, func(n fact.Node) bool { return !n.OK() })
	return s, ok || len(s.resources)+len(s.code) > 0
}

// addLine adds what a line binds or declares, else what it uses, else the definition that holds it.
func (s *subject) addLine(scan *snapshot.Scan, file *fact.File, line int) {
	onLine := func(site resource.Site) bool { return site.At.Line() == line }
	s.resources = append(s.resources, standsFor(scan.SitesIn(file), onLine)...)
	if len(s.resources) > 0 {
		return
	}
	for _, site := range scan.SitesIn(file) {
		if onLine(site) {
			s.resources = append(s.resources, site.Resource())
		}
	}
	if span := file.LineSpan(line); len(s.resources) == 0 && span.End > span.Start {
		definition := fact.Place{File: file, Offset: span.End - 1}.Node().Definition()
		s.resources, s.code = boundBy(scan, definition), append(s.code, definition)
	}
}

// standsFor returns what the chosen sites bind, declare or drop.
func standsFor(sites []resource.Site, chosen func(resource.Site) bool) []string {
	var ids []string
	for _, site := range sites {
		if !site.Access.IsUse() && chosen(site) {
			ids = append(ids, site.Resource())
		}
	}
	return ids
}

// boundBy returns what a definition, or anything inside it, binds or declares.
func boundBy(scan *snapshot.Scan, definition fact.Node) []string {
	if !definition.OK() {
		return nil
	}
	span := definition.SpanWithAnnotations()
	ids := standsFor(scan.SitesIn(definition.File()), func(site resource.Site) bool {
		return site.Symbol == definition || span.Start <= site.At.Offset && site.At.Offset < span.End
	})
	if definition.Kind() == fact.Var {
		return ids
	}
	// A router names a handler on the line that registers its route.
	for _, reference := range scan.ReferencesTo(definition) {
		if reference.Role() != fact.Callee || reference.Parent().Role() == fact.Arg {
			ids = append(ids, standsFor(scan.SitesIn(reference.File()), func(site resource.Site) bool {
				isHandler := site.Kind == resource.Route && site.Access == report.Declare
				return isHandler && site.At.Line() == reference.At().Line()
			})...)
		}
	}
	return ids
}

// eachDefinition visits what a file defines outside functions.
func eachDefinition(holder fact.Node, visit func(fact.Node)) {
	for n := range holder.Kids(fact.Body) {
		kind := n.Kind()
		isDefinition := kind == fact.Class || kind == fact.Func || kind == fact.Var && resolve.IsGlobal(n)
		if isDefinition && n.Name() != "" && n.Name()[0] != '#' {
			visit(n)
		}
		if kind == fact.Class || kind == fact.Block {
			eachDefinition(n, visit)
		}
	}
}

// definitionsNamed finds User, User.email, Admin::User or User#save. Those of tests count only if there is no other.
func definitionsNamed(files []*fact.File, name string, anyCase bool) []fact.Node {
	name = strings.NewReplacer("::", ".", "#", ".", "->", ".", `\`, ".", "()", "", "$", "").Replace(name)
	last := name[strings.LastIndexByte(name, '.')+1:]
	var found, inTests []fact.Node
	for _, file := range files {
		eachDefinition(file.Root(), func(n fact.Node) {
			if !strings.EqualFold(strings.TrimPrefix(n.Name(), "$"), last) || n.Has(fact.New) {
				return
			}
			full, want := "."+moduleName(file)+"."+strings.ReplaceAll(n.Qualified(), "$", ""), "."+name
			if anyCase {
				full, want = strings.ToLower(full), strings.ToLower(want)
			}
			switch {
			case !strings.HasSuffix(full, want):
			case file.Test:
				inTests = append(inTests, n)
			default:
				found = append(found, n)
			}
		})
	}
	if len(found) == 0 {
		return inTests
	}
	return found
}

// moduleName returns what may qualify the names that a file defines: its package, else its dotted path.
func moduleName(file *fact.File) string {
	if file.Package != "" {
		return file.Package
	}
	stem := file.Path[:max(strings.LastIndexByte(file.Path, '.'), 0)]
	return strings.ReplaceAll(strings.TrimSuffix(stem, "/__init__"), "/", ".")
}

// namesIn returns the paths of files, and the names of what they define.
func namesIn(files []*fact.File) []string {
	names := map[string]bool{}
	for _, file := range files {
		names[file.Path] = true
		if !file.Test {
			eachDefinition(file.Root(), func(n fact.Node) { names[n.Qualified()] = true })
		}
	}
	return slices.Sorted(maps.Keys(names))
}
