package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// removals is the namespace of one kind across a change: a name is gone if the base had it and the work tree has not.
type removals struct {
	resource.Namespace
	change *change
	before resource.Namespace
	// added holds the declarations that only the work tree has.
	added []resource.Site
}

// namespaces returns the namespaces that the work tree's uses are held against.
func (c *change) namespaces() resource.Namespaces {
	all := resource.Namespaces{}
	for kind, now := range c.head.Found.Namespaces {
		r := &removals{Namespace: now.Namespace, change: c, before: c.base.Found.Namespaces[kind].Namespace}
		for _, declaration := range now.Declarations() {
			if c.isWritten(declaration.At.File.Path) && r.before.Lookup(declaration).State != resource.Live {
				r.added = append(r.added, declaration)
			}
		}
		all[kind] = resource.Names{Kind: now.Kind, Namespace: r}
		if kind == resource.Key {
			all[kind] = resource.Names{Kind: now.Kind, Namespace: newRouteKeys(r)}
		}
		if kind == resource.Env {
			c.variables = c.newVariables(r)
			all[kind] = resource.Names{Kind: now.Kind, Namespace: c.variables}
		}
		if kind == resource.Route {
			all[kind] = resource.Names{Kind: now.Kind, Namespace: c.newRoutes(r)}
		}
	}
	return all
}

// Lookup says what became of the name at a site of either revision.
func (r *removals) Lookup(site resource.Site) resource.Verdict {
	now := r.Namespace.Lookup(site)
	if now.State == resource.Gone || now.State == resource.Provided || now.State == resource.Live && !now.Borrowed {
		return now
	}
	before := r.before.Lookup(site)
	if now.Removal.Migration && before.State == resource.Live && !before.Borrowed {
		return resource.Verdict{State: resource.Gone, Cause: now.Cause, Removal: now.Removal}
	}
	if before.State != resource.Live || !r.isLost(site, before, now) {
		return now
	}
	verdict := r.gone(before.Cause)
	if search, isSearched := r.Namespace.(resource.Search); isSearched {
		// The site may hold a relative name, and nothing need use the new one yet.
		verdict.Resources, verdict.Removal.RenamedTo = before.Resources, r.foundSuccessor(search, site, before.Cause)
	}
	return verdict
}

// foundSuccessor is successor for a kind that lists only the declarations in use.
func (r *removals) foundSuccessor(search resource.Search, site resource.Site, declared fact.Place) string {
	candidates := search.DeclaredIn(r.change.pathNow(declared.File.Path), site)
	isOld := func(s resource.Site) bool { return r.before.Lookup(s).State == resource.Live }
	added := slices.DeleteFunc(candidates, isOld)
	return (&removals{change: r.change, added: added}).successor(declared)
}

// isLost tells whether a name that the base declared is known to be gone for a site.
func (r *removals) isLost(site resource.Site, before, now resource.Verdict) bool {
	c := r.change
	switch {
	case before.Cause.File != nil && c.isUnreadable(c.pathNow(before.Cause.File.Path)):
		return false
	case site.Kind == resource.Env && c.isDeletedEnvFile(before.Cause.File):
		// It was one machine's, or an example. What still loads it is a broken use of the file.
		return false
	case now.State == resource.Live:
		// Another project's name of old is no stand-in, but the declaration may have moved there.
		return !before.Borrowed && !c.isNewLine(now.Cause)
	case now.State == resource.Unread:
		// A computed declaration that the base had too did not declare this name.
		return !c.isNewLine(now.Cause)
	case site.Kind == resource.Column:
		// A column that goes with its table is reported as the table.
		_, table := resource.Split(resource.TableOf(site.Resource()))
		_, hasTable := c.head.Report.Schema[table]
		return hasTable
	}
	return true
}

// gone is the verdict on a name that the base declared at a place.
func (r *removals) gone(declared fact.Place) resource.Verdict {
	verdict := resource.Verdict{State: resource.Gone, Cause: declared, Removal: resource.Removal{By: "this change"}}
	if declared.File != nil {
		verdict.Removal.By = fmt.Sprintf("this change, in %s", declared.File.Path)
		verdict.Removal.RenamedTo = r.successor(declared)
	}
	return verdict
}

// successor returns the new name that is declared in the place of an old declaration, if there is just one.
func (r *removals) successor(declared fact.Place) string {
	path := r.change.pathNow(declared.File.Path)
	first, last := r.change.edit(path).replacement(declared.Line())
	if line := r.change.edit(path).lineNow(declared.Line()); line > 0 && path != declared.File.Path {
		// The name may come from the file's path.
		first, last = line, line
	}
	var names []string
	for _, site := range r.added {
		isInPlace := first <= site.At.Line() && site.At.Line() <= last
		isMovedFile := path != declared.File.Path && declared.Offset == 0 && site.At.Offset == 0
		if site.At.File.Path == path && (isInPlace || isMovedFile) && !slices.Contains(names, site.Name) {
			names = append(names, site.Name)
		}
	}
	if len(names) != 1 {
		return ""
	}
	if r.added[0].Kind == resource.Column {
		// A migration's rename says the column without its table, too.
		return resource.Bare(resource.Column.ID(names[0]))
	}
	return names[0]
}

// isWritten tells whether the change adds, moves or alters a file.
func (c *change) isWritten(path string) bool {
	return c.baseFiles[path] == nil || c.edit(path).isChanged()
}

func (c *change) isDeletedEnvFile(file *fact.File) bool {
	return file != nil && file.Language == fact.Dotenv && c.headFiles[c.pathNow(file.Path)] == nil
}

// isNewLine tells whether a place of the work tree stands on a line that the change wrote.
func (c *change) isNewLine(at fact.Place) bool {
	return at.File != nil && c.edit(at.File.Path).touches(at.Line(), at.Line())
}

// isUnreadable tells whether a file of the work tree was skipped, and so may declare all that it did.
func (c *change) isUnreadable(path string) bool {
	_, skipped := slices.BinarySearchFunc(c.head.Report.Skipped, path, func(s report.Skipped, path string) int {
		return strings.Compare(s.File, path)
	})
	return skipped
}

// dropped returns the names that the change removes, of every kind. A declaration whose line still stands counts only
// if a finding speaks of it: a detector may declare a name just because something uses it.
func (c *change) dropped(findings []report.Finding) []report.Dropped {
	list := without(c.head.Report.Dropped, c.base.Report.Dropped, func(d report.Dropped) string { return d.Resource })
	listed, broken := map[string]bool{}, map[string]bool{}
	for _, d := range c.head.Report.Dropped {
		listed[d.Resource] = true
	}
	for _, f := range findings {
		if f.Rule == rule.BrokenReference {
			broken[f.Resources[0]] = true
		}
	}
	for _, kind := range c.base.Scan.Settings.AllKinds() {
		for _, declaration := range c.base.Found.Namespaces[resource.Kind(kind.Name)].Declarations() {
			id := declaration.Resource()
			if listed[id] || !broken[id] && c.stands(declaration.At) {
				continue
			}
			if verdict := c.names.Lookup(declaration); verdict.State == resource.Gone {
				listed[id], list = true, append(list, describeDropped(declaration, verdict))
			}
		}
	}
	for _, d := range c.unroutedKeys {
		if !listed[d.Resource] {
			listed[d.Resource], list = true, append(list, d)
		}
	}
	return list
}

func describeDropped(declaration resource.Site, verdict resource.Verdict) report.Dropped {
	d := report.Dropped{Resource: declaration.Resource(), Cause: engine.Locate(declaration.At)}
	switch to := verdict.Removal.RenamedTo; {
	case to == "":
	case declaration.Kind == resource.Column:
		d.RenamedTo = strings.TrimSuffix(d.Resource, resource.Bare(d.Resource)) + to
	default:
		d.RenamedTo = declaration.Kind.ID(to)
	}
	return d
}

// stands tells whether a place of the base is still there, in the same file and on an unchanged line.
func (c *change) stands(at fact.Place) bool {
	_, listed := slices.BinarySearch(c.head.Scan.Paths, at.File.Path)
	return listed && (at.Offset == 0 && !at.Node().OK() || c.edit(at.File.Path).lineNow(at.Line()) > 0)
}
