package setting

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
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
	switch r.file.Language.Family() {
	case fact.Shell:
		r.shell()
	case fact.Python:
		r.pydantic()
		r.probes()
	case fact.JavaScript:
		r.probes()
		r.envObjects()
		r.namedImports()
		r.nextConfig()
	case fact.Go:
		r.taggedStructs()
	case fact.Java:
		r.spring()
	case fact.Rust:
		r.clap()
	case fact.PHP:
		r.serverVariables()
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

// envObjects reads env.NAME where the environment was handed over as an object: to a worker, by a loader or a proxy.
func (r *reader) envObjects() {
	for n := range r.file.Root().Below(fact.Member) {
		object := n.Kid(fact.Object)
		if object.Name() != "env" && object.Name() != "environment" || !IsCapitals(n.Name()) || n.Role() == fact.Target {
			continue
		}
		v, holder := r.Eval(n), r.Eval(object)
		isOwnMap := holder.Kind == resolve.Map && !strings.Contains(holder.Node.Code(), "...")
		switch entry := r.result.validated[n.Name()]; {
		case v.Mark == resolve.Env || isOwnMap || holder.Kind == resolve.Module || holder.Kind == resolve.Class:
		case entry.OK():
			r.Add(use(resource.Env, n.Name(), n, entry))
		case !v.Definition.OK() || !v.Definition.Kid(fact.Value).OK():
			// Whatever made the object may have filled in a default.
			r.read(resource.Env, n.Name(), n.At(), true)
		}
	}
}

// IsSection tells whether a value is a part of a tree of settings, and not just derived from one.
func IsSection(e *resolve.Evaluator, v *resolve.Value) bool {
	for link := range v.Chain() {
		switch {
		case link.Mark != resolve.Config || link.From == nil || link.From.Mark != resolve.Config:
			return true
		case link.Node.Kind() == fact.Element, link.Node.Kind() == fact.Index && link.Key == link.From.Key,
			link.Node.Kind() == fact.Call && len(e.Rows(link.Node, link.Frame)) == 0, strings.HasSuffix(link.Key, "."):
			return false
		}
	}
	return true
}

// schema binds the keys of a validator's map, where all are in capitals and the file is about the environment.
func (r *reader) schema(entries *resolve.Value) {
	if entries.Kind != resolve.Map || !contains(r.file.Source, "env", "Env", "ConfigModule") {
		return
	}
	for entry := range entries.Node.Kids(fact.Item) {
		if entry.Kind() == fact.Pair && !IsCapitals(entry.Kid(fact.Key).Name()) {
			return
		}
	}
	for entry := range entries.Node.Kids(fact.Item) {
		r.bind(resource.Env, entry.Kid(fact.Key).Name(), entry, r.allowsAbsence(entry.Kid(fact.Value)))
	}
}

// allowsAbsence tells whether a validator's rule, or the helper that makes it, has a default or is optional.
func (r *reader) allowsAbsence(rule fact.Node) bool {
	code := rule.Code()
	for link := range r.Eval(rule).Chain() {
		code += " " + link.Node.Name()
	}
	return contains(code, "default", "Default", "prefault", "optional", "Optional", "nullish", "catch(")
}

// minTable is the size from which a map of names in capitals is taken for a table of variables.
const minTable = 5

// tables binds the keys of each table of options in a module that walks the whole environment.
func (r *reader) tables() {
	for _, file := range r.FilesOf(r.ModuleValue(r.file)) {
		for table := range file.Root().Below(fact.Map) {
			entries := slices.Collect(table.Kids(fact.Item))
			if file.Test || len(entries) < minTable || slices.ContainsFunc(entries, func(n fact.Node) bool { return !IsCapitals(n.Kid(fact.Key).Name()) }) {
				continue
			}
			for _, entry := range entries {
				r.bind(resource.Env, entry.Kid(fact.Key).Name(), entry, true)
			}
		}
	}
}

// nextConfig declares the variables that Next.js builds into the code.
func (r *reader) nextConfig() {
	if !strings.HasPrefix(path.Base(r.file.Path), "next.config.") {
		return
	}
	for options := range r.file.Root().Below(fact.Map) {
		for name, at := range entryNames(options.Entry("env")) {
			r.declare(resource.Env, name, at)
		}
	}
}

// probes reads `"NAME" in os.environ`, and getattr(settings, "NAME").
func (r *reader) probes() {
	if !contains(r.file.Source, "in os.environ", "in environ", "in process.env", "attr(settings") {
		return
	}
	for key := range r.file.Root().Below(fact.Literal) {
		switch test := key.Parent(); {
		case test.Kind() == fact.Operation && r.Eval(test.Nth(fact.Item, 1)).Is("os.environ", "process.env"):
			r.read(resource.Env, key.Name(), key.At(), true)
		case test.Kind() == fact.Call && test.Arg(1) == key && r.Eval(test.Arg(0)).Is("django.conf.settings"):
			r.read(resource.Config, key.Name(), key.At(), true)
		}
	}
}

// namedImports reads the variables that a bundler serves as a module's exports.
func (r *reader) namedImports() {
	for n := range r.file.Root().Kids(fact.Body) {
		name := n.Kid(fact.Value)
		if n.Kind() == fact.Import && IsCapitals(name.Name()) && startsWith(n.Kid(fact.Source).Name(), "$env/static/", "astro:env/", "@env") {
			r.Add(resource.Site{Kind: resource.Env, Name: name.Name(), Access: report.Read, At: name.At()})
		}
	}
}

// serverVariables reads $_SERVER['NAME'], which holds the environment beside what a request brought.
func (r *reader) serverVariables() {
	if !strings.Contains(r.file.Source, "$_SERVER") {
		return
	}
	for n := range r.file.Root().Below(fact.Index) {
		key := n.Kid(fact.Key)
		if n.Kid(fact.Object).Name() == "$_SERVER" && key.Kind() == fact.Literal && IsCapitals(key.Name()) && n.Role() != fact.Target &&
			!startsWith(key.Name(), "HTTP", "REQUEST_", "SERVER_", "REMOTE_", "SCRIPT_", "DOCUMENT_", "QUERY_", "PHP_", "PATH_", "CONTENT_",
				"CONTEXT_", "REDIRECT_", "ORIG_", "GATEWAY_", "AUTH_TYPE", "SSL_", "UNIQUE_ID") {
			r.read(resource.Env, key.Name(), key.At(), n.Parent().Has(fact.Fallback) || n.Parent().Kind() == fact.Call && n.Parent().CallName() == "isset")
		}
	}
}
