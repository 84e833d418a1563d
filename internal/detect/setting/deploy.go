package setting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// deployment declares the variables that a deployment file sets, and records the services that it runs.
func (r *reader) deployment() {
	root := r.file.Root()
	if r.file.Language == fact.Terraform {
		r.terraform()
		return
	}
	for document := range root.Kids(fact.Body) {
		switch kind := text(document.Entry("kind")); {
		case document.Kind() == fact.Call:
			r.variables(document)
		case document.Kind() == fact.Func:
			// A chart's named template may hold a list of variables, or a ConfigMap's data.
			r.capitalKeys(document.Kid(fact.Body))
		case kind == "Service":
			r.clusterService(document.Entry("metadata"))
		case kind == "ConfigMap" || kind == "Secret":
			r.capitalKeys(document.Entry("data"))
			r.capitalKeys(document.Entry("stringData"))
		}
	}
	for pair := range root.Below(fact.Pair) {
		switch value := pair.Kid(fact.Value); text(pair.Kid(fact.Key)) {
		case "environment", "env", "env_variables", "environmentVariables", "envVars", "extraEnv", "extraEnvs",
			"extraEnvVars", "Variables":
			r.variables(value)
		case "variables", "vars", "Values", "containerEnv", "remoteEnv", "args", "secrets", "literals",
			"clear", "secret", "global":
			r.capitalKeys(value)
		case "services":
			r.composeServices(value)
		}
	}
}

// terraform declares the names in capitals that stand anywhere below a key or a label which speaks of variables. Each
// provider has its own word, and merge() and concat() put them at any depth.
func (r *reader) terraform() {
	var last fact.Node
	for pair := range r.file.Root().Below(fact.Pair) {
		key := strings.ToLower(text(pair.Kid(fact.Key)))
		holdsVariables := slices.ContainsFunc(casing.Words(key), func(word string) bool {
			return lex.Among(word, "env envs environment secrets settings vars")
		})
		if !holdsVariables || last.Contains(pair) {
			continue
		}
		last = pair
		for entries := range pair.Below(fact.Map) {
			r.capitalKeys(entries)
			if name := cmp.Or(entries.Entry("name"), entries.Entry("key")); IsCapitals(text(name)) {
				r.declare(resource.Env, text(name), name.At())
			}
		}
	}
}

// variables declares the entries of a map, or of a list of "NAME=value" or of {name: NAME}.
func (r *reader) variables(entries fact.Node) {
	isDotenv := r.file.Language == fact.Dotenv
	for name, at := range entryNames(entries) {
		looksLikeVariable := name != strings.ToLower(name) || strings.Contains(name, "_")
		if isDotenv || looksLikeVariable || r.result.roles[r.file] == Compose {
			r.declare(resource.Env, name, at)
		}
	}
	if r.result.roles[r.file] != Compose {
		return
	}
	// An entry without a value hands on the variable of the host.
	for entry := range entries.Kids(fact.Item) {
		if entry.Kind() == fact.Pair && isBlank(entry.Kid(fact.Value)) {
			entry = entry.Kid(fact.Key)
		}
		r.passed = append(r.passed, entry.Name())
	}
}

func isBlank(value fact.Node) bool { return !value.OK() || value.Kind() == fact.Null }

// capitalKeys is variables for a place that also holds other things.
func (r *reader) capitalKeys(entries fact.Node) {
	for name, at := range entryNames(entries) {
		if IsCapitals(name) {
			r.declare(resource.Env, name, at)
		}
	}
}

func entryNames(entries fact.Node) func(yield func(string, fact.Place) bool) {
	return func(yield func(string, fact.Place) bool) {
		for entry := range entries.Children() {
			key := entry
			switch entry.Kind() {
			case fact.Pair:
				key = entry.Kid(fact.Key)
				// Kamal and Travis group variables, and Wrangler's env holds environments.
				if entry.Kid(fact.Value).Kind() == fact.List {
					continue
				}
			case fact.Map:
				if key = entry.Entry("name"); !key.OK() {
					key = entry.Entry("key")
				}
			case fact.Text:
				key = entry.Kid(fact.Item)
			}
			name, _, assigned := strings.Cut(text(key), "=")
			isWhole := entry.Kind() != fact.Text || assigned
			if isWhole && (entries.Kind() != fact.Call || entry.Kind() == fact.Pair) && !yield(name, key.At()) {
				return
			}
		}
	}
}

func (r *reader) composeServices(services fact.Node) {
	for entry := range services.Kids(fact.Item) {
		service := entry.Kid(fact.Value)
		r.service(entry.Kid(fact.Key), service.Entry("container_name"), service.Entry("hostname"))
		for network := range service.Entry("networks").Kids(fact.Item) {
			for alias := range network.Kid(fact.Value).Entry("aliases").Kids(fact.Item) {
				r.service(alias)
			}
		}
	}
}

// clusterService records a Kubernetes Service, which also answers to its name, a dot and its namespace.
func (r *reader) clusterService(metadata fact.Node) {
	name := metadata.Entry("name")
	r.service(name)
	if namespace := text(metadata.Entry("namespace")); namespace != "" {
		r.services = append(r.services, strings.ToLower(text(name)+"."+namespace))
	}
}

func (r *reader) service(names ...fact.Node) {
	for _, name := range names {
		if host := text(name); host != "" {
			r.services = append(r.services, strings.ToLower(host))
		}
	}
}
