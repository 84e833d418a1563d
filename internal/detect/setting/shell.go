package setting

import (
	"path"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var shellFamily = family{language: fact.Shell, code: []func(*reader){(*reader).shell}}

// shell reads the variables that a script takes from its environment: those that it and its sources never assign.
func (r *reader) shell() {
	assigned, seen := map[string]bool{}, map[*fact.File]bool{}
	r.assignments(r.file, assigned, seen)
	guarded := map[string]bool{}
	for n := range r.file.Root().Below(fact.Name) {
		name := n.Name()
		// A variable starts at its "$", before its name.
		isCommand := n.Role() == fact.Callee && n.Span().Start == n.At().Offset
		isOwn := isShellVariable(name) || assigned[name] && !isOwnDefault(n)
		if isCommand || n.Role() == fact.Source || !IsCapitals(name) || isOwn {
			continue
		}
		guarded[name] = guarded[name] || isTested(n)
		r.read(resource.Env, name, n.At(), guarded[name])
	}
	isEnvFile := path.Base(r.file.Path) == ".envrc"
	for variable := range r.file.Root().Below(fact.Var) {
		if variable.Has(fact.Exported) && isEnvFile {
			r.declare(resource.Env, variable.Name(), variable.At())
		} else if variable.Has(fact.Exported) && !r.file.Test {
			r.provided = append(r.provided, variable.Name())
		}
	}
}

func (r *reader) assignments(file *fact.File, assigned map[string]bool, seen map[*fact.File]bool) {
	if seen[file] || file.Language != fact.Shell {
		return
	}
	seen[file] = true
	for id := range file.Len() {
		switch n := file.Node(id); n.Kind() {
		case fact.Var:
			// A bare `export NAME` assigns nothing.
			assigned[n.Name()] = assigned[n.Name()] || n.Kid(fact.Value).OK() || !n.Has(fact.Exported)
		case fact.Assign:
			assigned[n.Kid(fact.Target).Name()], assigned[n.Kid(fact.Target).Kid(fact.Object).Name()] = true, true
		case fact.Call:
			if slices.Contains([]string{"getopts", "mapfile", "readarray", "printf"}, n.CallName()) {
				for word := range n.Args() {
					assigned[text(word)] = true
				}
			}
		case fact.Import:
			for _, source := range r.FilesOf(r.Import(n.Kid(fact.Source).Name(), n)) {
				r.assignments(source, assigned, seen)
			}
		}
	}
}

// isOwnDefault recognises PORT=${PORT:-80}, which keeps what the environment gave.
func isOwnDefault(n fact.Node) bool {
	return n.Parent().Has(fact.Fallback) && n.Enclosing(fact.Var).Name() == n.Name()
}

func isTested(n fact.Node) bool {
	if n.Parent().Kind() == fact.Choice && n.Parent().Kid(fact.Item) == n {
		return true
	}
	for ; n.OK(); n = n.Parent() {
		if name := n.CallName(); n.Role() == fact.Test || name == "[" || name == "[[" || name == "test" {
			return true
		}
	}
	return false
}

// isShellVariable tells whether the shell itself sets a variable.
func isShellVariable(name string) bool {
	switch name {
	case "IFS", "RANDOM", "SECONDS", "LINENO", "OPTARG", "OPTIND", "REPLY", "FUNCNAME", "PIPESTATUS", "PPID", "UID",
		"EUID", "OSTYPE", "MACHTYPE", "HOSTTYPE", "OLDPWD", "PWD", "EPOCHSECONDS", "COMPREPLY":
		return true
	}
	return lex.StartsWith(name, "BASH", "COMP_", "ZSH_")
}
