package framework

import (
	"regexp"
	"sort"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/controller"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Before PHP had attributes, Symfony read its routes from doc comments. There a comment is code, so this file reads it.

const documentedRoute = "@Route("

var (
	documentedPath    = regexp.MustCompile(`(?:^[\s*]*|\bpath\s*=\s*)"([^"]*)"`)
	documentedName    = regexp.MustCompile(`\bname\s*=\s*"([^"]*)"`)
	documentedMethods = regexp.MustCompile(`\bmethods\s*=\s*(\{[^}]*\}|"[^"]*")`)
)

// docComment returns the doc comment that stands right before a definition, and where it starts.
func docComment(definition fact.Node) (string, fact.Place) {
	file, start := definition.File(), definition.Span().Start
	after := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End > start })
	for i := after - 1; i >= 0; i-- {
		comment := file.Comments[i]
		text := file.Source[comment.Start:start]
		if strings.TrimSpace(text[comment.End-comment.Start:]) != "" {
			break
		}
		if strings.HasPrefix(text, "/**") {
			return text, fact.Place{File: file, Offset: comment.Start}
		}
		start = comment.Start
	}
	return "", fact.Place{}
}

// documentedRoutes reads each @Route("/path", name="x", methods={"GET"}) in the doc comment of a definition.
func documentedRoutes(definition fact.Node) []controller.Mapping {
	var mappings []controller.Mapping
	comment, at := docComment(definition)
	for i, text := range strings.Split(comment, documentedRoute) {
		start := at
		at = at.Plus(len(text) + len(documentedRoute))
		if i == 0 {
			continue
		}
		path := documentedPath.FindStringSubmatchIndex(text)
		if path == nil {
			continue
		}
		spelled := &resolve.Value{
			Kind: resolve.Literal, Text: text[path[2]:path[3]], At: start.Plus(path[2]), Node: definition,
			Detail: &resolve.Detail{},
		}
		m := controller.Mapping{Annotation: definition}
		m.Path = mount.Path{Text: spelled.Text, Spelling: resolve.Spelling{spelled}, Value: spelled}
		if listed := documentedMethods.FindStringSubmatch(text); listed != nil {
			m.Methods = mount.VerbsIn(listed[1])
		}
		if name := documentedName.FindStringSubmatchIndex(text); name != nil {
			m.Names = []mount.Name{{Text: text[name[2]:name[3]], At: start.Plus(name[2])}}
		}
		mappings = append(mappings, m)
	}
	return mappings
}
