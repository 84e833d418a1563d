// Package deploy finds the services that a repository deploys: the variables that each is given, the hosts that it
// answers to, and the code that it runs. Package setting has found the declarations; this one says whose they are.
//
// Where it cannot tell whose an entry is, every service of the same group gets it. A service that is said to have
// too much hides a fault, while one that is said to lack a variable would raise a false alarm.
package deploy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Service is one file's description of a container, a process or a function.
type Service struct {
	Name string
	At   fact.Place
	// Group names what is deployed together: a folder's compose files, a chart, a Terraform module.
	Group string
	// Folder holds its code: "." for the root, and "" if that is not known or not in the repository.
	Folder string
	// Guessed is set where only the variables that it is given point to Folder.
	Guessed bool
	// Stock is set on a well-known image, such as a database's.
	Stock   bool
	Hosts   []string
	Entries []Entry
	// Unseen counts the sources of variables that are not in the repository, such as a secret or an ignored file.
	Unseen int

	image string
	// hints holds other names that its folder may go by.
	hints []string
}

// Entry is one variable that a service is given.
type Entry struct {
	Name string
	At   fact.Place
	// Value has the variables in it filled in as far as they are known, and "{}" for the rest.
	Value string
	// From is the entry of an env file or a ConfigMap that supplies the value, if one does.
	From fact.Place
}

// Entry returns the first entry of a name.
func (s *Service) Entry(name string) (Entry, bool) {
	i := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.Name == name })
	if i < 0 {
		return Entry{}, false
	}
	return s.Entries[i], true
}

// Sets tells whether a service is given a variable.
func (s *Service) Sets(name string) bool {
	_, sets := s.Entry(name)
	return sets
}

// Result holds the services, in the order of their platforms and files.
type Result struct {
	Services []*Service
	// folders holds those of all services.
	folders map[string]bool
	// defaults holds, for each variable, the Dockerfiles and env files that give it a value.
	defaults map[string][]*fact.File
}

// reader gathers the services of one scan.
type reader struct {
	*detect.Scan
	settings *setting.Result
	// declared holds the variable that is declared at each place, and inFile each file's declarations in order.
	declared map[fact.Place]string
	inFile   map[*fact.File][]Entry
	services []*Service
	// projects is what projectFolders has found.
	projects []string
}

// Detect finds the services. sites holds all that the scan found.
func Detect(scan *detect.Scan, settings *setting.Result, sites []resource.Site) *Result {
	r := &reader{Scan: scan, settings: settings, declared: map[fact.Place]string{}, inFile: map[*fact.File][]Entry{}}
	result := &Result{folders: map[string]bool{}, defaults: map[string][]*fact.File{}}
	for _, site := range settings.Sites {
		if site.Kind == resource.Env && site.Access == report.Declare && r.declared[site.At] == "" {
			r.declared[site.At] = site.Name
			file, role := site.At.File, settings.RoleOf(site.At.File)
			r.inFile[file] = append(r.inFile[file], entryAt(site.Name, site.At.Node()))
			if file.Language == fact.Dockerfile || !file.Test && (role == setting.EnvFile || role == setting.LocalEnv) {
				result.defaults[site.Name] = append(result.defaults[site.Name], file)
			}
		}
	}
	var composed, others []*fact.File
	for _, file := range scan.Files {
		switch role := settings.RoleOf(file); {
		case file.Test:
		case role == setting.Compose:
			composed = append(composed, file)
		case role == setting.Deployment:
			others = append(others, file)
		}
	}
	r.readCompose(composed)
	r.readKubernetes(others)
	r.readPlatforms(others)
	r.findCode(sites)
	for _, service := range r.services {
		result.folders[service.Folder] = service.Folder != ""
	}
	result.Services = r.services
	return result
}

// FolderOf returns the folder of the services that run a file, or "" if none is known to.
func (r *Result) FolderOf(file string) string {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if r.folders[folder] {
			return folder
		}
		if folder == "." {
			return ""
		}
	}
}

// GroupSets tells whether a variable reaches the code in a folder in any way, where a service's group runs it: from
// another service or an overlay, from the code's Dockerfile, or from an env file that the code may load.
func (r *Result) GroupSets(service *Service, folder, name string) bool {
	setsToo := func(other *Service) bool {
		return other.Group == service.Group && (other.Folder == folder || other.Name == service.Name) &&
			other.Sets(name)
	}
	isOwn := func(file *fact.File) bool {
		owner := r.FolderOf(file.Path)
		return owner == folder || owner == "" && file.Language == fact.Dockerfile
	}
	return slices.ContainsFunc(r.Services, setsToo) || slices.ContainsFunc(r.defaults[name], isOwn)
}

// entriesIn returns the variables that are declared below a node.
func (r *reader) entriesIn(n fact.Node) (entries []Entry) {
	for key := range n.Below(fact.Literal) {
		if name := r.declared[key.At()]; name != "" {
			entries = append(entries, entryAt(name, key))
		}
	}
	return entries
}

// entryAt reads the value that goes with a key: NAME: value, "NAME=value" or {name: NAME, value: value}.
func entryAt(name string, key fact.Node) Entry {
	entry, holder := Entry{Name: name, At: key.At()}, key.Parent()
	switch {
	case key.Role() == fact.Key:
		entry.Value = textOf(holder.Kid(fact.Value))
	case holder.Kind() == fact.Pair:
		entry.Value = textOf(holder.Parent().Entry("value"))
	case holder.Kind() == fact.Text:
		_, entry.Value, _ = strings.Cut(textOf(holder), "=")
	default:
		_, entry.Value, _ = strings.Cut(key.Name(), "=")
	}
	return entry
}

// textOf returns a scalar's text, with a hole for each part that a template fills in.
func textOf(n fact.Node) string {
	switch n.Kind() {
	case fact.None, fact.Null, fact.Map, fact.List:
		return ""
	case fact.Literal, fact.Number, fact.Bool:
		return n.Name()
	case fact.Text:
		var text strings.Builder
		for piece := range n.Kids(fact.Item) {
			text.WriteString(textOf(piece))
		}
		return text.String()
	}
	return resource.Hole
}

// plainText returns the first of some scalars that has a text without holes.
func plainText(nodes ...fact.Node) string {
	for _, n := range nodes {
		if text := textOf(n); text != "" && !strings.Contains(text, resource.Hole) {
			return text
		}
	}
	return ""
}

// itemsOf returns a list's items, or a lone value as the only one.
func itemsOf(n fact.Node) []fact.Node {
	if n.Kind() == fact.List || !n.OK() {
		return slices.Collect(n.Kids(fact.Item))
	}
	return []fact.Node{n}
}

func stemOf(file *fact.File) string {
	stem, _, _ := strings.Cut(path.Base(file.Path), ".")
	return cmp.Or(stem, path.Base(file.Path))
}

// shareLoose gives the services of one group each entry of its files that none of them has.
func (r *reader) shareLoose(services []*Service, files []*fact.File) {
	taken := map[fact.Place]bool{}
	for _, service := range services {
		for _, entry := range service.Entries {
			taken[entry.At], taken[entry.From] = true, true
		}
	}
	var loose []Entry
	for _, file := range files {
		for _, entry := range r.inFile[file] {
			if !taken[entry.At] {
				loose = append(loose, entry)
			}
		}
	}
	for _, service := range services {
		service.Entries = append(service.Entries, loose...)
	}
}

// byGroup splits files by their groups, in order. A file whose group is "" is left out.
func byGroup(files []*fact.File, groupOf func(*fact.File) string) (groups []string, members map[string][]*fact.File) {
	members = map[string][]*fact.File{}
	for _, file := range files {
		if group := groupOf(file); group != "" {
			if members[group] == nil {
				groups = append(groups, group)
			}
			members[group] = append(members[group], file)
		}
	}
	return groups, members
}
