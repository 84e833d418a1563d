package resolve

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// Program is all files of a repository, linked. It is safe for concurrent use.
type Program struct {
	// Files is sorted by path.
	Files    []*fact.File
	Projects *project.Index
	*budget.Budget

	units map[*fact.File]*unit
	// helpers holds the rows of the user's own functions.
	helpers *catalog.Index
	modules sync.Map // *project.Module to func() *moduleNames
	// globalImports holds the imports that hold for a whole project.
	globalImports func() map[*project.Project][]fact.Node
	// extensions holds the extension methods of C# and Kotlin by their name.
	extensions func() map[string][]fact.Node
	// strayMethods holds the Rust methods that stand in another file than their type, by the type's name.
	strayMethods func() map[string][]fact.Node

	callers    map[fact.Node][]fact.Node
	references map[fact.Node][]fact.Node
	subclasses map[fact.Node][]fact.Node

	limitsLock sync.Mutex
	limits     map[*fact.File]string
}

// unit is what is known of one file.
type unit struct {
	file      *fact.File
	dialect   dialect
	libraries *catalog.Index
	scopes    func() *scopes
	links     links
}

// NewProgram links files: it finds what each name refers to, and what the catalogue says of each expression.
// The rows of helpers match by spelling, even where the callee is the repository's own.
func NewProgram(ctx context.Context, files []*fact.File, projects *project.Index, helpers *catalog.Library) (*Program, error) {
	p := &Program{
		Files: files, Projects: projects, Budget: &budget.Budget{},
		units: make(map[*fact.File]*unit, len(files)), limits: map[*fact.File]string{},
	}
	if helpers != nil && len(helpers.Rows) > 0 {
		p.helpers = catalog.NewIndex([]*catalog.Library{helpers})
	}
	for _, file := range files {
		libraries, err := catalog.For(file.Language)
		if err != nil {
			return nil, err
		}
		p.units[file] = &unit{
			file: file, dialect: dialectOf(file), libraries: libraries,
			scopes: sync.OnceValue(func() *scopes { return newScopes(file, libraries) }),
		}
	}
	p.globalImports = sync.OnceValue(p.findGlobalImports)
	p.extensions, p.strayMethods = sync.OnceValue(p.findExtensions), sync.OnceValue(p.findStrayMethods)
	p.link(ctx)
	return p, ctx.Err()
}

func (p *Program) findGlobalImports() map[*project.Project][]fact.Node {
	imports := map[*project.Project][]fact.Node{}
	for _, file := range p.Files {
		if file.Language != fact.CSharp {
			continue
		}
		for n := range file.Root().Kids(fact.Body) {
			if n.Kind() == fact.Import && n.Has(fact.Exported) && p.Projects.Import(file, n.Kid(fact.Source).Name()) != nil {
				owner := p.Projects.Of(file.Path)
				imports[owner] = append(imports[owner], n)
			}
		}
	}
	return imports
}

func (p *Program) findExtensions() map[string][]fact.Node {
	extensions := map[string][]fact.Node{}
	for _, file := range p.Files {
		if file.Language != fact.CSharp && file.Language != fact.Kotlin {
			continue
		}
		for function := range file.Root().Below(fact.Func) {
			if function.Kid(fact.Owner).OK() || function.Kid(fact.Parameter).Has(fact.Static) {
				extensions[function.Name()] = append(extensions[function.Name()], function)
			}
		}
	}
	return extensions
}

func (p *Program) findStrayMethods() map[string][]fact.Node {
	methods := map[string][]fact.Node{}
	for _, file := range p.Files {
		module := p.Projects.ModuleOf(file)
		if file.Language != fact.Rust || module == nil {
			continue
		}
		names := p.namesOf(module)
		for owner, functions := range names.methods {
			if !slices.ContainsFunc(names.definitions[owner], func(n fact.Node) bool { return n.Kind() == fact.Class }) {
				methods[owner] = append(methods[owner], functions...)
			}
		}
	}
	return methods
}

// Limit says that a file's values were not followed to the end, and why.
type Limit struct {
	File   *fact.File
	Reason string
}

// Limits returns the limits met so far, by path.
func (p *Program) Limits() []Limit {
	p.limitsLock.Lock()
	defer p.limitsLock.Unlock()
	var limits []Limit
	for _, file := range p.Files {
		if reason, met := p.limits[file]; met {
			limits = append(limits, Limit{file, reason})
		}
	}
	return limits
}

func (p *Program) limit(file *fact.File, reason string) {
	p.limitsLock.Lock()
	defer p.limitsLock.Unlock()
	// The least reason wins, so that the order of the workers does not show.
	if old, met := p.limits[file]; !met || reason < old {
		p.limits[file] = reason
	}
}

// moduleNames indexes what the files of a module define at their top level.
type moduleNames struct {
	definitions map[string][]fact.Node
	// methods holds the functions that stand outside their class, by its name.
	methods map[string][]fact.Node
	// literals holds the struct literals of each type name, which are the assignments of its fields.
	literals  map[string][]fact.Node
	wildcards []fact.Node
}

func (p *Program) namesOf(module *project.Module) *moduleNames {
	names, ok := p.modules.Load(module)
	if !ok {
		names, _ = p.modules.LoadOrStore(module, sync.OnceValue(func() *moduleNames { return indexModule(module) }))
	}
	return names.(func() *moduleNames)()
}

func indexModule(module *project.Module) *moduleNames {
	names := &moduleNames{definitions: map[string][]fact.Node{}, methods: map[string][]fact.Node{}, literals: map[string][]fact.Node{}}
	for _, file := range module.Files {
		names.addStatements(file.Root())
		if file.Language != fact.Go && file.Language != fact.Rust || file.Test {
			continue
		}
		for call := range file.Root().Below(fact.Call) {
			if call.Has(fact.New) && call.Kid(fact.Arg).Kind() == fact.Pair {
				names.literals[call.CallName()] = append(names.literals[call.CallName()], call)
			}
		}
	}
	// What a test defines must not hide the application's own name.
	for name := range maps.Keys(names.definitions) {
		isTest := func(n fact.Node) bool { return n.File().Test }
		if all := names.definitions[name]; slices.ContainsFunc(all, func(n fact.Node) bool { return !isTest(n) }) {
			names.definitions[name] = slices.DeleteFunc(all, isTest)
		}
	}
	return names
}

func (m *moduleNames) addStatements(holder fact.Node) {
	language := fact.Other
	if holder.OK() {
		language = holder.File().Language
	}
	// Only these languages let another file reach a name through the file that imported it.
	importsShow := language == fact.Python || language == fact.Rust || language == fact.Shell
	for n := range holder.Kids(fact.Body) {
		switch kind := n.Kind(); {
		case kind == fact.Block:
			m.addStatements(n)
		case kind == fact.Import && language == fact.CSharp:
			// A global using belongs to its project, not to its namespace.
		case kind == fact.Import && n.Name() == "*" && (importsShow || n.Has(fact.Exported)):
			m.wildcards = append(m.wildcards, n)
		case isMethodOutsideClass(n):
			owner := catalog.LastPart(n.Kid(fact.Owner).Name())
			m.methods[owner] = append(m.methods[owner], n)
		case kind == fact.Var && !isShared(n):
		case kind == fact.Var, kind == fact.Func, kind == fact.Class, kind == fact.Import && (importsShow || n.Has(fact.Exported)):
			m.definitions[n.Name()] = append(m.definitions[n.Name()], n)
		}
	}
}

// isShared tells whether other files can see a top-level variable. A script's locals stay its own.
func isShared(variable fact.Node) bool {
	name := variable.Name()
	switch variable.File().Language {
	case fact.CSharp:
		return false
	case fact.PHP:
		return name != "" && name[0] != '$'
	case fact.Ruby:
		return name != "" && (name[0] < 'a' || name[0] > 'z')
	}
	return name != "" && name[0] != '#'
}
