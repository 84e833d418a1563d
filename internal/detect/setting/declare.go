package setting

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/literal"
)

// declarations reads an env, settings or deployment file.
func (r *reader) declarations() {
	role, root := r.result.roles[r.file], r.file.Root()
	switch role {
	case Template, LocalEnv, EnvFile:
		r.variables(root.Kid(fact.Body))
		r.commentedEntries(role)
	case Compose, Deployment:
		r.deployment()
	case Settings:
		r.settings()
	}
	if r.file.Language == fact.YAML || r.file.Language == fact.Prisma {
		r.embeddedReads()
	}
	if role == Unrelated {
		return
	}
	r.hostsIn(root)
	if !r.file.Language.IsCode() {
		r.references(role)
	}
}

func (r *reader) settings() {
	if declare := familyOf(r.file).declare; declare != nil {
		declare(r)
		return
	}
	for document := range r.file.Root().Kids(fact.Body) {
		r.keys("", document)
	}
}

// keys declares each key of nested maps by its dotted path.
func (r *reader) keys(prefix string, entries fact.Node) {
	if entries.Kind() != fact.Map {
		return
	}
	for entry := range entries.Kids(fact.Item) {
		key := entry.Kid(fact.Key)
		if name := prefix + strings.ReplaceAll(text(key), ":", "."); name != prefix && IsName(resource.Config, name) {
			r.declare(resource.Config, name, key.At())
			r.keys(name+".", entry.Kid(fact.Value))
		}
	}
}

// capitals declares the names in capitals that a module or class defines.
func (r *reader) capitals(scope fact.Node) {
	for variable := range scope.Below(fact.Var) {
		if !IsCapitals(variable.Name()) || variable.Enclosing(fact.Func).OK() {
			continue
		}
		if class := variable.Enclosing(fact.Class); class == scope || !class.OK() {
			r.declare(resource.Config, variable.Name(), variable.At())
			r.keys(variable.Name()+".", variable.Kid(fact.Value))
		}
	}
}

// declaredBy declares what a call such as Flask's from_object loads into the settings.
func (r *reader) declaredBy(call fact.Node, source *resolve.Value) {
	for pair := range call.Kids(fact.Arg) {
		if key := pair.Kid(fact.Key); IsCapitals(key.Name()) {
			r.declare(resource.Config, key.Name(), key.At())
		}
	}
	if source == nil {
		return
	}
	if dotted, ok := source.Constant(); ok {
		source = r.Import(dotted, call)
		if cut := strings.LastIndexAny(dotted, ".:"); source.Kind != resolve.Module && cut > 0 {
			source = r.Member(r.Import(dotted[:cut], call), dotted[cut+1:])
		}
	}
	for option := range source.Options() {
		switch option.Kind {
		case resolve.Map:
			r.keys("", option.Node)
		case resolve.Class, resolve.Instance:
			classes, _ := r.Ancestors(option.Node)
			for _, class := range classes {
				r.capitals(class)
				r.hostsIn(class)
			}
		case resolve.Module:
			for _, file := range r.FilesOf(option) {
				r.capitals(file.Root())
				r.hostsIn(file.Root())
			}
		}
	}
}

// commentedEntries takes "# NAME=value" in a template for the documentation of an optional variable.
func (r *reader) commentedEntries(role Role) {
	for _, comment := range r.file.Comments {
		line := strings.TrimPrefix(strings.TrimLeft(r.file.Source[comment.Start:comment.End], "# \t"), "export ")
		if name, value, ok := strings.Cut(line, "="); ok && role == Template && IsCapitals(strings.TrimSpace(name)) {
			r.provided = append(r.provided, strings.TrimSpace(name))
			r.hosts = append(r.hosts, literal.Hosts(value)...)
		}
	}
}

// hostsIn records the hosts that the texts below a node name.
func (r *reader) hostsIn(n fact.Node) {
	r.hosts = append(r.hosts, literal.Hosts(n.Name())...)
	for piece := range n.Below(fact.Literal) {
		if piece.Role() != fact.Key {
			r.hosts = append(r.hosts, literal.Hosts(piece.Name())...)
		}
	}
}

// references reads the ${NAME} in a file's values.
func (r *reader) references(role Role) {
	var last fact.Node
	var script string
	for piece := range r.file.Root().Below(fact.Literal) {
		if piece.Role() == fact.Key || !lex.ContainsAny(piece.Name(), "$", "env(") {
			continue
		}
		whole := piece
		if piece.Parent().Kind() == fact.Text {
			whole = piece.Parent()
		}
		if whole != last {
			last, script = whole, strings.Join(slices.Collect(whole.Names()), "")
		}
		for _, v := range literal.Variables(piece.Name()) {
			r.reference(v, piece.At().Plus(v.Start), role, script)
		}
	}
}

// maxScript bounds the search for a script's own variables. One that is missed counts as an optional read.
const maxScript = 16 << 10

// assignsOwn tells whether a script in a deployment file gives a variable a value of its own.
func assignsOwn(script, name string) bool {
	script = script[:min(len(script), maxScript)]
	passesOn := lex.ContainsAny(script, name+"=$"+name, name+"=${"+name)
	return !passesOn && lex.ContainsAny(script, name+"=", "for "+name, "read "+name)
}

func (r *reader) reference(v literal.Variable, at fact.Place, role Role, value string) {
	switch {
	case role == Settings && !v.Braced:
	case role == Settings && v.Name != strings.ToUpper(v.Name):
		if strings.Contains(v.Name, ".") {
			r.read(resource.Config, v.Name, at, v.Fallback)
		}
	case !IsCapitals(v.Name), role == Deployment && IsAmbient(v.Name):
	case role == Deployment && assignsOwn(value, v.Name):
	default:
		// A platform gives its jobs variables that no file of the repository lists, and so does a log's pattern.
		r.read(resource.Env, v.Name, at, v.Fallback || role == Deployment || r.file.Language == fact.XML)
	}
}

// embeddedReads finds ERB's ENV["NAME"] in YAML, and Prisma's env("NAME").
func (r *reader) embeddedReads() {
	for name := range r.file.Root().Below(fact.Name) {
		read := name.Parent()
		key := read.Kid(fact.Key)
		switch {
		case name.Name() == "ENV" && read.Role() == fact.Callee:
			read = read.Parent()
			key = read.Arg(0)
		case name.Name() == "env" && name.Role() == fact.Callee:
			key = read.Arg(0)
		case name.Name() != "ENV":
			continue
		}
		// A block, an alternative or a condition stands beside the read.
		around := read.Parent().Kind()
		isOperand := around == fact.Operation || around == fact.Choice || read.Role() == fact.Object
		isTest := strings.HasSuffix(read.CallName(), "?")
		r.read(resource.Env, text(key), key.At(), isOperand || isTest || read.Arg(1).OK())
	}
}
