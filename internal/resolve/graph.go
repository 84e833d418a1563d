package resolve

import (
	"maps"
	"slices"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
)

// codeGraph is the join of what linking found in each file.
type codeGraph struct {
	outgoing map[*fact.File]*links
	// incoming holds the edges by the file that they lead to, so that an edit rebuilds only a few. They are indexed on
	// first use, since nothing asks about most files.
	incoming map[*fact.File]func() edges
	// inherited holds all the callers and references of the methods that implement another.
	inherited edges
	// implemented holds, by their file, the references from methods without a body to those that implement them.
	implemented map[*fact.File][]Reference
}

// edges holds the nodes that lead to a definition in each of three ways.
type edges struct {
	callers, references, subclasses map[fact.Node][]fact.Node
	// unlinked holds the methods without a body whose calls were not given to a method that implements them.
	unlinked map[fact.Node][]fact.Node
}

func newEdges() edges {
	type byNode = map[fact.Node][]fact.Node
	return edges{byNode{}, byNode{}, byNode{}, byNode{}}
}

var noLinks = &links{}

func (g *codeGraph) linksOf(file *fact.File) *links {
	if l := g.outgoing[file]; l != nil {
		return l
	}
	return noLinks
}

func (g *codeGraph) edgesTo(file *fact.File) edges {
	if indexed := g.incoming[file]; indexed != nil {
		return indexed()
	}
	return edges{}
}

// Matches returns a file's expressions that the catalogue knows, in order.
func (p *Program) Matches(file *fact.File) []Match {
	p.log.Read(topicMatches, file.Path, "", 0)
	return p.graph.linksOf(file).matches
}

// ReferencesIn returns what a file refers to in the repository, in order.
func (p *Program) ReferencesIn(file *fact.File) []Reference {
	p.log.Read(topicOutgoing, file.Path, "", 0)
	own := p.graph.linksOf(file).references
	return append(slices.Clip(own), p.graph.implemented[file]...)
}

// ReferencesTo returns the nodes that refer to a definition, by file and position.
func (p *Program) ReferencesTo(definition fact.Node) []fact.Node {
	p.read(topicReferences, definition)
	if all, implements := p.graph.inherited.references[definition]; implements {
		return all
	}
	return p.graph.edgesTo(definition.File()).references[definition]
}

// Callers returns the calls of a Func, by file and position. A constructor's are the constructions of its class.
func (p *Program) Callers(function fact.Node) []fact.Node {
	if function.Has(fact.New) {
		function = scopeOf(function)
	}
	return p.callersOf(function)
}

func (p *Program) callersOf(definition fact.Node) []fact.Node {
	p.read(topicCallers, definition)
	if all, implements := p.graph.inherited.callers[definition]; implements {
		return all
	}
	return p.graph.edgesTo(definition.File()).callers[definition]
}

// Subclasses returns the classes that name a class as their base.
func (p *Program) Subclasses(class fact.Node) []fact.Node {
	p.read(topicSubclasses, class)
	return p.graph.edgesTo(class.File()).subclasses[class]
}

func (p *Program) read(topic string, about fact.Node) {
	if p.log != nil && about.OK() {
		p.log.Read(topic, about.File().Path, "", about.ID())
	}
}

// link builds the code graph. previous is the program before a change, or nil, and removed holds the files
// that only it has.
func (p *Program) link(previous *Program, removed []*fact.File) {
	found := EachFile(p, pass.New("links"), (*Evaluator).linkFile)
	p.graph = codeGraph{
		outgoing: make(map[*fact.File]*links, len(p.Files)), incoming: map[*fact.File]func() edges{},
		inherited: newEdges(), implemented: map[*fact.File][]Reference{},
	}
	for i, file := range p.Files {
		p.graph.outgoing[file] = found[i]
	}
	if previous == nil {
		p.gather(func(*fact.File) bool { return true })
		p.linkOverrides()
		return
	}
	targets := p.compareOutgoing(previous)
	for _, file := range removed {
		addTargets(targets, previous.graph.linksOf(file).references, nil)
		addTargets(targets, previous.graph.linksOf(file).calls, nil)
	}
	p.graph.incoming = maps.Clone(previous.graph.incoming)
	for file := range targets {
		delete(p.graph.incoming, file)
	}
	p.gather(func(file *fact.File) bool { return targets[file] })
	p.linkOverrides()
	for file := range targets {
		p.compareEdges(previous.graph.edgesTo(file), p.graph.edgesTo(file))
	}
	p.compareEdges(previous.graph.inherited, p.graph.inherited)
	for file := range differing(previous.graph.implemented, p.graph.implemented) {
		p.run.Changed(topicOutgoing, file.Path, "", 0)
	}
}

// gather fills in the incoming edges of some files.
func (p *Program) gather(isWanted func(*fact.File) bool) {
	byTarget := map[*fact.File]*links{}
	// Neighbouring edges mostly lead to the same file.
	var last *fact.File
	var into *links
	turnTo := func(file *fact.File) bool {
		if file != last {
			if last, into = file, byTarget[file]; into == nil && isWanted(file) {
				into = &links{}
				byTarget[file] = into
			}
		}
		return into != nil
	}
	for _, file := range p.Files {
		l := p.graph.linksOf(file)
		for _, call := range l.calls {
			if turnTo(call.To.File()) {
				into.calls = append(into.calls, call)
			}
		}
		for _, r := range l.references {
			if turnTo(r.To.File()) {
				into.references = append(into.references, r)
			}
		}
	}
	for file, l := range byTarget {
		p.graph.incoming[file] = sync.OnceValue(l.byDefinition)
	}
}

func (l *links) byDefinition() edges {
	to := newEdges()
	for _, call := range l.calls {
		to.callers[call.To] = append(to.callers[call.To], call.From)
	}
	for _, r := range l.references {
		to.references[r.To] = append(to.references[r.To], r.From)
		if base := outermost(r.From); base.Role() == fact.Base && r.To.Kind() == fact.Class {
			to.subclasses[r.To] = append(to.subclasses[r.To], base.Parent())
		}
	}
	return to
}

// compareOutgoing notes the files whose links have changed, and returns those that the changed links led or lead to.
func (p *Program) compareOutgoing(previous *Program) map[*fact.File]bool {
	targets := map[*fact.File]bool{}
	for _, file := range p.Files {
		before, now := previous.graph.linksOf(file), p.graph.linksOf(file)
		if before == now {
			continue
		}
		if !slices.Equal(before.matches, now.matches) {
			p.run.Changed(topicMatches, file.Path, "", 0)
		}
		if !slices.Equal(before.references, now.references) {
			p.run.Changed(topicOutgoing, file.Path, "", 0)
		}
		addTargets(targets, before.references, now.references)
		addTargets(targets, before.calls, now.calls)
	}
	return targets
}

// addTargets adds the files that differing references lead to. Mostly only their targets differ, one for one.
func addTargets(targets map[*fact.File]bool, before, now []Reference) {
	for i := range max(len(before), len(now)) {
		if i < min(len(before), len(now)) && before[i] == now[i] {
			continue
		}
		for _, references := range [][]Reference{before, now} {
			if i < len(references) {
				targets[references[i].To.File()] = true
			}
		}
	}
}

func (p *Program) compareEdges(before, now edges) {
	compare := func(topic string, before, now map[fact.Node][]fact.Node) {
		for definition := range differing(before, now) {
			p.run.Changed(topic, definition.File().Path, "", definition.ID())
		}
	}
	compare(topicCallers, before.callers, now.callers)
	compare(topicCallers, before.unlinked, now.unlinked)
	compare(topicReferences, before.references, now.references)
	compare(topicSubclasses, before.subclasses, now.subclasses)
}

// differing returns the keys whose lists differ between two maps.
func differing[K, V comparable](before, now map[K][]V) map[K]bool {
	keys := map[K]bool{}
	for _, one := range []map[K][]V{before, now} {
		for key := range one {
			if !slices.Equal(before[key], now[key]) {
				keys[key] = true
			}
		}
	}
	return keys
}
