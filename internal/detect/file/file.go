// Package file finds the places that name a file or folder of the repository: code, commands, and the settings of
// images, workflows and packages.
//
// A path is relative to a folder that is seldom spelled, so each use has the folders in which it is sought. Most words
// are a use only if they lead to a file. Under diff, such a line is broken if it still stands when the file is gone.
package file

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// role says what a word does with its path.
type role uint8

const (
	// ifFile is a use if it leads to a file, and ifFound also if it leads to a folder.
	ifFile role = iota
	ifFound
	// required fails without its file.
	required
	// excused is a path that is written, removed or tested for, so that its file's other uses prove nothing.
	excused
)

// mention is a word that may name a file.
type mention struct {
	command.Word
	role role
	// folders holds where it is sought, likeliest first.
	folders []string
	// mayBeCopy is set where a command may run in an image, and find a copy of the file in another place.
	mayBeCopy bool
}

// build is a Dockerfile with the folder that its COPY takes from.
type build struct{ dockerfile, context string }

// reader gathers what one file says.
type reader struct {
	mentions []mention
	builds   []build
	// imageRoots holds the folders of an image that the repository is likely to be copied to.
	imageRoots []string
}

// Mentions is the words that may name a file, before it is known which of them the rows have taken.
type Mentions struct {
	tree *tree
	all  []mention
}

// Read finds the mentions in code, in settings and in commands.
func Read(scan *detect.Scan, commands []command.Command) Mentions {
	parts := resolve.EachFile(scan.Program, pass.New("named files"), read)
	t := newTree(scan)
	var ofCommands reader
	for _, part := range parts {
		ofCommands.imageRoots = append(ofCommands.imageRoots, part.imageRoots...)
	}
	for _, c := range commands {
		ofCommands.command(c)
	}
	var mentions []mention
	for _, part := range append(parts, ofCommands) {
		mentions = append(mentions, part.mentions...)
		for _, b := range part.builds {
			t.contexts[b.dockerfile] = append(t.contexts[b.dockerfile], b.context)
		}
	}
	return Mentions{t, mentions}
}

// AddTo adds the uses of the repository's files to what was found, gives the uses that rows found their path from the
// root, and declares the files that are used.
func (s Mentions) AddTo(found *resource.Found) resource.Search {
	t, mentions := s.tree, s.all
	taken := t.placeRowSites(found, mentions)
	for _, m := range mentions {
		if m.role == excused {
			t.excuse(m.At.File, m.Text, m.folders)
		} else if m.role == required && isCopied(m.At) {
			t.noteCopy(m)
		}
	}
	for _, m := range mentions {
		if isTaken := m.At.File.Language.IsCode() && taken[m.At]; m.role != excused && !isTaken {
			t.add(found, m)
		}
	}
	return t
}

func read(_ *resolve.Evaluator, file *fact.File) (r reader) {
	switch language := file.Language; {
	case file.Generated, language.Traits().Commands:
	case language == fact.Dockerfile:
		r.dockerfile(file)
	case language == fact.Makefile:
		r.makefile(file)
	case command.IsData(file):
		r.settings(file)
	case (language.IsCode() || language == fact.Template) && !file.Test:
		r.code(file)
	}
	return r
}

func (r *reader) mention(word command.Word, role role, folders []string) {
	if detect.HasWord(word.Text) && !strings.ContainsAny(word.Text, "*?:=, \n") {
		r.mentions = append(r.mentions, mention{Word: word, role: role, folders: folders})
	}
}

// placeRowSites places the paths that a library is given. It returns those of the mentions' places that are known to
// name anything.
func (t *tree) placeRowSites(found *resource.Found, mentions []mention) map[fact.Place]bool {
	taken := make(map[fact.Place]bool, len(mentions))
	for _, m := range mentions {
		taken[m.At] = false
	}
	var declared []resource.Site
	for i := range found.Sites {
		site := &found.Sites[i]
		if _, isMentioned := taken[site.At]; isMentioned && site.Kind != resource.Key {
			taken[site.At] = true
		}
		if site.Kind != resource.File {
			continue
		}
		folders := around(site.At.File.Path)
		if site.Access == report.Write || site.Fallback {
			t.excuse(site.At.File, site.Name, folders)
		}
		if site.Access == report.Write || site.Scope == Outside || path.IsAbs(site.Name) {
			site.Scope = Outside
			continue
		}
		site.Scope = scopeOf(ifFound, folders)
		if target, isFolder := t.resolve(site.Name, folders); target != "" {
			site.Name, site.Scope, site.Start = target, scopeOf(ifFound, nil), startOf(*site, isFolder)
			declared = append(declared, t.declaration(target, isFolder)...)
		}
	}
	found.Add(declared...)
	return taken
}

// startOf keeps the start of a path that is written out whole.
func startOf(site resource.Site, isFolder bool) fact.Place {
	if isFolder || strings.HasPrefix(site.Name, resource.Hole) {
		return fact.Place{}
	}
	return site.Start
}

func (t *tree) add(found *resource.Found, m mention) {
	folders := slices.Concat(t.contexts[m.At.File.Path], m.folders)
	site := resource.Site{Kind: resource.File, Name: m.Text, Access: report.Read, At: m.At}
	target, isFolder := t.resolve(m.Text, folders)
	switch {
	case target != "" && (!isFolder || m.role != ifFile):
		if site.Name, site.Scope = target, scopeOf(m.role, nil); m.mayBeCopy {
			site.Scope = copyMark + site.Scope
		}
		found.Add(append(t.declaration(target, isFolder), site)...)
	case target == "" && m.role == required:
		site.Name, site.Scope = path.Clean(m.Text), scopeOf(m.role, folders)
		if t.Find(site).State != resource.Provided {
			found.Add(site)
		}
	}
}

// around returns the folders above a file, from its own to the root.
func around(file string) []string {
	folders := []string{path.Dir(file)}
	for folders[len(folders)-1] != "." {
		folders = append(folders, path.Dir(folders[len(folders)-1]))
	}
	return folders
}
