package rename

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// planner decides what becomes of each site.
type planner struct {
	scan   *engine.Result
	sites  []resource.Site
	change change
	plan   Plan
	// respelled says of each definition that stands for the resource whether its own name changes.
	respelled map[fact.Node]bool
	// association is the change of a field that is named after a foreign key, once such a field is respelled.
	association *change
	camelVotes  map[habit]int
}

func (p *planner) add(site resource.Site) {
	file := site.At.File
	switch {
	case p.isHistory(site):
		p.plan.NeedsMigration = p.plan.NeedsMigration || site.Access == report.Declare
	case p.scan.Found.Migrations[file]:
		p.leave(site, "a past migration defines this; define it anew in the next one")
	case file.Generated:
		p.leave(site, "generated; generate it again")
	case site.Evidence == resource.NameOnly:
		p.leave(site, "only the word matches")
	case site.IsWholeFile():
		p.move(site)
	case site.Access.IsUse():
		p.addUse(site)
	case site.Access == report.Bind && isAtName(site.Symbol, site.At):
		p.addDefinition(site, site.Symbol)
	case isAtName(site.At.Node(), site.At) && file.Language.IsCode():
		p.addDefinition(site, site.At.Node())
	default:
		p.addDeclaration(site)
	}
}

// isHistory leaves out a file that is the whole schema, which people edit in place.
func (p *planner) isHistory(site resource.Site) bool {
	path := site.At.File.Path
	isStep := lex.MayBeMigrationPath(path) ||
		strings.ContainsAny(path[strings.LastIndexByte(path, '/')+1:], "0123456789")
	return site.Access == report.Drop || site.Migration && isStep
}

func (p *planner) leave(site resource.Site, why string) {
	place := engine.Locate(site.At)
	place.Resource, place.Note = site.Resource(), why
	p.plan.Left = append(p.plan.Left, place)
}

func (p *planner) move(site resource.Site) {
	path := site.At.File.Path
	span, found := p.change.find(path)
	if !found {
		p.leave(site, "move this file")
		return
	}
	to := strings.Join(strings.FieldsFunc(p.change.to, isQualifier), "/")
	if p.change.keepsParts() || strings.Contains(p.change.to, "/") {
		to = p.change.respell(path, span, "")
	}
	p.plan.Moves[path] = path[:span.Start] + to + path[span.End:]
}

// addDeclaration takes a declaration or a binding that is a string, a key or a symbol.
func (p *planner) addDeclaration(site resource.Site) {
	if site.Symbol.OK() {
		p.respelled[site.Symbol] = false
	}
	switch {
	case site.Access == report.Declare && site.Evidence == resource.Convention:
		// Its text means more than the name: `resources :stories` also makes paths and other names.
		p.leave(site, "declares the name by a convention; give the new one here")
	case !p.change.keepsParts() && !site.At.File.Language.IsCode() && !spells(site, site.Name):
		p.leave(site, "move this entry")
	case !p.respell(site, p.change):
		p.leave(site, "stands for the name without spelling it")
	case site.Migration && site.Kind == resource.Column:
		p.respellConstraints(site)
	}
}

// respellConstraints edits the indexes and keys of a file that is the whole schema, which are no sites. It leaves them
// if another table has a column of that name.
func (p *planner) respellConstraints(declaration resource.Site) {
	column, owners := resource.Bare(declaration.Resource()), 0
	for _, columns := range p.scan.Report.Schema {
		if slices.Contains(columns, column) {
			owners++
		}
	}
	for literal := range declaration.At.File.Root().Below(fact.Literal) {
		if owners == 1 && strings.EqualFold(literal.Name(), column) {
			declaration.At = literal.At()
			p.respell(declaration, p.change)
		}
	}
}

// addDefinition takes a constant, field, function or class that stands for the resource or declares it.
func (p *planner) addDefinition(site resource.Site, definition fact.Node) {
	p.respelled[definition] = false
	if p.holdsOtherSite(definition, site) || p.respellLiteral(site, definition) {
		return
	}
	if definition.Kind() == fact.Class && site.Access == report.Bind {
		p.leave(site, "takes the name from the class's own; set the new one here")
		return
	}
	c := p.change
	if !p.respell(site, c) {
		var isKey bool
		if c, isKey = c.withoutKeySuffix(); !isKey || !p.respell(site, c) {
			p.leave(site, "stands for the name without spelling it")
			return
		}
		p.association = &c
	}
	p.respelled[definition] = true
	for _, reference := range p.scan.Scan.ReferencesTo(definition) {
		use := resource.Site{Kind: resource.Column, At: reference.At(), Tracked: true, Modelled: site.Modelled}
		if !use.At.File.Generated && !p.scan.Found.Migrations[use.At.File] {
			p.respell(use, c)
		}
	}
}

// holdsOtherSite tells a variable that only keeps what a use gave it: PORT = getenv("PORT").
func (p *planner) holdsOtherSite(definition fact.Node, own resource.Site) bool {
	return definition.Kind() == fact.Var && slices.ContainsFunc(p.sites, func(site resource.Site) bool {
		isInside := site.At.File == own.At.File && site.At != own.At && definition.Contains(site.At.Node())
		return isInside && (!site.Tracked || site.Symbol != definition)
	})
}

// respellLiteral edits the string in which a definition spells the name, as a constant or a tag does.
func (p *planner) respellLiteral(site resource.Site, definition fact.Node) bool {
	for _, literal := range ownLiterals(definition) {
		// A model's site stands at the name that it spells, so any other string of it is a label or a JSON key.
		if site.Kind.IsData() && literal.Parent() != definition {
			continue
		}
		window := literal.Span()
		for _, span := range p.change.spansIn(textOf(literal.File(), window)) {
			at := fact.Place{File: literal.File(), Offset: window.Start + span.Start}
			isWhole := !isNameByte(at.File.Source[max(at.Offset-1, 0)]) &&
				!isNameByte(at.File.Source[min(window.Start+span.End, len(at.File.Source)-1)])
			if isWhole && !p.hasOtherKindAt(at, site.Kind) {
				edit, _ := p.editIn(
					resource.Site{At: at},
					fact.Span{Start: at.Offset, End: window.Start + span.End},
					p.change,
				)
				p.plan.Edits = append(p.plan.Edits, edit)
				return true
			}
		}
	}
	return false
}

func (p *planner) addUse(site resource.Site) {
	respelled, isKnown := p.respelled[site.Symbol]
	switch {
	case isKnown && !respelled && site.Symbol.Kind() != fact.Class, site.Indirect && !respelled:
		// It goes through a definition that keeps its name.
	case site.Kind == resource.Route && p.hasOtherKindAt(site.At, site.Kind):
		// It calls the route by the route's name.
	case site.Tracked && site.Kind == resource.Table && !respelled:
	case p.respell(site, p.change):
	case p.association != nil && site.Modelled && p.respell(site, *p.association):
	case !site.Tracked || site.Kind == resource.Column:
		p.leave(site, "uses the name without spelling it here")
	}
}

func (p *planner) hasOtherKindAt(at fact.Place, kind resource.Kind) bool {
	all := p.scan.Sites
	i, _ := slices.BinarySearchFunc(all, at, func(site resource.Site, at fact.Place) int { return site.At.Compare(at) })
	for ; i < len(all) && all[i].At == at; i++ {
		if all[i].Kind != kind && all[i].Kind != resource.Service {
			return true
		}
	}
	return false
}

func (p *planner) respell(site resource.Site, c change) bool {
	edit, found := p.editIn(site, p.window(site), c)
	if found {
		p.plan.Edits = append(p.plan.Edits, edit)
	}
	return found
}

// window returns the text in which a site spells its name. A path may be put together from several strings.
func (p *planner) window(site resource.Site) fact.Span {
	window := Extent(site.Kind, site.At)
	if _, found := p.change.find(textOf(site.At.File, window)); !found && site.Kind == resource.Route {
		line := textOf(site.At.File, fact.Span{Start: window.End, End: site.At.File.LineSpan(site.At.Line()).End})
		if i := strings.Index(line, "/"+p.change.from); i >= 0 {
			return Extent(site.Kind, fact.Place{File: site.At.File, Offset: window.End + i})
		}
	}
	return window
}

func (p *planner) editIn(site resource.Site, window fact.Span, c change) (Edit, bool) {
	text := textOf(site.At.File, window)
	span, found := c.find(text)
	if spans := c.spansIn(text); found && site.Kind == resource.Column {
		// Each step of a lookup such as owner__owner has a site of its own.
		span = spans[0]
	}
	if !found {
		return Edit{}, false
	}
	inFile := fact.Span{Start: window.Start + span.Start, End: window.Start + span.End}
	return Edit{File: site.At.File, Span: inFile, Text: c.respell(text, span, p.plainStyle(site))}, true
}

// habit is a sort of site whose members all spell names in one casing.
type habit struct {
	language             fact.Language
	isModelled, isSymbol bool
}

func habitOf(site resource.Site) habit {
	return habit{site.At.File.Language, site.Modelled, site.Tracked || site.Access == report.Bind && site.Symbol.OK()}
}

// plainStyle returns "camelCase" if sites like this one spell a name such as last_ping as lastPing, and else "".
func (p *planner) plainStyle(site resource.Site) string {
	if p.camelVotes == nil {
		p.camelVotes = map[habit]int{}
		for _, other := range p.scan.Sites {
			name := other.Name[strings.LastIndexByte(other.Name, '.')+1:]
			if other.Kind != p.sites[0].Kind || !strings.Contains(name, "_") {
				continue
			}
			switch textOf(other.At.File, Extent(other.Kind, other.At)) {
			case name:
				p.camelVotes[habitOf(other)]--
			case casing.Like("camelCase", name):
				p.camelVotes[habitOf(other)]++
			}
		}
	}
	if p.camelVotes[habitOf(site)] > 0 {
		return "camelCase"
	}
	return ""
}
