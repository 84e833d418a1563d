package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/deploy"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// renamedReads returns the reads that the change gives a new name, while the deployment still sets only the old one.
func (v *variables) renamedReads() (broken []rule.Reference) {
	c := v.change
	written := map[string][]resource.Site{}
	for _, site := range c.head.Sites {
		if !deploy.IsRun(c.head.Found.Settings, site) {
			continue
		}
		site = whereSpelled(site)
		isListed := func(other resource.Site) bool { return other.At == site.At && other.Name == site.Name }
		if path := site.At.File.Path; c.isNewLine(site.At) && !slices.ContainsFunc(written[path], isListed) {
			written[path] = append(written[path], site)
		}
	}
	for _, old := range c.base.Sites {
		if len(written) == 0 || !c.base.Found.Settings.IsRead(old) {
			continue
		}
		old = whereSpelled(old)
		candidates := written[c.pathNow(old.At.File.Path)]
		if len(candidates) == 0 {
			continue
		}
		read, isRenamed := v.renamed(old, candidates)
		if !isRenamed {
			continue
		}
		staleAt := v.staleEntry
		if old.Kind == resource.Config {
			staleAt = v.staleOverride
		}
		if stale, isStale := staleAt(old.Name, read); isStale {
			broken = append(broken, v.reference(read, resource.Verdict{
				Cause: stale, Fix: "Rename the variable there too, or keep the old name here.",
				Problem: fmt.Sprintf("this change renames the read of %s to %s, and %s still sets the old name",
					old.Name, read.Name, stale.File.Path),
			}))
		}
	}
	return broken
}

// whereSpelled moves a read to the constant that holds its name, if one does, since a rename is made there.
func whereSpelled(read resource.Site) resource.Site {
	if name := read.Symbol.Kid(fact.Value); name.Kind() == fact.Literal && name.Name() == read.Name {
		read.At = name.At()
	}
	return read
}

// renamedLooseEntries returns the reads of a variable whose entry the change renames, where the entry is given to no
// service that has known code, as in the values of a chart whose templates are a dependency's.
func (v *variables) renamedLooseEntries() (broken []rule.Reference) {
	c := v.change
	isPlaced := map[fact.Place]bool{}
	for _, s := range c.base.Found.Deployed.Services {
		for _, entry := range s.Entries {
			isPlaced[entry.At] = isPlaced[entry.At] || s.Stock || s.Folder != ""
		}
	}
	for _, old := range v.before.Declarations() {
		isLoose := !isPlaced[old.At] && c.base.Found.Settings.RoleOf(old.At.File) == setting.Deployment
		if !isLoose || old.At.File.Test || c.stands(old.At) || setting.IsAmbient(old.Name) {
			continue
		}
		successor := v.respelledKey(old.At)
		if successor == "" || setting.IsReadByLibrary(successor) || v.mayRead(deployed{}, successor) {
			continue
		}
		for _, read := range v.readsMeantBy(old) {
			broken = append(broken, v.reference(read, resource.Verdict{
				Cause:   old.At,
				Removal: resource.Removal{RenamedTo: successor, By: "this change, in " + old.At.File.Path},
			}))
		}
	}
	return broken
}

// readsMeantBy returns the reads of an entry's variable in the project that a key around the entry is named after.
func (v *variables) readsMeantBy(entry resource.Site) []resource.Site {
	var folders, keys []string
	folderOf := func(read resource.Site) string { return v.change.head.Scan.Projects.Service(read.At.File.Path) }
	for _, read := range v.reads[entry.Name] {
		if !slices.Contains(folders, folderOf(read)) {
			folders = append(folders, folderOf(read))
		}
	}
	for pair := entry.At.Node().Enclosing(fact.Pair); pair.OK(); pair = pair.Parent().Enclosing(fact.Pair) {
		keys = append(keys, pair.Kid(fact.Key).Name())
	}
	meant := deploy.NamedAfter(folders, keys)
	return slices.DeleteFunc(slices.Clone(v.reads[entry.Name]), func(read resource.Site) bool {
		return meant == "" || folderOf(read) != meant
	})
}

// renamed returns the read that stands in the place of an old one, among some on new lines of its file.
func (v *variables) renamed(old resource.Site, candidates []resource.Site) (resource.Site, bool) {
	first, last := v.change.edit(candidates[0].At.File.Path).replacement(old.At.Line())
	inPlace := slices.DeleteFunc(slices.Clone(candidates), func(read resource.Site) bool {
		return read.Kind != old.Kind || read.At.Line() < first || last < read.At.Line()
	})
	if slices.ContainsFunc(candidates, func(read resource.Site) bool { return read.Name == old.Name }) {
		return old, false
	}
	for _, read := range inPlace {
		isSupplied := setting.IsAmbient(read.Name) || v.Namespace.Lookup(read).State == resource.Provided
		isOnlyOne := first == last && len(inPlace) == 1 && !read.Fallback && !old.Fallback && read.Kind == resource.Env
		if !isSupplied && (isOnlyOne || isRespelled(old.At, old.Name, read.At, read.Name)) {
			return read, true
		}
	}
	return old, false
}

// staleEntry returns where a read's deployment sets its old name, if that does not set the new one too. A read with a
// fallback has lost its setting only if nothing else takes that.
func (v *variables) staleEntry(old string, read resource.Site) (at fact.Place, isStale bool) {
	// A stock image or a library may be what the old entry is for.
	isUnread := len(v.reads[old]) == 0 && !setting.IsReadByLibrary(old)
	if v.mayHaveMoved(read.Name) {
		return at, false
	}
	for _, s := range v.services {
		entry, sets := s.now.Entry(old)
		isOwn := len(v.own(s, []resource.Site{read})) > 0 || s.folder == "" && isUnread && !s.now.Guessed
		isNeeded := !read.Fallback || len(v.own(s, v.reads[old])) == 0
		if sets && isOwn && isNeeded && !v.change.head.Found.Deployed.GroupSets(s.now, s.folder, read.Name) {
			return entry.At, true
		}
	}
	before := read
	before.Name = old
	declared := v.Namespace.Lookup(before)
	isUndeclared := v.Namespace.Lookup(read).State != resource.Live && !v.change.head.Found.Settings.Provides(read.Name)
	return declared.Cause, isUnread && isUndeclared && declared.State == resource.Live && !v.wasOthers(before)
}

// staleOverride returns where a read's service still overrides the old config key, which nothing reads any more.
func (v *variables) staleOverride(old string, read resource.Site) (at fact.Place, isStale bool) {
	overrides := func(key string) func(deploy.Entry) bool {
		return func(entry deploy.Entry) bool { return setting.Flat(entry.Name) == setting.Flat(key) }
	}
	for _, s := range v.services {
		i := slices.IndexFunc(s.now.Entries, overrides(old))
		if i < 0 || !strings.Contains(old, ".") || slices.ContainsFunc(s.now.Entries, overrides(read.Name)) {
			continue
		}
		if entry := s.now.Entries[i]; len(v.own(s, []resource.Site{read})) > 0 && !v.mayRead(s, entry.Name) {
			return entry.At, true
		}
	}
	return at, false
}

// unusedEntries returns a finding for each entry of a service whose last read the change removes.
func (v *variables) unusedEntries() (findings []rule.Finding) {
	c := v.change
	wasRead := map[string][]resource.Site{}
	for _, site := range c.base.Sites {
		if site.Kind == resource.Env && deploy.IsRun(c.base.Found.Settings, site) && !c.stands(site.At) {
			wasRead[site.Name] = append(wasRead[site.Name], site)
		}
	}
	var unused []deploy.Entry
	isUsed := map[fact.Place]bool{}
	for _, s := range v.services {
		for _, entry := range s.now.Entries {
			isListed := c.head.Found.Settings.RoleOf(entry.At.File) == setting.Template
			if wasRead[entry.Name] == nil || isListed || setting.IsAmbient(entry.Name) ||
				setting.IsReadByLibrary(entry.Name) {
				continue
			}
			isUsed[entry.At] = isUsed[entry.At] || v.mayRead(s, entry.Name)
			if s.folder == "" || len(v.own(s, wasRead[entry.Name])) > 0 {
				unused = append(unused, entry)
			}
		}
	}
	for _, entry := range unused {
		if !isUsed[entry.At] {
			isUsed[entry.At] = true
			findings = append(findings, rule.Finding{
				Rule:      rule.UnusedDeclaration,
				Risk:      report.Medium,
				Resources: []string{resource.Env.ID(entry.Name)},
				At:        entry.At,
				Message:   fmt.Sprintf("nothing uses env variable %s; this change removes its last use", entry.Name),
				Fix:       "Remove the entry, or give it the name that the code reads now.",
			})
		}
	}
	return findings
}

// mayRead tells whether anything that is not another service's code reads a variable, or spells its name.
func (v *variables) mayRead(s deployed, name string) bool {
	head := v.change.head
	isWithin := func(file *fact.File) bool {
		folder := head.Found.Deployed.FolderOf(file.Path)
		return !file.Test && (s.folder == "" || folder == "" || folder == "." || folder == s.folder)
	}
	spells := func(file *fact.File) bool {
		return file.Language.IsCode() && isWithin(file) && file.Root().Mentions(name)
	}
	isRead := func(site resource.Site) bool {
		isSame := site.Kind == resource.Env && site.Name == name ||
			site.Kind == resource.Config && setting.Flat(site.Name) == setting.Flat(name)
		return isSame && site.Refers() && isWithin(site.At.File) &&
			head.Found.Settings.RoleOf(site.At.File) != setting.Compose
	}
	return slices.ContainsFunc(head.Sites, isRead) || slices.ContainsFunc(head.Scan.Files, spells)
}
