package resolve

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// moduleNames indexes what the files of a module define at their top level.
type moduleNames struct {
	definitions map[string][]fact.Node
	// methods holds the functions that stand outside their class, by its name.
	methods map[string][]fact.Node
	// literals holds the struct literals of each type name, which are the assignments of its fields.
	literals  map[string][]fact.Node
	wildcards []fact.Node
}

// module is the files of a project.Module, and their names.
type module struct {
	files []*fact.File
	names func() *moduleNames
}

func newModule(files []*fact.File) module {
	return module{files, sync.OnceValue(func() *moduleNames { return indexModule(files) })}
}

var noNames = &moduleNames{}

// namesOf returns the names of a module, for the lookup of one name and of the wildcards.
func (p *Program) namesOf(m *project.Module, name string) *moduleNames {
	p.log.Read(topicName, m.ID.String(), name, 0)
	p.log.Read(topicWildcards, m.ID.String(), "", 0)
	if known, hasFiles := p.modules[m.ID]; hasFiles {
		return known.names()
	}
	return noNames
}

// changeNames notes all that a file gives to its module.
func (p *Program) changeNames(file *fact.File, in project.ModuleID) {
	id, names := in.String(), indexModule([]*fact.File{file})
	for _, byName := range []map[string][]fact.Node{names.definitions, names.methods, names.literals} {
		for name := range byName {
			p.run.Changed(topicName, id, name, 0)
		}
	}
	if len(names.wildcards) > 0 {
		p.run.Changed(topicWildcards, id, "", 0)
	}
}

func newModuleNames() *moduleNames {
	return &moduleNames{
		definitions: map[string][]fact.Node{}, methods: map[string][]fact.Node{}, literals: map[string][]fact.Node{},
	}
}

func indexModule(files []*fact.File) *moduleNames {
	names := newModuleNames()
	for _, file := range files {
		names.addStatements(file.Root())
		if !file.Language.Traits().StructLiterals || file.Test {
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
	traits := holder.Traits()
	for n := range holder.Kids(fact.Body) {
		isPassedOn := n.Kind() == fact.Import && (traits.ImportsAreMembers || n.Has(fact.Exported))
		switch kind := n.Kind(); {
		case kind == fact.Block:
			m.addStatements(n)
		case kind == fact.Import && traits.ProjectImports:
			// A global using belongs to its project, not to its namespace.
		case isPassedOn && n.Name() == "*":
			m.wildcards = append(m.wildcards, n)
		case isMethodOutsideClass(n):
			owner := catalog.LastPart(n.Kid(fact.Owner).Name())
			m.methods[owner] = append(m.methods[owner], n)
		case kind == fact.Var && !isShared(n):
		case kind == fact.Var, kind == fact.Func, kind == fact.Class, isPassedOn:
			m.definitions[n.Name()] = append(m.definitions[n.Name()], n)
		}
	}
}

// isShared tells whether other files can see a top-level variable. A script's locals stay its own.
func isShared(variable fact.Node) bool {
	name := variable.Name()
	switch traits := variable.Traits(); traits.Globals {
	case fact.NoGlobals:
		return false
	case fact.GlobalsWithoutSigil:
		return name != "" && !strings.HasPrefix(name, traits.Sigil)
	case fact.GlobalsNotLowerCase:
		return name != "" && (name[0] < 'a' || name[0] > 'z')
	}
	return name != "" && name[0] != '#'
}
