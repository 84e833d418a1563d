// Package client holds what the catalogue's rows cannot say of each HTTP client, a file for each. Most of that is about
// the base URLs that a client is given after it is made.
package client

import (
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Base is what goes before each path of a client.
type Base struct {
	// Spellings has each way that the base can read. It is empty for a client without one.
	Spellings []resolve.Spelling
	// Sometimes is set where an interceptor decides for each request whether it gets the base.
	Sometimes bool
}

// key tells a client: by a variable of one file, or by a name that holds for the project in a folder, such as that of
// a class or a library.
type key struct{ file, project, name string }

func variableKey(n fact.Node) key {
	if !n.OK() {
		return key{}
	}
	return key{file: n.File().Path, name: strings.ToLower(strings.TrimLeft(n.Name(), "_"))}
}

func projectKey(e *resolve.Evaluator, n fact.Node, name string) key {
	return key{project: e.Projects.Of(n.File().Path).Dir, name: name}
}

// assigned is the expression that gives a client its base.
type assigned struct {
	url fact.Node
	// endsWithPath is set where the expression is a request's whole new URL, whose last part is its old one.
	endsWithPath bool
	// intercepts is set where an interceptor gives the base, and sometimes where it has conditions.
	intercepts, sometimes bool
}

// Bases holds the base URLs that clients are given after they are made.
type Bases map[key]assigned

// FindBases reads all files but tests.
func FindBases(scan *detect.Scan) Bases {
	read := func(e *resolve.Evaluator, file *fact.File) Bases {
		found := Bases{}
		if !file.Test {
			found.addBaseAddresses(e, file)
			found.addScriptBases(e, file)
			found.addBaseURIs(e, file)
		}
		return found
	}
	all := Bases{}
	for _, found := range resolve.EachFile(scan.Program, pass.New("base URLs"), read) {
		maps.Copy(all, found)
	}
	return all
}

// Of returns the base of the client that a call is made on.
func (b Bases) Of(e *resolve.Evaluator, call fact.Node, frame *resolve.Frame) Base {
	if own := baseOption(call); own.OK() {
		return Base{Spellings: e.In(frame, own).Spellings()}
	}
	keys := []key{variableKey(call.Receiver()), projectKey(e, call, call.Enclosing(fact.Class).Name())}
	var constructed Base
	for made := range e.In(frame, call.Kid(fact.Callee)).Options() {
		for link := range made.Chain() {
			if name := namedClient(link.Node); name != "" {
				keys[1] = projectKey(e, call, name)
			}
			if link.Definition.Kind() == fact.Var {
				keys = append(keys, variableKey(link.Definition))
			}
			if constructed.Spellings == nil {
				constructed.Spellings = baseArgument(e, link)
			}
		}
		if made.Root().Kind == resolve.External {
			keys = append(keys, projectKey(e, call, made.Root().Text))
		}
	}
	for _, k := range append(keys, scriptKeys(e, call)...) {
		// An interceptor runs last, and so has the last word.
		if found, ok := b[k]; ok && (constructed.Spellings == nil || found.intercepts) {
			return found.read(e)
		}
	}
	return constructed
}

// baseArgument returns the base that a call which makes a client is given, by the catalogue's rows.
func baseArgument(e *resolve.Evaluator, made *resolve.Value) []resolve.Spelling {
	if made.Node.Kind() != fact.Call {
		return nil
	}
	for _, row := range e.Rows(made.Node, made.Frame) {
		if base := e.Operand(made.Node, row.Base, made.Frame); base != nil && base.Kind != resolve.Map {
			return base.Spellings()
		}
	}
	return nil
}

func (a assigned) read(e *resolve.Evaluator) Base {
	base := Base{Spellings: e.Eval(a.url).Spellings(), Sometimes: a.sometimes}
	if a.endsWithPath {
		for i, spelling := range base.Spellings {
			base.Spellings[i] = slices.Clip(spelling[:max(len(spelling)-1, 0)])
		}
	}
	return base
}
