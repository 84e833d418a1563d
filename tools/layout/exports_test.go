package layout

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const goldenFile = "testdata/exports.txt"

var (
	update = flag.Bool("update", false, "rewrite "+goldenFile)
	public = []string{"graph", "literal", "report", "scanner", "vector"}
)

// exports gathers what one file of a public package offers, a line for each name.
type exports struct {
	t     *testing.T
	pkg   string
	lines *[]string
	// hidden holds the names of the imports whose types must not show.
	hidden []string
}

func TestExportedNamesAreTheListedOnes(t *testing.T) {
	var lines []string
	for _, pkg := range public {
		names, _ := filepath.Glob(filepath.Join(checkout, pkg, "*.go"))
		isTest := func(name string) bool { return strings.HasSuffix(name, "_test.go") }
		for _, name := range slices.DeleteFunc(names, isTest) {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			exports{t: t, pkg: pkg, lines: &lines, hidden: hiddenImports(file)}.addFile(file)
		}
	}
	slices.Sort(lines)
	if *update {
		if err := os.WriteFile(goldenFile, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	golden, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Split(strings.TrimSpace(string(golden)), "\n")
	for _, line := range slices.Concat(lines, listed) {
		if !slices.Contains(listed, line) {
			t.Errorf("newly exported, and then forever (if so meant, run with -update): %s", line)
		} else if !slices.Contains(lines, line) {
			t.Errorf("no longer exported: %s", line)
		}
	}
}

// hiddenImports returns the names of the imports that are neither of the standard library nor public.
func hiddenImports(file *ast.File) (names []string) {
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if !strings.Contains(imported, ".") || slices.Contains(public, strings.TrimPrefix(imported, module)) {
			continue
		}
		if spec.Name != nil {
			imported = spec.Name.Name
		}
		names = append(names, path.Base(strings.TrimSuffix(imported, "/v2")))
	}
	return names
}

func (e exports) addFile(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			e.addFunction(node)
		case *ast.TypeSpec:
			e.addType(node)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				e.add(node.Type, name.Name)
			}
		default:
			return true
		}
		return false
	})
}

func (e exports) addFunction(function *ast.FuncDecl) {
	if function.Recv == nil {
		e.add(function.Type, function.Name.Name)
		return
	}
	e.add(function.Type, strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*"), function.Name.Name)
}

func (e exports) addType(spec *ast.TypeSpec) {
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		e.add(spec.Type, spec.Name.Name)
		return
	}
	e.add(ast.NewIdent("struct"), spec.Name.Name)
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			e.add(field.Type, spec.Name.Name, "Embedded")
		}
		for _, name := range field.Names {
			e.add(field.Type, spec.Name.Name, name.Name)
		}
	}
}

// add lists a name, if each of its parts is exported, with its type.
func (e exports) add(kind ast.Expr, parts ...string) {
	if slices.ContainsFunc(parts, func(part string) bool { return !token.IsExported(part) }) {
		return
	}
	line := e.pkg + "." + strings.Join(parts, ".")
	if kind != nil {
		line = fmt.Sprint(line, " ", types.ExprString(kind))
		ast.Inspect(kind, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(e.hidden, types.ExprString(selector.X)) {
				e.t.Errorf("%s shows a type that is not public", line)
			}
			return true
		})
	}
	*e.lines = append(*e.lines, line)
}
