// Package symbol finds the strings that name a definition: a dotted path in settings, an entry point, a route's
// controller and action, a class in a schedule or in XML.
//
// An id joins the parts of a full name with ".", in every language. Most strings are a use only if they lead to a
// definition. Under diff, such a line is broken if it still stands when the definition is gone.
package symbol

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Kind is the kind of this package's sites.
const Kind resource.Kind = "symbol"

// Search says how a name is sought. It is the Scope of the name's sites.
type Search string

const (
	// modulePath is a Python module and a definition in it, and modelName a Python class by its name alone.
	modulePath Search = "module"
	modelName  Search = "model"
	// Constant is a Ruby class, from the modules around the use, and perhaps one of its methods.
	Constant Search = "constant"
	// Action is a Ruby controller's method or view.
	Action Search = "action"
	// FullName is a class with its package or namespace, and perhaps one of its members.
	FullName Search = "full name"
	// nameEnd is the same with only the end of the namespace, and property a member that may be an accessor.
	nameEnd  Search = "end of a name"
	property Search = "property"
	// statement is a mapper's method, which an element of XML defines.
	statement Search = "statement"
)

// Certainty says what it means that a name is not found.
type Certainty uint8

const (
	// IfFound is for text that may be no such name at all.
	IfFound Certainty = iota
	// Implied is a name that a convention gives. Only a change can show it to be wrong.
	Implied
	// Required must exist, unless it is a library's.
	Required
)

// Mention is a place that may name a definition. Another detector hands one over with Evaluator.Note.
type Mention struct {
	Name      string
	At        fact.Place
	Search    Search
	Certainty Certainty
	// mayBeModule is set where a whole module is a use too. Elsewhere such a name is as likely a logger's.
	mayBeModule bool
}

type reader struct {
	mentions []Mention
}

func (r *reader) add(name string, at fact.Place, search Search, certainty Certainty) {
	r.mentions = append(r.mentions, Mention{Name: name, At: at, Search: search, Certainty: certainty})
}

// Mentions is the strings that may name a definition, before it is known which of them name something else.
type Mentions struct {
	index *index
	all   []lookedUp
}

// lookedUp is a mention's use, if it is one, and the declaration that it leads to.
type lookedUp struct {
	sites   []resource.Site
	isFound bool
}

// Read finds the mentions in code and in commands, and looks them up.
func Read(scan *detect.Scan, commands []command.Command) Mentions {
	var ofCommands reader
	for _, c := range commands {
		ofCommands.pythonCommand(c)
	}
	parts := resolve.EachFile(scan.Program, pass.New("named symbols"), read)
	x := newIndex(scan)
	return Mentions{x, x.lookUpAll(slices.Concat(append(parts, ofCommands.mentions, x.mapperMethods())...))}
}

// lookUpAll leaves out the mentions that are no use.
func (x *index) lookUpAll(mentions []Mention) (all []lookedUp) {
	for _, m := range mentions {
		if sites, isFound := x.sitesOf(m); len(sites) > 0 {
			all = append(all, lookedUp{sites, isFound})
		}
	}
	return all
}

// AddTo adds the uses and the definitions that they lead to. A string that names something else already is left alone.
func (s Mentions) AddTo(found *resource.Found) resource.Search {
	x, taken := s.index, map[fact.Place]bool{}
	noted := resolve.Notes[Mention](x.scan.Program)
	for _, m := range noted {
		taken[m.At] = true
	}
	for i := range found.Sites {
		if site := &found.Sites[i]; !slices.Contains(sharingKinds, site.Kind) {
			taken[site.At] = true
		}
	}
	free := slices.DeleteFunc(s.all, func(m lookedUp) bool { return taken[m.sites[0].At] })
	var missing []resource.Site
	balance := map[string]int{}
	for _, m := range append(free, x.lookUpAll(noted)...) {
		if search := m.sites[0].Scope; m.isFound {
			found.Add(m.sites...)
			balance[search]++
		} else {
			missing = append(missing, m.sites...)
			balance[search]--
		}
	}
	for _, site := range missing {
		// Where most names are missing, their definitions are generated or kept elsewhere.
		site.AssumeIf(balance[site.Scope] < 0)
		found.Add(site)
	}
	return x
}

// sharingKinds are those whose sites may stand at a string that names a definition too, as a relation's does.
var sharingKinds = []resource.Kind{resource.Key, resource.Config, resource.Env, resource.Table, resource.Column}

// sitesOf returns a mention's use, if it is one, and the declaration that it leads to.
func (x *index) sitesOf(m Mention) (sites []resource.Site, isFound bool) {
	site := resource.Site{
		Kind: Kind, Name: catalog.DottedSpelling.Key(m.Name), Access: report.Read, At: m.At, Scope: string(m.Search),
		Evidence: resource.ConventionIf(m.Certainty == Implied),
	}
	verdict, definition := x.find(site)
	isModule := definition.Kind() == fact.Root
	switch {
	case verdict.State == resource.Live && (!isModule || m.mayBeModule):
		_, site.Name = resource.Split(verdict.Resources[0])
		declaration := site
		declaration.Access, declaration.At, declaration.Evidence = report.Declare, verdict.Cause, resource.Spelled
		return []resource.Site{site, declaration}, true
	case verdict.State == resource.Unknown && m.Certainty != IfFound,
		verdict.State == resource.Open && m.Certainty == Implied:
		return []resource.Site{site}, false
	}
	return nil, false
}

func read(_ *resolve.Evaluator, file *fact.File) []Mention {
	var r reader
	isData := command.IsData(file) || file.Language == fact.XML && !file.Test
	isHistory := lex.IsMigrationPath(file.Path)
	if file.Generated || isHistory || !isData && !file.Language.IsCode() || isData && listsExceptions(file.Path) {
		return nil
	}
	for text := range file.Root().Below(fact.Literal) {
		name, isWhole := wholeText(text)
		if !isWhole || len(name) > longestName {
			continue
		}
		r.rubyText(text, name, isData)
		if strings.ContainsAny(name, `.:\@`) && !strings.Contains(name, "/") {
			r.pythonText(text, name, isData)
			r.className(text, name)
		}
	}
	r.rubyCalls(file)
	r.pythonCalls(file)
	r.springProperties(file)
	return r.mentions
}

const longestName = 200

// wholeText returns the string that a literal starts, unless that has unknown parts.
func wholeText(piece fact.Node) (string, bool) {
	whole := piece.Parent()
	if whole.Kind() != fact.Text {
		return piece.Name(), true
	}
	if whole.Kid(fact.Item) != piece || whole.Size() > longestName {
		return "", false
	}
	return whole.Constant()
}

// excusingWords mark a file, key or call whose names need not exist.
var excusingWords = strings.Fields(`logger logging.level exclu ignore suppress baseline spotbugs findbugs pmd rubocop
	mypy ruff pylint coverage deprecat legacy class_exists class_alias filterwarnings`)

func listsExceptions(name string) bool {
	return lex.ContainsAny(strings.ToLower(name), excusingWords...)
}

// holdersOf returns, in lower case and from the inside out, the keys, variable and call that a string is given to.
func holdersOf(text fact.Node) (names []string) {
	for n := text.Parent(); n.OK(); n = n.Parent() {
		name, isLast := "", false
		switch n.Kind() {
		case fact.Pair:
			name = n.Kid(fact.Key).Name()
		case fact.Call:
			name, isLast = n.CallName(), !n.Has(fact.Markup) && !lex.Among(n.CallName(), "append insert extend")
			if !isLast && n.Receiver().OK() {
				name = n.Receiver().Name()
			}
		case fact.Var:
			name, isLast = n.Name(), true
		case fact.Assign:
			name, isLast = n.Kid(fact.Target).Name(), true
		case fact.Func, fact.Class, fact.Block, fact.Operation:
			isLast = true
		}
		if name != "" {
			names = append(names, strings.ToLower(name))
		}
		if isLast {
			break
		}
	}
	return names
}

// isDotted tells whether a name consists of identifiers, with one of some separators between each two.
func isDotted(name, separators string) bool {
	for i := range len(name) {
		if !lex.IsWordByte(name[i]) && strings.IndexByte(separators, name[i]) < 0 {
			return false
		}
	}
	return name != "" && name[0] > '9' && lex.IsWordByte(name[len(name)-1]) && !strings.Contains(name, "..")
}

func isCapital(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// cutLast splits a name before its last part.
func cutLast(name string) (owner, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ".")
}
