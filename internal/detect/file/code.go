package file

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// servedFolders holds, for the functions that take a path from a folder of their own, where that lies in a project.
var servedFolders = map[string]string{
	"static":              "static",
	"asset":               "public",
	"public_path":         "public",
	"resource_path":       "resources",
	"database_path":       "database",
	"getResource":         resources,
	"getResourceAsStream": resources,
	"ClassPathResource":   resources,
}

const resources = "src/main/resources"

// code reads the paths that are passed to any function. Imports are left to compilers and bundlers.
func (r *reader) code(file *fact.File) {
	var folders []string
	for text := range file.Root().Below(fact.Literal) {
		name, isOnClasspath := strings.CutPrefix(text.Name(), "classpath:")
		if !isFileName(name) || text.Parent().Kind() == fact.Text {
			continue
		}
		call := text.Parent()
		if call.Kind() == fact.List && startsProgram(call.Parent()) || call.Kind() == fact.Pair && isOnClasspath {
			call = call.Parent()
		}
		if call.Kind() != fact.Call || call.Has(fact.Markup) {
			continue
		}
		if folders == nil {
			folders = around(file.Path)
		}
		word, served := command.Word{Text: name, At: text.At()}, servedFolders[call.CallName()]
		if isOnClasspath {
			served = resources
		}
		switch callee := strings.ToLower(call.CallName()); {
		case served != "":
			word.Text = strings.TrimPrefix(name, "/")
			r.mention(word, ifFile, inEach(folders, served))
		case lex.ContainsAny(callee, "exist", "write", "save", "create", "remove", "delete"):
			r.mention(word, excused, folders)
		case path.IsAbs(name), !strings.Contains(name, "/"), !mayOpen(callee), call.Calls(fact.LoadsModule):
		default:
			r.mention(word, ifFile, folders)
		}
	}
}

// isFileName is a cheap test for a name with an extension.
func isFileName(name string) bool {
	const longestExtension, longestPath = 10, 200
	extension := path.Ext(name)
	return len(extension) > 1 && len(extension) <= longestExtension && len(name) <= longestPath
}

func startsProgram(call fact.Node) bool {
	return lex.ContainsAny(strings.ToLower(call.CallName()), "run", "spawn", "exec", "popen", "check_", "call")
}

// mayOpen tells by its name whether a function does more with a path than compare or print it.
func mayOpen(callee string) bool {
	return lex.ContainsAny(callee, "read", "load", "open", "parse", "file", "path", "resolve", "join", "url", "worker",
		"run", "spawn", "exec", "call", "check_", "command", "fork")
}

func inEach(folders []string, name string) (joined []string) {
	for _, folder := range folders {
		joined = append(joined, path.Join(folder, name))
	}
	return joined
}
