package diff

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/detect/shape/likeness"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// sides tells the servers of one revision from its pages, and finds the keys of each.
type sides struct {
	scan      *engine.Result
	table     *keys.Table
	evaluator *resolve.Evaluator
	// serving holds the projects that have handlers in a language that pages have too, and calling the files that
	// request a route.
	serving     map[string]bool
	calling     map[*fact.File]bool
	hasHandlers bool
}

func newSides(scan *engine.Result) *sides {
	s := &sides{
		scan: scan, table: keysOf(scan),
		evaluator: scan.Scan.NewEvaluator(), serving: map[string]bool{}, calling: map[*fact.File]bool{},
	}
	for _, h := range scan.Found.Routes.Handlers {
		if !h.Has(table.Page) && !resource.IsTest(h.At) {
			if s.hasHandlers = true; h.At.File.Language.Traits().InBrowser {
				s.serving[scan.Scan.Projects.Of(h.At.File.Path).Dir] = true
			}
		}
	}
	for _, r := range scan.Found.Requests.Requests {
		s.calling[r.At.File] = s.calling[r.At.File] || !r.Link && r.Match.Handler != nil
	}
	return s
}

func keysOf(scan *engine.Result) *keys.Table {
	return scan.Found.Namespaces[resource.Key].Namespace.(rule.KeyNamespace).Table
}

// isPage tells a file that runs in a browser. The templates that a server renders see its models, and not its JSON.
func (s *sides) isPage(file *fact.File) bool {
	if file.Test || file.Generated || !file.Language.Traits().InBrowser {
		return false
	}
	if file.Language == fact.Template {
		return s.evaluator.FileAt(strings.TrimSuffix(file.Path, path.Ext(file.Path))+".ts") != nil
	}
	return !s.serving[s.scan.Scan.Projects.Of(file.Path).Dir] || s.calling[file] ||
		lex.EndsWith(file.Path, ".jsx", ".tsx", ".vue", ".svelte") ||
		lex.ContainsAny("/"+file.Path, "/public/", "/static/", "/client/", "/frontend/", "/components/", "/hooks/")
}

func (s *sides) isServer(file *fact.File) bool {
	isCode := file.Language.IsCode() && !file.Language.Traits().Commands && !s.scan.Found.Migrations[file]
	return s.hasHandlers && isCode && !file.Test && !file.Generated && !s.isPage(file)
}

func (s *sides) offeredBy(file *fact.File) []likeness.Key { return likeness.Offered(s.evaluator, file) }

// uses returns what the pages do with some names, by folded name.
func (s *sides) uses(names []string) map[string][]likeness.Use {
	uses := map[string][]likeness.Use{}
	for _, file := range s.spelling(names, s.isPage) {
		for _, use := range likeness.Used(s.evaluator, file) {
			uses[likeness.Fold(use.Name)] = append(uses[likeness.Fold(use.Name)], use)
		}
	}
	return uses
}

// propUses returns the uses of a key in the page that the server gives it to as a prop, if it does.
func (s *sides) propUses(k likeness.Key) (uses []likeness.Use) {
	if component := k.Component(); component != "" {
		for _, file := range s.scan.Scan.Files {
			if likeness.IsComponent(file, component) && s.isPage(file) {
				uses = append(uses, likeness.PropUses(s.evaluator, file, k.Name)...)
			}
		}
	}
	return uses
}

// offered returns the keys of some names that the servers' code has, by folded name.
func (s *sides) offered(names []string) map[string][]likeness.Key {
	offered := map[string][]likeness.Key{}
	for _, file := range s.spelling(names, s.isServer) {
		for _, k := range s.offeredBy(file) {
			offered[likeness.Fold(k.Name)] = append(offered[likeness.Fold(k.Name)], k)
		}
	}
	return offered
}

// has tells whether the servers' code has a key of some name, in any object.
func (s *sides) has(name string) bool { return s.offered([]string{name})[likeness.Fold(name)] != nil }

// spelling returns the wanted files that have one of some names, in any usual casing.
func (s *sides) spelling(names []string, wanted func(*fact.File) bool) (files []*fact.File) {
	words := map[string]bool{}
	for _, name := range names {
		for _, word := range likeness.Spellings(name) {
			words[word] = true
		}
	}
	for _, file := range s.scan.Scan.Files {
		if !wanted(file) {
			continue
		}
		for name := range file.Root().Names() {
			// A tag has its options after the name.
			if name, _, _ = strings.Cut(name, ","); words[name] {
				files = append(files, file)
				break
			}
		}
	}
	return files
}

// routed returns the keys of one folded name that routes have.
func (s *sides) routed(name string) (routed []likeness.Key) {
	for _, declaration := range s.table.Declarations() {
		if likeness.Fold(declaration.Name) == name {
			for _, scope := range keys.Split(declaration.Scope) {
				routed = append(routed, s.keyOf(declaration, scope))
			}
		}
	}
	return routed
}

// keyOf describes a declaration as a key of one object of a route.
func (s *sides) keyOf(declaration resource.Site, scope keys.Scope) likeness.Key {
	k := likeness.Key{
		Name: declaration.Name, At: declaration.At, Side: scope.Side, Assumed: declaration.Evidence.IsAssumed(),
		Siblings: map[string]bool{},
		Owners: []string{
			scope.Parent, path.Base(strings.TrimRight(scope.Path, "/{}")),
			declaration.At.Node().Enclosing(fact.Class).Name(),
		},
	}
	declaration.Scope = scope.String()
	for _, name := range s.table.Ask(declaration)[0].Keys() {
		k.Siblings[likeness.Fold(name)] = true
	}
	return k
}

// follows tells whether the scan followed a use to a route, and whether that route has the key.
func (s *sides) follows(use likeness.Use) (isFollowed, isServed bool) {
	for _, site := range resource.SitesAt(s.scan.Sites, use.At) {
		if site.Kind == resource.Key && site.Scope != "" {
			isFollowed, isServed = true, isServed || len(s.table.Declaring(site)) > 0
		}
	}
	return isFollowed, isServed
}

// callsOutside tells whether the definition around a place requests an outside service, whose keys it may use.
func (s *sides) callsOutside(at fact.Place) bool {
	for _, r := range s.scan.Found.Requests.Requests {
		if r.Outside && r.At.File == at.File && r.Call.Definition() == at.Node().Definition() {
			return true
		}
	}
	return false
}
