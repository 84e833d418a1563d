package resolve

import (
	"context"
	"sync"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// Program is all files of a repository, linked. It is safe for concurrent use, and an edit makes a new one.
//
// In a workspace each part of a pass has a view of its own: a copy of this struct that logs what the part looks up,
// and keeps the bounds that it meets.
type Program struct {
	// Files is sorted by path.
	Files          []*fact.File `pass:"-"`
	Projects       *project.Index
	*budget.Budget `pass:"-"`

	*linked `pass:"-"`
	log     *pass.Log `pass:"-"`
	outbox  *outbox   `pass:"-"`
}

// linked is what all views of a Program share.
type linked struct {
	ctx context.Context
	run *pass.Run

	units   map[*fact.File]*unit
	modules map[project.ModuleID]module
	// helpers holds the rows of the user's own functions.
	helpers *catalog.Index
	// tables holds the content of each of allTables, once something has asked for it.
	tables map[*table]func() map[string][]fact.Node
	graph  codeGraph
}

// unit is what one file alone says.
type unit struct {
	file      *fact.File
	traits    *fact.Traits
	libraries *catalog.Index
	scopes    func() *scopes
	// searches is filled only in a workspace.
	searches searches
}

func newUnit(file *fact.File) (*unit, error) {
	libraries, err := catalog.For(file.Language)
	return &unit{
		file: file, traits: file.Language.Traits(), libraries: libraries,
		scopes: sync.OnceValue(func() *scopes { return newScopes(file, libraries) }),
	}, err
}

// NewProgram links files: it finds what each name refers to, and what the catalogue says of each expression.
// The rows of helpers match by spelling, even where the callee is the repository's own. run may be nil.
func NewProgram(
	ctx context.Context, run *pass.Run, files []*fact.File, projects *project.Index, helpers *catalog.Library,
) (p *Program, err error) {
	p = emptyProgram(ctx, run, files, projects)
	p.units, p.modules = make(map[*fact.File]*unit, len(files)), map[project.ModuleID]module{}
	if helpers != nil && len(helpers.Rows) > 0 {
		p.helpers = catalog.NewIndex([]*catalog.Library{helpers})
	}
	for _, file := range files {
		if p.units[file], err = newUnit(file); err != nil {
			return nil, err
		}
	}
	for id, members := range p.membersOf(func(project.ModuleID) bool { return true }) {
		p.modules[id] = newModule(members)
	}
	p.link(nil, nil)
	return p, ctx.Err()
}

func emptyProgram(ctx context.Context, run *pass.Run, files []*fact.File, projects *project.Index) *Program {
	p := &Program{
		Files: files, Projects: projects, Budget: &budget.Budget{}, outbox: &outbox{},
		linked: &linked{ctx: ctx, run: run, tables: newTables(files, projects)},
	}
	if run != nil {
		p.log = &pass.Log{}
	}
	return p
}
