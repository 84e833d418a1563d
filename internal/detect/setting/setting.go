// Package setting finds where env variables and config keys are declared and bound, and the reads that no row of the
// catalogue can describe: references in settings files, and the variables of shell scripts.
package setting

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Result is what the repository's settings say.
type Result struct {
	resource.Found `pass:"-"`
	// Templates holds the env templates, by path.
	Templates []*fact.File

	roles           map[*fact.File]Role
	hosts, services map[string]bool
	// keys holds each declared config key under its loose spelling.
	keys map[string]string
	// recased holds each variable that is declared only in another case, under its name in capitals.
	recased map[string]string
	// provided holds the variables that a template documents or a deployment sets, and passed those handed on unread.
	provided, passed map[string]bool
	fields           map[fact.Node]bool
	derivations      map[*project.Project]derivation
	// validated holds the entries of validators' schemas, by their variables.
	validated map[string]fact.Node
}

// gathered is what one file adds to a Result.
type gathered struct {
	resource.Found
	hosts, services, provided, passed []string
	fields                            []fact.Node
}

// reader works on one file. Its Result is read-only, and holds what the passes before found.
type reader struct {
	*resolve.Evaluator
	result *Result
	file   *fact.File
	gathered
	// marksRequired tells, of each file asked about, whether a struct tag in it says "required".
	marksRequired map[*fact.File]bool
}

// Detect reads the settings: first the declarations, then what binds to them, then the uses that depend on both.
func Detect(scan *detect.Scan) *Result {
	r := &Result{
		hosts: map[string]bool{}, services: map[string]bool{}, keys: map[string]string{}, recased: map[string]string{},
		provided: map[string]bool{}, passed: map[string]bool{},
		fields: map[fact.Node]bool{}, validated: map[string]fact.Node{},
	}
	r.assignRoles(scan)
	r.findDerivations(scan)
	r.pass(scan, "setting declarations", (*reader).declarations)
	for _, site := range r.Sites {
		if _, seen := r.keys[loose(site.Name)]; !seen && site.Kind == resource.Config && site.Access == report.Declare {
			r.keys[loose(site.Name)] = site.Name
		}
		if capitals := strings.ToUpper(
			site.Name,
		); site.Kind == resource.Env && site.Access == report.Declare &&
			!r.provided[capitals] {
			r.recased[capitals] = site.Name
		}
	}
	r.pass(scan, "setting bindings", (*reader).bindingCalls)
	for _, site := range r.Sites {
		if site.Access == report.Bind && site.Symbol.Kind() == fact.Pair {
			r.validated[site.Name] = site.Symbol
			// Other reads only hand the variable to the validator.
			r.provided[site.Name] = r.provided[site.Name] || site.Fallback
		}
	}
	r.pass(scan, "setting uses", (*reader).code)
	return r
}

func (r *Result) pass(scan *detect.Scan, name string, work func(*reader)) {
	read := func(e *resolve.Evaluator, file *fact.File) gathered {
		one := reader{Evaluator: e, result: r, file: file, marksRequired: map[*fact.File]bool{}}
		work(&one)
		return one.gathered
	}
	// Each place that binds a class of settings gives all the uses of its fields again.
	isAdded := map[resource.Site]bool{}
	for _, g := range resolve.EachFile(scan.Program, pass.New(name, r), read) {
		for _, site := range g.Sites {
			if site.Indirect {
				if isAdded[site] {
					continue
				}
				isAdded[site] = true
			}
			r.Add(site)
		}
		r.Merge(resource.Found{Unresolved: g.Unresolved, Aliases: g.Aliases})
		insert(r.hosts, g.hosts)
		insert(r.services, g.services)
		insert(r.provided, g.provided)
		insert(r.passed, g.passed)
		insert(r.fields, g.fields)
	}
}

func insert[K comparable](set map[K]bool, items []K) {
	for _, item := range items {
		set[item] = true
	}
}

// NamesHost tells whether an env, settings or deployment file names a host.
func (r *Result) NamesHost(host string) bool { return r.hosts[host] || r.Deploys(host) }

// Deploys tells whether a host is a service of the repository's own deployment.
func (r *Result) Deploys(host string) bool {
	name, domain, _ := strings.Cut(host, ".")
	inCluster := domain == "default" || lex.EndsWith(domain, ".svc", ".svc.cluster.local")
	return r.services[host] || inCluster && r.services[name]
}

// RoleOf returns what a file is to the settings.
func (r *Result) RoleOf(file *fact.File) Role { return r.roles[file] }

// Provides tells whether a template documents a variable, a deployment or script sets it, or a validator has its
// default.
func (r *Result) Provides(variable string) bool { return r.provided[variable] }

// IsRead tells whether a site reads a setting by its name. A bound settings field does.
func (r *Result) IsRead(site resource.Site) bool {
	return (site.Kind == resource.Env || site.Kind == resource.Config) &&
		(site.Access == report.Read && !site.Indirect || site.Access == report.Bind && r.fields[site.Symbol])
}

// Bound returns the site at which a definition holds a setting's value, and the uses of that definition.
func Bound(
	program *resolve.Program, kind resource.Kind, name string, definition fact.Node, fallback bool,
) []resource.Site {
	sites := []resource.Site{resource.Bind(kind, name, definition)}
	sites[0].Fallback = fallback
	for _, reference := range program.ReferencesTo(definition) {
		isRead := reference.Kind() != fact.Import && reference.Role() != fact.Target
		if isRead && !reference.Parent().Has(fact.Synthetic) {
			sites = append(sites, use(kind, name, reference, definition))
		}
	}
	return sites
}

func use(kind resource.Kind, name string, reference, definition fact.Node) resource.Site {
	return resource.Site{
		Kind: kind, Name: name, Access: report.Read, At: reference.At(), Evidence: resource.Typed,
		Tracked: true, Indirect: true, Symbol: definition, Fallback: true,
	}
}

// bind records a settings field, which a library fills.
func (r *reader) bind(kind resource.Kind, name string, field fact.Node, fallback bool) {
	if IsName(kind, name) {
		r.fields = append(r.fields, field)
		sites := Bound(r.Program, kind, name, field, fallback)
		// A name that the field does not spell comes from the library's rule for prefixes and casing.
		sites[0].AssumeIf(!field.MentionsPart(name))
		r.Add(sites...)
		r.hostsIn(field.Kid(fact.Value))
	}
}

func (r *reader) declare(kind resource.Kind, name string, at fact.Place) {
	if !IsName(kind, name) {
		return
	}
	r.Add(resource.Site{Kind: kind, Name: name, Access: report.Declare, At: at})
	if kind == resource.Env && r.result.roles[r.file] != LocalEnv {
		r.provided = append(r.provided, name)
	}
}

func (r *reader) read(kind resource.Kind, name string, at fact.Place, fallback bool) {
	if IsName(kind, name) {
		r.Add(resource.Site{Kind: kind, Name: name, Access: report.Read, At: at, Fallback: fallback})
	}
}

// assumeRead records an optional read of a variable that only a convention suggests.
func (r *reader) assumeRead(name string, at fact.Place) {
	if IsName(resource.Env, name) {
		r.Add(resource.Site{
			Kind: resource.Env, Name: name, Access: report.Read, At: at, Evidence: resource.Convention, Fallback: true,
		})
	}
}

// maxName is the length above which a text is prose or data, and no name.
const maxName = 200

// IsName tells whether a text can be the name of an env variable or a config key.
func IsName(kind resource.Kind, name string) bool {
	if name == "" || len(name) > maxName || strings.Trim(name, ".") != name || kind == resource.Env && name[0] <= '9' {
		return false
	}
	return !strings.ContainsFunc(name, func(c rune) bool {
		return c < 0x80 && !lex.IsASCIIWordByte(byte(c)) && c != '.' && c != '-' && (c != ':' || kind != resource.Env)
	})
}

// IsCapitals tells whether a name is written as env variables are.
func IsCapitals(name string) bool {
	return len(name) > 1 && name[0] >= 'A' && name[0] <= 'Z' &&
		!strings.ContainsFunc(name, func(c rune) bool { return c >= 'a' || !lex.IsASCIIWordByte(byte(c)) })
}

// loose spells a key so that opens-at, opens_at and opensAt are one.
func loose(key string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "-", ""), "_", ""))
}

func text(n fact.Node) string {
	constant, _ := n.Constant()
	return constant
}
