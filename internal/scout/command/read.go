package command

import (
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxSize is far above any real file of tasks, and keeps the recursive decoders within their stacks.
const maxSize = 512 << 10

// readRecipes reads a Makefile or a justfile: a name and a colon at the margin, and the commands indented below.
func readRecipes(text string) []task {
	var tasks []task
	inRecipe, inDefine := false, false
	for i, line := range strings.Split(text, "\n") {
		trimmed := strings.TrimSpace(line)
		head, rest, hasColon := strings.Cut(line, ":")
		switch {
		case strings.HasPrefix(line, "define ") || strings.HasPrefix(line, "endef"):
			inDefine = line[0] == 'd'
		case inDefine || trimmed == "" || trimmed[0] == '#':
		case line[0] == '\t' || line[0] == ' ':
			if inRecipe {
				tasks[len(tasks)-1].lines = append(tasks[len(tasks)-1].lines, strings.TrimLeft(trimmed, "@-+"))
			}
		default:
			name, _, _ := strings.Cut(strings.TrimPrefix(head, "@"), " ")
			needs, _, _ := strings.Cut(rest, "#")
			// "A := 1" and "test: A = 1" set variables.
			isVariable := strings.Contains(needs, "=") || strings.Contains(head, " =") || strings.Contains(head, "?=")
			if inRecipe = hasColon && !isVariable; inRecipe {
				tasks = append(tasks, task{name: name, line: i + 1})
			}
		}
	}
	return tasks
}

// decode reads YAML, or JSON, with the line of each node. It returns nil for a text that is neither.
func decode(text string) *yaml.Node {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		// JSON may be indented with tabs, and YAML may not.
		text = strings.NewReplacer("\t", " ", `\/`, "/").Replace(text)
	}
	var document yaml.Node
	if len(text) > maxSize || yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil
	}
	return document.Content[0]
}

// pairs yields the keys and values of a mapping.
func pairs(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; n != nil && n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}

// at returns the value under a path of keys, or an empty node.
func at(n *yaml.Node, keys ...string) *yaml.Node {
	if len(keys) == 0 {
		return n
	}
	for key, value := range pairs(n) {
		if key.Value == keys[0] {
			return at(value, keys[1:]...)
		}
	}
	return &yaml.Node{}
}

// entriesOf returns a reader of the tasks under a key of a YAML or JSON file.
func entriesOf(section string) func(string) []task {
	return func(text string) (tasks []task) {
		for key, value := range pairs(at(decode(text), section)) {
			if at(value, "internal").Value != "true" {
				tasks = append(tasks, task{name: key.Value, line: key.Line, lines: commandsOf(value)})
			}
		}
		return tasks
	}
}

// commandsOf returns the lines of a script that is one string, a list, or a mapping with "cmds" or "cmd".
func commandsOf(n *yaml.Node) (lines []string) {
	switch n.Kind {
	case yaml.ScalarNode:
		return strings.Split(strings.TrimSpace(n.Value), "\n")
	case yaml.MappingNode:
		return append(commandsOf(at(n, "cmds")), commandsOf(at(n, "cmd"))...)
	case yaml.SequenceNode:
		for _, item := range n.Content {
			lines = append(lines, commandsOf(item)...)
		}
	}
	return lines
}

// tableOf returns a reader of the tasks in a TOML table, each a key of it or a table below it. It goes by lines,
// since a decoder does not say where a key stands.
func tableOf(table string) func(string) []task {
	return func(text string) (tasks []task) {
		heading := ""
		for i, line := range strings.Split(text, "\n") {
			key, value, isPair := strings.Cut(line, "=")
			if strings.HasPrefix(line, "[") {
				heading, _, _ = strings.Cut(line[1:], "]")
				if name, isBelow := strings.CutPrefix(heading, table+"."); isBelow && !strings.Contains(name, ".") {
					tasks = append(tasks, task{name: strings.Trim(name, `"'`), line: i + 1})
				}
			} else if isPair && heading == table {
				name, _, _ := strings.Cut(strings.Trim(key, "\"' \t"), ".")
				tasks = append(tasks, task{name: name, line: i + 1, lines: []string{strings.Trim(value, "\"' \r")}})
			}
		}
		return tasks
	}
}

// readMagefile reads Mage's targets: the exported functions, and the methods of its namespaces.
func readMagefile(text string) (tasks []task) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", text[:min(len(text), maxSize)], parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || !function.Name.IsExported() {
			continue
		}
		name := function.Name.Name
		if function.Recv != nil && len(function.Recv.List) > 0 {
			namespace, ok := function.Recv.List[0].Type.(*ast.Ident)
			if !ok {
				continue
			}
			name = namespace.Name + ":" + name
		}
		tasks = append(tasks, task{name: strings.ToLower(name), line: positions.Position(function.Pos()).Line})
	}
	return tasks
}
