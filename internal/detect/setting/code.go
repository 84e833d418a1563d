package setting

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// bindingCalls reads the calls that the catalogue says declare settings or fill something with them.
func (r *reader) bindingCalls() {
	for _, match := range r.Matches(r.file) {
		switch call, row := match.Node, match.Row.Setting; {
		case row == nil:
		case row.Binds != nil:
			r.filledBy(call, row.Binds)
		case row.Schema != nil:
			for _, schema := range r.Operands(call, *row.Schema, nil) {
				r.schema(schema)
			}
		case row.Declares != nil:
			r.declaredBy(call, r.Operand(call, row.Declares, nil))
		case row.Whole:
			r.tables()
		case row.Deploys:
			r.service(call.Arg(0))
		}
	}
}

// code reads what is left: settings classes, and the reads that have no row.
func (r *reader) code() {
	for _, read := range familyOf(r.file).code {
		read(r)
	}
	for _, match := range r.Matches(r.file) {
		if row := match.Row.Setting; row != nil && row.Member != "" && match.Node.Kind() == fact.Member {
			r.member(match.Node, row.Member)
		} else if row != nil && row.Derives != "" {
			r.derived(match.Node, row.Derives == "always")
		}
	}
}

// member reads a member of a validator's result, or of a tree of settings.
func (r *reader) member(n fact.Node, of string) {
	declared := func(v *resolve.Value) bool { return v.Key != "" && r.result.keys[loose(v.Key)] == v.Key }
	switch v, entry := r.Eval(n), r.result.validated[n.Name()]; {
	case of == string(resource.Config):
		leadsOn := n.Role() == fact.Object && n.Parent().Role() != fact.Callee && declared(r.Eval(n.Parent()))
		if declared(v) && !leadsOn && IsSection(r.Evaluator, v) {
			r.read(resource.Config, v.Key, n.At(), false)
		}
	case entry.OK():
		r.Add(use(resource.Env, n.Name(), n, entry))
	}
}

// IsSection tells whether a value is a part of a tree of settings, and not just derived from one.
func IsSection(e *resolve.Evaluator, v *resolve.Value) bool {
	for link := range v.Chain() {
		switch {
		case link.Mark != resolve.Config || link.From == nil || link.From.Mark != resolve.Config:
			return true
		case link.Node.Kind() == fact.Element, link.Node.Kind() == fact.Index && link.Key == link.From.Key:
			return false
		case link.Node.Kind() == fact.Call && len(e.Rows(link.Node, link.Frame)) == 0, strings.HasSuffix(link.Key, "."):
			return false
		}
	}
	return true
}

// schema binds the keys of a validator's map, where all are in capitals and the file is about the environment.
func (r *reader) schema(entries *resolve.Value) {
	if entries.Kind != resolve.Map || !entries.Node.Kid(fact.Item).OK() {
		return
	}
	for entry := range entries.Node.Kids(fact.Item) {
		if entry.Kind() == fact.Pair && !IsCapitals(entry.Kid(fact.Key).Name()) {
			return
		}
	}
	if !detect.Mentions(r.file.Root(), "env", "Env", "ConfigModule") {
		return
	}
	for entry := range entries.Node.Kids(fact.Item) {
		r.bind(resource.Env, entry.Kid(fact.Key).Name(), entry, r.allowsAbsence(entry.Kid(fact.Value)))
	}
}

// allowsAbsence tells whether a validator's rule, or the helper that makes it, has a default or is optional.
func (r *reader) allowsAbsence(rule fact.Node) bool {
	words := []string{"default", "Default", "prefault", "optional", "Optional", "nullish"}
	for link := range r.Eval(rule).Chain() {
		if lex.ContainsAny(link.Node.Name(), words...) {
			return true
		}
	}
	return detect.Mentions(rule, words...) || rule.Mentions("catch")
}

// minTable is the size from which a map of names in capitals is taken for a table of variables.
const minTable = 5

// tables binds the keys of each table of options in a module that walks the whole environment.
func (r *reader) tables() {
	for _, file := range r.FilesOf(r.ModuleValue(r.file)) {
		for table := range file.Root().Below(fact.Map) {
			entries := slices.Collect(table.Kids(fact.Item))
			isOtherKey := func(entry fact.Node) bool { return !IsCapitals(entry.Kid(fact.Key).Name()) }
			if file.Test || len(entries) < minTable || slices.ContainsFunc(entries, isOtherKey) {
				continue
			}
			for _, entry := range entries {
				r.bind(resource.Env, entry.Kid(fact.Key).Name(), entry, true)
			}
		}
	}
}

// probes reads the tests `"NAME" in environment`, given the origin of a language's environment.
func (r *reader) probes(environment string) {
	for test := range r.file.Root().Below(fact.Operation) {
		key, holder := test.Kid(fact.Item), test.Nth(fact.Item, 1)
		if test.IsOperator("in", "not in") && key.Kind() == fact.Literal && r.Eval(holder).Is(environment) {
			r.read(resource.Env, key.Name(), key.At(), true)
		}
	}
}
