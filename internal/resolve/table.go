package resolve

import (
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// table lists, under names, definitions that hold beyond their own module.
type table struct {
	topic string
	// read adds what one file has for the table.
	read func(file *fact.File, projects *project.Index, into map[string][]fact.Node)
}

var (
	globalImportTable    = &table{"global imports", readGlobalImports}
	extensionTable       = &table{"extension methods", readExtensions}
	strayMethodTable     = &table{"stray methods", readStrayMethods}
	interfaceMethodTable = &table{"methods of interfaces", readInterfaceMethods}

	allTables = []*table{globalImportTable, extensionTable, strayMethodTable, interfaceMethodTable, methodTable}
)

// globalImports returns the imports that hold for the whole project in a folder.
func (p *Program) globalImports(dir string) []fact.Node { return p.lookUp(globalImportTable, dir) }

// extensions returns the extension methods of a name.
func (p *Program) extensions(name string) []fact.Node { return p.lookUp(extensionTable, name) }

// strayMethods returns the methods that stand in another file than their type, by the type's name.
func (p *Program) strayMethods(owner string) []fact.Node { return p.lookUp(strayMethodTable, owner) }

func (p *Program) lookUp(t *table, name string) []fact.Node {
	p.log.Read(t.topic, name, "", 0)
	return p.tables[t]()[name]
}

func newTables(files []*fact.File, projects *project.Index) map[*table]func() map[string][]fact.Node {
	tables := map[*table]func() map[string][]fact.Node{}
	for _, t := range allTables {
		tables[t] = sync.OnceValue(func() map[string][]fact.Node {
			content := map[string][]fact.Node{}
			for _, file := range files {
				t.read(file, projects, content)
			}
			return content
		})
	}
	return tables
}

// changeTables notes all that a file has for the tables.
func (p *Program) changeTables(file *fact.File, projects *project.Index) {
	for _, t := range allTables {
		own := map[string][]fact.Node{}
		t.read(file, projects, own)
		for name := range own {
			p.run.Changed(t.topic, name, "", 0)
		}
	}
}

func readGlobalImports(file *fact.File, projects *project.Index, imports map[string][]fact.Node) {
	if !file.Language.Traits().ProjectImports {
		return
	}
	for n := range file.Root().Kids(fact.Body) {
		if n.Kind() == fact.Import && n.Has(fact.Exported) && projects.Import(file, n.Kid(fact.Source).Name()) != nil {
			dir := projects.Of(file.Path).Dir
			imports[dir] = append(imports[dir], n)
		}
	}
}

func readExtensions(file *fact.File, _ *project.Index, extensions map[string][]fact.Node) {
	if !file.Language.Traits().Extensions {
		return
	}
	for function := range file.Root().Below(fact.Func) {
		if function.Kid(fact.Owner).OK() || function.Kid(fact.Parameter).Has(fact.Static) {
			extensions[function.Name()] = append(extensions[function.Name()], function)
		}
	}
}

func readStrayMethods(file *fact.File, _ *project.Index, methods map[string][]fact.Node) {
	if !file.Language.Traits().MethodsAnywhere {
		return
	}
	names := newModuleNames()
	names.addStatements(file.Root())
	for owner, functions := range names.methods {
		if !slices.ContainsFunc(names.definitions[owner], func(n fact.Node) bool { return n.Kind() == fact.Class }) {
			methods[owner] = append(methods[owner], functions...)
		}
	}
}

func readInterfaceMethods(file *fact.File, _ *project.Index, methods map[string][]fact.Node) {
	for class := range file.Root().Kids(fact.Body) {
		if class.Kind() != fact.Class || !class.Has(fact.Abstract) {
			continue
		}
		for method := range class.Kids(fact.Body) {
			if method.Kind() == fact.Func && method.Kid(fact.Parameter).OK() && !method.Kid(fact.Body).OK() {
				methods[method.Name()] = append(methods[method.Name()], method)
			}
		}
	}
}
