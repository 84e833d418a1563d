package setting

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Unread returns the entries of env templates that nothing reads. In doubt a variable counts as read: where a
// library is known to read it, it overrides a config key, or some code or unparsed file holds its whole name.
func (r *Result) Unread(scan *detect.Scan, sites []resource.Site) []resource.Site {
	var entries []resource.Site
	read, overridden := map[string]bool{}, map[string]bool{}
	for _, site := range sites {
		switch {
		case site.Kind == resource.Config:
			overridden[Flat(site.Name)] = true
		case site.Kind != resource.Env:
		case site.Access == report.Read || site.Access == report.Bind:
			read[strings.ToUpper(site.Name)] = true
		case site.Access == report.Declare && r.roles[site.At.File] == Template:
			entries = append(entries, site)
		}
	}
	unread := map[string]bool{}
	for _, entry := range entries {
		name := entry.Name
		_, unprefixed, _ := strings.Cut(name, "_")
		overrides := overridden[Flat(name)] || strings.Contains(unprefixed, "_") && overridden[Flat(unprefixed)]
		if !read[strings.ToUpper(name)] && !r.passed[name] && !overrides && !IsAmbient(name) && !IsReadByLibrary(name) {
			unread[name] = true
		}
	}
	if len(unread) > 0 {
		dropMentioned(scan, unread)
	}
	return slices.DeleteFunc(entries, func(entry resource.Site) bool { return !unread[entry.Name] })
}

// Flat spells spring.datasource.url and SPRING_DATASOURCE_URL alike.
func Flat(name string) string { return strings.ReplaceAll(loose(name), ".", "") }

func dropMentioned(scan *detect.Scan, unread map[string]bool) {
	for _, file := range scan.Files {
		if !file.Language.IsCode() && file.Language != fact.Other && file.Language != fact.Template || file.Test {
			continue
		}
		for id := range file.Len() {
			n := file.Node(id)
			isField := n.Kind() == fact.Var && n.Parent().Kind() == fact.Class
			if n.Kind() == fact.Literal || n.Kind() == fact.Member || isField {
				delete(unread, n.Name())
			}
			if n.Kind() == fact.Text {
				dropComputed(n, unread)
			}
		}
	}
	for _, name := range scan.Paths {
		if len(unread) > 0 && mayExpandVariables(name) {
			dropExpanded(scan.Tree, name, unread)
		}
	}
}

// dropComputed takes "FEATURE_" + name for a read of all that start so, and name + "_FILE" likewise.
func dropComputed(joined fact.Node, unread map[string]bool) {
	first, second := literalText(joined.Kid(fact.Item)), literalText(joined.Nth(fact.Item, 1))
	isPrefix := strings.HasSuffix(first, "_") && IsCapitals(first)
	isSuffix := strings.HasPrefix(second, "_") && IsCapitals(second[1:])
	if !isPrefix && !isSuffix {
		return
	}
	for name := range unread {
		if isPrefix && strings.HasPrefix(name, first) || isSuffix && strings.HasSuffix(name, second) {
			delete(unread, name)
		}
	}
}

func literalText(n fact.Node) string {
	if n.Kind() != fact.Literal {
		return ""
	}
	return n.Name()
}

func mayExpandVariables(file string) bool {
	name := strings.ToLower(path.Base(file))
	names := []string{"makefile", "procfile", "caddyfile", "justfile", "taskfile", "package.json", "jenkinsfile"}
	return lex.StartsWith(name, names...) ||
		lex.EndsWith(name, ".mk", ".conf", ".template", ".service", ".hcl", ".tf", ".ps1", ".bat")
}

// maxSearched bounds the size of a file that is searched for the names of variables.
const maxSearched = 4 << 20

// dropExpanded takes each word of a file that has no reader, such as a Makefile, for a read.
func dropExpanded(tree fs.FS, file string, unread map[string]bool) {
	info, err := fs.Stat(tree, file)
	if err != nil || strings.Contains(path.Base(file), "env") {
		return
	}
	if info.Size() > maxSearched {
		// It may read any of them.
		clear(unread)
		return
	}
	// A file that cannot be read mentions nothing.
	data, _ := fs.ReadFile(tree, file)
	endsWord := func(c rune) bool { return c > 'z' || !lex.IsASCIIWordByte(byte(c)) }
	for word := range strings.FieldsFuncSeq(string(data), endsWord) {
		delete(unread, word)
	}
}
