package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/plain"
	"github.com/shadowscan/shadowscan/report"
)

// selection is the site under the cursor, and all the sites of its resource.
type selection struct {
	scan  *engine.Result
	site  resource.Site
	sites []resource.Site
}

// selected returns nil where no name stands.
func (s *server) selected(ctx context.Context, at protocol.TextDocumentPositionParams) (*selection, error) {
	path, isInside := s.documents.pathOf(at.TextDocument.URI)
	if !isInside {
		return nil, nil
	}
	_, scan, err := s.scan(ctx)
	if err != nil {
		return nil, err
	}
	site, found := siteAt(resource.SitesIn(scan.Sites, path), offsetIn(fileAt(scan, path).Source, at.Position))
	if !found {
		return nil, nil
	}
	chosen := &selection{scan: scan, site: site}
	for _, other := range scan.Sites {
		if other.Kind == site.Kind && other.Name == site.Name && keys.MayMeet(site, other) {
			chosen.sites = append(chosen.sites, other)
		}
	}
	return chosen, nil
}

// siteAt picks among the sites whose name holds an offset the one that starts last, and then the one that says most.
func siteAt(sites []resource.Site, offset int) (best resource.Site, found bool) {
	for _, site := range sites {
		extent := extentOf(site)
		if offset < min(site.At.Offset, extent.Start) || offset > extent.End {
			continue
		}
		if !found || extent.Start > extentOf(best).Start || rank(site) < rank(best) {
			best, found = site, true
		}
	}
	return best, found
}

// rank puts last the kinds whose sites come along with another's: the route behind a route's name, the key of a field.
func rank(site resource.Site) int {
	return slices.Index([]resource.Kind{resource.Table, resource.Route, resource.Key, resource.Service}, site.Kind)
}

// definitions returns what declares or binds the name, the declaration that serves the site first.
func (c *selection) definitions() []resource.Site {
	kind, serving := c.scan.Found.Namespaces[c.site.Kind].Kind, c.scan.Found.Namespaces.Lookup(c.site).Cause
	sites := slices.DeleteFunc(slices.Clone(c.sites), func(site resource.Site) bool {
		isOtherMethod := site.Method != c.site.Method && len(site.Method) > 1 && len(c.site.Method) > 1
		declares := !site.Access.IsUse() || kind != nil && kind.Declares(site.Access)
		return !declares || isOtherMethod || resource.IsTest(site.At) && !resource.IsTest(c.site.At)
	})
	order := func(site resource.Site) int {
		return slices.Index([]bool{site.At == serving, site.Access != report.Bind, true}, true)
	}
	slices.SortStableFunc(sites, func(a, b resource.Site) int { return order(a) - order(b) })
	return sites
}

func (s *server) locations(sites []resource.Site) []protocol.Location {
	locations := make([]protocol.Location, len(sites))
	for i, site := range sites {
		locations[i] = s.locationOf(site)
	}
	return slices.Compact(locations)
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	chosen, err := s.selected(ctx, params.TextDocumentPositionParams)
	if chosen == nil {
		return nil, err
	}
	return protocol.LocationSlice(s.locations(chosen.definitions())), nil
}

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	chosen, err := s.selected(ctx, params.TextDocumentPositionParams)
	if chosen == nil {
		return nil, err
	}
	return s.locations(slices.DeleteFunc(chosen.sites, func(site resource.Site) bool {
		return !site.Refers() && !params.Context.IncludeDeclaration
	})), nil
}

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	chosen, err := s.selected(ctx, params.TextDocumentPositionParams)
	if chosen == nil {
		return nil, err
	}
	paragraphs := []string{code(chosen.site.Resource()), chosen.state(), chosen.usage()}
	if columns := chosen.scan.Report.Schema[chosen.site.Name]; chosen.site.Kind == resource.Table && columns != nil {
		paragraphs = append(paragraphs, "Columns: "+code(strings.Join(columns, ", ")))
	}
	text := &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(paragraphs, "\n\n")}
	return &protocol.Hover{Contents: text, Range: new(s.locationOf(chosen.site).Range)}, nil
}

// code keeps scanned text from being read as Markdown.
func code(text string) string { return "`" + strings.ReplaceAll(plain.Line(text), "`", "'") + "`" }

func quoted(at fact.Place) string {
	place := engine.Locate(at)
	return code(fmt.Sprintf("%s:%d", place.File, place.Line)) + ": " + code(place.Quote)
}

func (c *selection) state() string {
	verdict, definitions := c.scan.Found.Namespaces.Lookup(c.site), c.definitions()
	switch {
	case verdict.State == resource.Gone && verdict.Cause.File != nil:
		return "Removed at " + quoted(verdict.Cause)
	case verdict.State == resource.Unknown:
		return "Nothing declares it."
	case len(definitions) > 0:
		return "Declared at " + quoted(definitions[0].At)
	case verdict.State == resource.Provided:
		return "A dependency or the outside world has it."
	}
	return "No declaration of it is in this repository."
}

func (c *selection) usage() string {
	var uses, ghosts int
	files, languages := map[*fact.File]bool{}, []string{}
	for _, site := range c.sites {
		if !site.Access.IsUse() || site.Migration {
			continue
		}
		uses, files[site.At.File] = uses+1, true
		if site.IsGhost() {
			ghosts++
		}
		if language := string(site.At.File.Language); language != "" && !slices.Contains(languages, language) {
			languages = append(languages, language)
		}
	}
	if uses == 0 {
		return "No use of it was found."
	}
	return fmt.Sprintf("Uses: %d, of which ghosts: %d. Files: %d (%s).", uses, ghosts, len(files),
		strings.Join(languages, ", "))
}
