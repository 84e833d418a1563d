package setting

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var javaScriptFamily = family{
	language: fact.JavaScript,
	code:     []func(*reader){(*reader).nodeProbes, (*reader).envObjects, (*reader).namedImports, (*reader).nextConfig},
}

func (r *reader) nodeProbes() { r.probes("process.env") }

// envObjects reads env.NAME where the environment was handed over as an object: to a worker, by a loader or a proxy.
func (r *reader) envObjects() {
	for n := range r.file.Root().Below(fact.Member) {
		object := n.Kid(fact.Object)
		isNamedEnv := object.Name() == "env" || object.Name() == "environment"
		if !isNamedEnv || !IsCapitals(n.Name()) || n.Role() == fact.Target {
			continue
		}
		v, holder := r.Eval(n), r.Eval(object)
		isOwnMap := holder.Kind == resolve.Map && !hasSpread(holder.Node)
		switch entry := r.result.validated[n.Name()]; {
		case v.Mark == resolve.Env || isOwnMap || holder.Kind == resolve.Module || holder.Kind == resolve.Class:
		case entry.OK():
			r.Add(use(resource.Env, n.Name(), n, entry))
		case !v.Definition.OK() || !v.Definition.Kid(fact.Value).OK():
			// Whatever made the object may have filled in a default.
			r.assumeRead(n.Name(), n.At())
		}
	}
}

func hasSpread(entries fact.Node) bool {
	for range entries.Below(fact.Spread) {
		return true
	}
	return false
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

// namedImports reads the variables that a bundler serves as a module's exports.
func (r *reader) namedImports() {
	for n := range r.file.Root().Kids(fact.Body) {
		name := n.Kid(fact.Value)
		servesEnv := lex.StartsWith(n.Kid(fact.Source).Name(), "$env/static/", "astro:env/", "@env")
		if n.Kind() == fact.Import && servesEnv && IsCapitals(name.Name()) {
			r.Add(resource.Site{Kind: resource.Env, Name: name.Name(), Access: report.Read, At: name.At()})
		}
	}
}
