package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/deploy"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// deployed is one service in both revisions, with the folder of its code.
type deployed struct {
	before, now *deploy.Service
	folder      string
}

// variables is the namespace of env variables across a change, which knows the service that each belongs to.
type variables struct {
	*removals
	services []deployed
	// reads holds the work tree's reads in what services run, by variable. configReads holds those of nested config
	// keys by their flat spelling, under which Spring, .NET and others let a variable override them.
	reads, configReads map[string][]resource.Site
}

func (c *change) newVariables(plain *removals) *variables {
	v := &variables{removals: plain, reads: map[string][]resource.Site{}, configReads: map[string][]resource.Site{}}
	for _, before := range c.base.Found.Deployed.Services {
		if now := c.serviceNow(before); now != nil && !now.Stock {
			v.services = append(v.services, deployed{before, now, cmp.Or(now.Folder, before.Folder)})
		}
	}
	for _, site := range c.head.Sites {
		switch {
		case !deploy.IsRun(c.head.Found.Settings, site):
		case site.Kind == resource.Env:
			v.reads[site.Name] = append(v.reads[site.Name], site)
		case strings.Contains(site.Name, "."):
			v.configReads[setting.Flat(site.Name)] = append(v.configReads[setting.Flat(site.Name)], site)
		}
	}
	return v
}

// serviceNow returns what has become of a service of the base: its namesake in the same file, or else in its group.
func (c *change) serviceNow(before *deploy.Service) (moved *deploy.Service) {
	for _, now := range c.head.Found.Deployed.Services {
		switch {
		case now.Name != before.Name:
		case now.At.File.Path == c.pathNow(before.At.File.Path):
			return now
		case now.Group == before.Group && c.isNewLine(now.At):
			moved = now
		}
	}
	return moved
}

// Lookup spares a read whose variable may now come from where the scan cannot see, or was never its own service's.
func (v *variables) Lookup(site resource.Site) resource.Verdict {
	verdict := v.removals.Lookup(site)
	if verdict.State == resource.Gone && site.Refers() && (v.mayHaveMoved(site.Name) || v.wasOthers(site)) {
		return resource.Verdict{}
	}
	return verdict
}

// mayHaveMoved tells whether the change gives a service that had a variable a new source outside the repository, or
// sets the variable on a line that was not understood, such as a Makefile's or an inline patch's.
func (v *variables) mayHaveMoved(name string) bool {
	c := v.change
	for _, s := range v.services {
		if s.before.Sets(name) && s.now.Unseen > s.before.Unseen {
			return true
		}
	}
	for _, file := range c.head.Scan.Files {
		if !file.Test && c.baseFiles[file.Path] != file && v.setsUnread(file, name) {
			return true
		}
	}
	return false
}

// setsUnread tells whether a new line of a file gives a value to a variable, and has no site for it.
func (v *variables) setsUnread(file *fact.File, name string) bool {
	for piece := range file.Root().Below(fact.Literal) {
		text := piece.Name()
		isSet := text == name && piece.Role() == fact.Key || lex.ContainsAny(text, name+"=", "name: "+name, name+": ")
		at := piece.At().Plus(max(strings.Index(text, name), 0))
		isWhole := isSet && (at.Offset == piece.At().Offset || !lex.IsWordByte(text[at.Offset-piece.At().Offset-1]))
		if !isWhole || !v.change.isNewLine(at) {
			continue
		}
		isSite := func(site resource.Site) bool {
			return site.At.File == file && site.Name == name && site.At.Line() == at.Line()
		}
		if !slices.ContainsFunc(v.change.head.Sites, isSite) {
			return true
		}
	}
	return false
}

// wasOthers tells whether a read is in a service's own code, and the base gave its variable only to other services.
func (v *variables) wasOthers(read resource.Site) bool {
	base := v.change.base
	folder := base.Found.Deployed.FolderOf(read.At.File.Path)
	if folder != cmp.Or(base.Scan.Projects.Service(read.At.File.Path), ".") || !read.At.File.Language.IsCode() {
		return false
	}
	isOthers := map[fact.Place]bool{}
	for _, s := range base.Found.Deployed.Services {
		entry, sets := s.Entry(read.Name)
		if sets && !s.Stock && (s.Folder == "" || s.Guessed || s.Folder == folder || s.Folder == ".") {
			return false
		}
		isOthers[entry.At] = sets
	}
	return !slices.ContainsFunc(v.before.Declarations(), func(declaration resource.Site) bool {
		return declaration.Name == read.Name && !isOthers[declaration.At]
	})
}

// own returns those of some reads that stand in a service's code.
func (v *variables) own(s deployed, reads []resource.Site) []resource.Site {
	return slices.DeleteFunc(slices.Clone(reads), func(read resource.Site) bool {
		folder := v.change.head.Found.Deployed.FolderOf(read.At.File.Path)
		// A guess may not outlive the change, which then leaves the folder without a service.
		isInside := s.folder == "." || strings.HasPrefix(read.At.File.Path, s.folder+"/")
		return s.folder == "" || folder != s.folder && (s.now.Folder != "" || !isInside || len(folder) > len(s.folder))
	})
}

func (v *variables) reference(site resource.Site, verdict resource.Verdict) rule.Reference {
	verdict.State = resource.Gone
	return rule.Reference{Site: site, Kind: v.change.names[resource.Env].Kind, Verdict: verdict}
}

// unsetReads returns the reads whose own service the change stops giving the variable, though others may still have it.
func (v *variables) unsetReads() (broken []rule.Reference) {
	for _, s := range v.services {
		for _, entry := range s.before.Entries {
			cause, successor, isLost := v.lossOf(s, entry)
			if !isLost {
				continue
			}
			what := "no longer sets it"
			if successor != "" {
				what = "now sets " + successor + " in its place"
			}
			for _, read := range v.own(s, slices.Concat(v.reads[entry.Name], v.configReads[setting.Flat(entry.Name)])) {
				needsIt := !read.Fallback && read.Kind == resource.Env
				if needsIt || successor != "" {
					broken = append(broken, v.reference(read, resource.Verdict{
						Cause: cause, Resources: []string{resource.Env.ID(entry.Name)},
						Removal: resource.Removal{RenamedTo: successor},
						Problem: fmt.Sprintf("service %s reads env variable %s, and %s %s",
							s.now.Name, entry.Name, cause.File.Path, what),
						Fix: "Give the variable the same name in the deployment and in the code.",
					}))
				}
			}
		}
	}
	return broken
}

// lossOf tells whether a service has lost an entry, where it stood, and to what it was renamed. A rename is a fault of
// the one service. A plain removal is one only if nothing else can give the code the variable.
func (v *variables) lossOf(s deployed, entry deploy.Entry) (cause fact.Place, successor string, isLost bool) {
	c := v.change
	if now, stays := s.now.Entry(entry.Name); stays {
		if entry.From.File == nil || now.From.File != nil || c.isNewLine(now.At) {
			return cause, "", false
		}
		successor = v.respelledKey(entry.From)
		return entry.From, successor, successor != ""
	}
	if c.isUnreadable(c.pathNow(entry.At.File.Path)) || v.Namespace.Lookup(envRead(entry)).State == resource.Provided {
		return cause, "", false
	}
	isSetStill := c.head.Found.Deployed.GroupSets(s.now, s.folder, entry.Name)
	if successor = v.successorOf(s, entry); successor != "" {
		return entry.At, successor, !isSetStill || !s.before.Guessed || v.readsMuchOf(s)
	}
	return entry.At, "", !isSetStill && s.now.Unseen == 0 && !setting.IsAmbient(entry.Name) &&
		!v.mayHaveMoved(entry.Name)
}

// convincingReads is how many of a service's variables its supposed code must read, to leave no doubt that it is.
const convincingReads = 3

func (v *variables) readsMuchOf(s deployed) bool {
	count := 0
	for _, entry := range s.before.Entries {
		if !setting.IsAmbient(entry.Name) && !setting.IsReadByLibrary(entry.Name) &&
			len(v.own(s, v.reads[entry.Name])) > 0 {
			count++
		}
	}
	return count >= convincingReads
}

func envRead(entry deploy.Entry) resource.Site {
	return resource.Site{Kind: resource.Env, Name: entry.Name, Access: report.Read, At: entry.At}
}

// successorOf returns the name of the entry that took another's place, if it is like that one and nothing reads it.
func (v *variables) successorOf(s deployed, old deploy.Entry) string {
	path := v.change.pathNow(old.At.File.Path)
	first, last := v.change.edit(path).replacement(old.At.Line())
	for _, now := range s.now.Entries {
		isInPlace := now.At.File.Path == path && first <= now.At.Line() && now.At.Line() <= last
		if !isInPlace || s.before.Sets(now.Name) || setting.IsAmbient(now.Name) || setting.IsReadByLibrary(now.Name) {
			continue
		}
		isRead := len(v.reads[now.Name])+len(v.configReads[setting.Flat(now.Name)]) > 0
		if !isRead && isRespelled(old.At, old.Name, now.At, now.Name) {
			return now.Name
		}
	}
	return ""
}

// respelledKey returns the key that the change writes in the place of one whose value it keeps, or "".
func (v *variables) respelledKey(old fact.Place) string {
	file := v.change.headFiles[v.change.pathNow(old.File.Path)]
	if file == nil {
		return ""
	}
	first, last := v.change.edit(file.Path).replacement(old.Line())
	before, _, _ := strings.Cut(old.Node().Name(), "=")
	for key := range file.Root().Below(fact.Literal) {
		name, _, _ := strings.Cut(key.Name(), "=")
		isInPlace := first <= key.At().Line() && key.At().Line() <= last
		if isInPlace && name != before && name != "" && isRespelled(old, before, key.At(), name) {
			return name
		}
	}
	return ""
}

// isRespelled tells whether two lines are the same but for a name, and for any identifier that is made of its words.
func isRespelled(old fact.Place, oldName string, now fact.Place, name string) bool {
	without := func(at fact.Place) string {
		line := strings.ToLower(strings.TrimSpace(lineAt(at)))
		words := strings.FieldsFunc(
			strings.ToLower(oldName+"_"+name),
			func(c rune) bool { return strings.ContainsRune("_-.", c) },
		)
		slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		for _, word := range append(words, "_", "-") {
			line = strings.ReplaceAll(line, word, "")
		}
		return line
	}
	return without(old) == without(now)
}
