package symbol

import (
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// index is the search for definitions.
type index struct {
	scan *detect.Scan
	// classes holds the classes by their folded last names, packages their packages, and mappers the elements that
	// define a mapper's statements, by its full name.
	classes  func() map[string][]fact.Node
	packages func() map[string]bool
	mappers  func() map[string][]fact.Node

	// mutex guards the evaluator.
	mutex     sync.Mutex
	evaluator *resolve.Evaluator
}

func newIndex(scan *detect.Scan) *index {
	x := &index{scan: scan, evaluator: scan.Branch().NewEvaluator()}
	x.classes, x.mappers = sync.OnceValue(x.readClasses), sync.OnceValue(x.readMappers)
	x.packages = sync.OnceValue(func() map[string]bool {
		packages := map[string]bool{}
		for _, file := range scan.Files {
			packages[file.Package] = packages[file.Package] || file.Package != "" && !file.Test
		}
		return packages
	})
	return x
}

func (x *index) readClasses() map[string][]fact.Node {
	classes := map[string][]fact.Node{}
	for _, file := range x.scan.Files {
		if !file.Language.IsCode() || file.Language.Traits().ExplicitExports {
			continue
		}
		for _, n := range definitionsIn(file.Root()) {
			if n.Kind() == fact.Class || isRubyConstant(n) {
				classes[folded(n.Name())] = append(classes[folded(n.Name())], n)
			}
		}
	}
	return classes
}

func folded(name string) string { return catalog.FoldedSpelling.Key(name) }

// membersOf returns what a file or class defines, under any condition.
func membersOf(holder fact.Node) (members []fact.Node) {
	for n := range holder.Kids(fact.Body) {
		switch n.Kind() {
		case fact.Block:
			members = append(members, membersOf(n)...)
		case fact.Class, fact.Func, fact.Var, fact.Import:
			members = append(members, n)
		}
	}
	return members
}

// definitionsIn is membersOf, with the members of each class.
func definitionsIn(holder fact.Node) []fact.Node {
	members := membersOf(holder)
	for _, n := range members {
		if n.Kind() == fact.Class {
			members = append(members, definitionsIn(n)...)
		}
	}
	return members
}

func fullName(definition fact.Node) string {
	return joined(definition.File().Package, definition.Qualified())
}

// classesNamed returns the classes whose last names are that of a dotted name, and that pass a test.
func (x *index) classesNamed(name string, keep func(class fact.Node) bool) []fact.Node {
	_, last := cutLast(name)
	classes := slices.Clone(x.classes()[folded(last)])
	return slices.DeleteFunc(classes, func(class fact.Node) bool { return !keep(class) })
}

// Find says whether a definition has the name at a site.
func (x *index) Find(site resource.Site) resource.Verdict {
	verdict, _ := x.find(site)
	return verdict
}

func (x *index) find(site resource.Site) (resource.Verdict, fact.Node) {
	switch Search(site.Scope) {
	case modulePath:
		return x.findInModule(site)
	case modelName:
		return x.findModel(site)
	case Constant, Action:
		return x.findConstant(site)
	case FullName, nameEnd, property:
		return x.findClass(site)
	case statement:
		return x.findStatement(site)
	}
	return resource.Verdict{}, fact.Node{}
}

func live(name string, definition fact.Node) (resource.Verdict, fact.Node) {
	cause := definition.At()
	if definition.Kind() == fact.Root {
		cause.Offset = 0
	}
	return resource.Verdict{State: resource.Live, Cause: cause, Resources: []string{Kind.ID(name)}}, definition
}

// provided is the answer for a name that a library or some computed code may define.
func provided() (resource.Verdict, fact.Node) {
	return resource.Verdict{State: resource.Provided}, fact.Node{}
}

// missing is the answer for a name that its owner lacks, which has some other members.
func missing(owner, name string, others []fact.Node) (resource.Verdict, fact.Node) {
	nearest := func() string {
		names := make([]string, len(others))
		for i, other := range others {
			names[i] = other.Name()
		}
		if found := near.Name(name, names); found != "" {
			return joined(owner, found)
		}
		return ""
	}
	return resource.Verdict{State: resource.Unknown, Nearest: nearest}, fact.Node{}
}

// lineage is a class with its ancestors.
type lineage struct {
	classes, members []fact.Node
	// outside holds the origins of the bases that libraries define.
	outside []string
}

func (x *index) lineageOf(class fact.Node) (l lineage) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	classes, outside := x.evaluator.Ancestors(class)
	for _, ancestor := range classes {
		l.classes, l.members = append(l.classes, ancestor), append(l.members, membersOf(ancestor)...)
	}
	for _, base := range outside {
		l.outside = append(l.outside, base.Text)
	}
	return l
}

func named(definitions []fact.Node, names ...string) fact.Node {
	for _, n := range definitions {
		if slices.Contains(names, n.Name()) {
			return n
		}
	}
	return fact.Node{}
}

// DeclaredIn returns a file's definitions. Of a Python module that has moved, it returns the module itself.
func (x *index) DeclaredIn(path string, like resource.Site) (sites []resource.Site) {
	file := x.scan.FileAt(path)
	add := func(name string, at fact.Place) {
		sites = append(sites, resource.Site{Kind: Kind, Name: name, Access: report.Declare, At: at, Scope: like.Scope})
	}
	prefix, definitions := file.Package, definitionsIn(file.Root())
	switch _, last := cutLast(like.Name); Search(like.Scope) {
	case statement:
		mapper := file.Root().Kid(fact.Body)
		prefix, definitions = mapper.Entry("namespace").Name(), statementsOf(mapper)
	case modulePath:
		prefix = ModuleNames(x.scan, path)[0]
		if !named(definitions, last).OK() && !strings.HasPrefix(like.Name, prefix+".") {
			add(prefix, fact.Place{File: file})
			return sites
		}
	}
	for _, n := range definitions {
		if !n.Has(fact.Namespace|fact.Synthetic) && n.Name() != "" {
			add(joined(prefix, n.Qualified()), n.At())
		}
	}
	return sites
}
