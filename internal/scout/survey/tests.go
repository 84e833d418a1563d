package survey

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// IsTestCase tells a file of tests from the helpers and fixtures beside it.
func IsTestCase(file string) bool {
	return slices.ContainsFunc(casing.Words(path.Base(file)), func(word string) bool {
		return lex.Among(strings.ToLower(word), "test tests spec cy it")
	}) || path.Ext(file) == ".rs" || strings.Contains(file, "__tests__/")
}

// TestsNamedAfter returns the tests that have a file's name, and use it or stand in a folder of the same name.
func (s *Survey) TestsNamedAfter(file *fact.File) (tests []*fact.File) {
	for _, name := range s.Tests {
		test := s.FileAt(name)
		if test == nil || subjectOf(name) != subjectOf(file.Path) || test.Language.Family() != file.Language.Family() {
			continue
		}
		isBeside := path.Base(path.Dir(name)) == path.Base(path.Dir(file.Path))
		if IsTestCase(name) && (isBeside || s.Users(file)[test] > 0) {
			tests = append(tests, test)
		}
	}
	return tests
}

// subjectOf returns a file's name without its extensions, and without the marks of a test.
func subjectOf(file string) string {
	name, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	for _, mark := range []string{"tests", "test", "spec"} {
		name = strings.TrimSuffix(strings.TrimPrefix(name, mark+"_"), mark)
	}
	return strings.Trim(name, "_")
}

// RequestsTo returns the places that call a route which a function serves.
func (s *Survey) RequestsTo(function fact.Node) (requests []fact.Node) {
	for _, handler := range s.Handlers {
		if handler.Func.Definition() != function {
			continue
		}
		for _, site := range s.SitesOf(resource.Route.ID(handler.Path())) {
			if site.Access.IsUse() && site.At.Node().OK() {
				requests = append(requests, site.At.Node())
			}
		}
	}
	return requests
}
