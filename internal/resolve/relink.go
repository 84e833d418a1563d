package resolve

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// Relink returns the program after a change, and tells run which questions the change gives new answers. Files that
// have not changed must be the same pointers, projects must come from p's own by Update, and run must follow p's.
func (p *Program) Relink(
	ctx context.Context, run *pass.Run, files []*fact.File, projects *project.Index,
) (next *Program, err error) {
	next = emptyProgram(ctx, run, files, projects)
	next.units, next.modules, next.helpers = make(map[*fact.File]*unit, len(files)), maps.Clone(p.modules), p.helpers
	var added, removed []*fact.File
	for _, file := range files {
		if next.units[file] = p.units[file]; next.units[file] != nil {
			continue
		}
		if next.units[file], err = newUnit(file); err != nil {
			return nil, err
		}
		added = append(added, file)
	}
	for _, file := range p.Files {
		if next.units[file] == nil {
			removed = append(removed, file)
		}
	}
	touched := map[project.ModuleID]bool{}
	next.changeFiles(removed, p.Projects, touched)
	next.changeFiles(added, projects, touched)
	next.renewModules(p, touched)
	if projects != p.Projects {
		next.changeLayout(p)
	}
	next.link(p, removed)
	return next, ctx.Err()
}

// changeFiles notes all that some files, which have come or gone, show to others. It adds their modules to touched.
func (p *Program) changeFiles(files []*fact.File, projects *project.Index, touched map[project.ModuleID]bool) {
	for _, file := range files {
		id := projects.ModuleOf(file).ID
		touched[id] = true
		p.run.Changed(topicFile, file.Path, "", 0)
		p.run.Changed(topicFiles, id.String(), "", 0)
		p.changeNames(file, id)
		p.changeTables(file, projects)
	}
}

func (p *Program) renewModules(previous *Program, touched map[project.ModuleID]bool) {
	members := p.membersOf(func(id project.ModuleID) bool { return touched[id] })
	for id := range touched {
		if delete(p.modules, id); members[id] != nil {
			p.modules[id] = newModule(members[id])
		}
		if len(previous.modules[id].files) == 1 || len(members[id]) == 1 {
			p.run.Changed(topicOnlyFile, id.String(), "", 0)
		}
	}
}

// membersOf returns the files of some modules, in order.
func (p *Program) membersOf(isWanted func(project.ModuleID) bool) map[project.ModuleID][]*fact.File {
	members := map[project.ModuleID][]*fact.File{}
	for _, file := range p.Files {
		if id := p.Projects.ModuleOf(file).ID; isWanted(id) {
			members[id] = append(members[id], file)
		}
	}
	return members
}

// changeLayout notes the searches for a module that end elsewhere, now that files have come, gone or moved.
func (p *Program) changeLayout(previous *Program) {
	for _, file := range p.Files {
		for _, s := range p.units[file].searches.list() {
			if previous.units[file] != nil && idOf(s.in(previous.Projects, file)) != idOf(s.in(p.Projects, file)) {
				p.run.Changed(s.topic, file.Path, s.name, 0)
			}
		}
	}
	for id, name := range p.Projects.ChangedChildren(previous.Projects) {
		p.run.Changed(topicChild, id.String(), name, 0)
	}
	for _, t := range allTables {
		for name := range differing(previous.tables[t](), p.tables[t]()) {
			p.run.Changed(t.topic, name, "", 0)
		}
	}
}

func idOf(m *project.Module) (id project.ModuleID) {
	if m != nil {
		id = m.ID
	}
	return id
}

// search is a question for the module that a name means in some file.
type search struct{ topic, name string }

func (s search) in(projects *project.Index, from *fact.File) *project.Module {
	if s.topic == topicRoot {
		return projects.Root(from, s.name)
	}
	return projects.Import(from, s.name)
}

// searches holds those that were made from one file. What a new file does to them is found by making them again.
type searches struct {
	mutex sync.Mutex
	made  map[search]bool
}

func (s *searches) add(one search) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.made == nil {
		s.made = map[search]bool{}
	}
	s.made[one] = true
}

func (s *searches) list() []search {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Collect(maps.Keys(s.made))
}

// findModule returns the module of an import's source, or with topicRoot, of a qualified name's first word, or nil.
func (p *Program) findModule(topic string, from *fact.File, name string) *project.Module {
	s := search{topic, name}
	if p.log != nil && p.units[from] != nil {
		p.log.Read(topic, from.Path, name, 0)
		p.units[from].searches.add(s)
	}
	return s.in(p.Projects, from)
}

// childModule returns a submodule, subpackage or inner namespace, or nil.
func (p *Program) childModule(m *project.Module, name string) *project.Module {
	p.log.Read(topicChild, m.ID.String(), name, 0)
	return p.Projects.Child(m, name)
}
