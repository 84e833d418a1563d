package golang

import (
	"go/ast"
	"go/token"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func (r *reader) declaration(declaration ast.Decl) []fact.ID {
	switch n := declaration.(type) {
	case *ast.FuncDecl:
		return []fact.ID{r.function(n)}
	case *ast.GenDecl:
		var ids []fact.ID
		for _, spec := range n.Specs {
			switch spec := spec.(type) {
			case *ast.ImportSpec:
				ids = append(ids, r.importOf(spec))
			case *ast.TypeSpec:
				class := r.fillClass(r.define(fact.Class, spec, spec.Name), spec.Type)
				ids, r.types = append(ids, class), append(r.types, class)
			case *ast.ValueSpec:
				ids = append(ids, r.variables(spec, n.Tok == token.CONST)...)
			}
		}
		return ids
	}
	return nil
}

func (r *reader) importOf(spec *ast.ImportSpec) fact.ID {
	module, at := strings.Trim(spec.Path.Value, "\"`"), r.offset(spec.Path.Pos())+1
	name := packageName(module)
	id := r.Named(fact.Import, r.span(spec), name, at+max(strings.LastIndex(module, name), 0))
	if spec.Name != nil {
		switch name = spec.Name.Name; name {
		case ".":
			name = "*"
		case "_":
			name = ""
		}
		r.Rename(id, name, r.offset(spec.Name.Pos()))
	}
	return r.Add(id, fact.Source, r.Named(fact.Name, r.span(spec.Path), module, at))
}

// packageName returns the name that a package has by convention: chi for go-chi/chi/v5, nats for nats.go.
func packageName(module string) string {
	name := path.Base(module)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" && name != module {
		name = path.Base(path.Dir(module))
	}
	name = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "go-"), "go."), "-go")
	name, _, _ = strings.Cut(name, ".")
	return strings.ReplaceAll(name, "-", "")
}

func (r *reader) variables(spec *ast.ValueSpec, constant bool) []fact.ID {
	var ids []fact.ID
	for i, name := range spec.Names {
		id := r.define(fact.Var, spec, name)
		r.Add(id, fact.Declared, r.sharedType(spec.Type, i))
		if i < len(spec.Values) {
			r.Add(id, fact.Value, r.expression(spec.Values[i]))
		} else if constant {
			r.Add(id, fact.Value, r.Flag(r.Leaf(fact.Number, r.span(name), "iota"), fact.Synthetic))
		}
		if constant {
			r.Flag(id, fact.Const)
		}
		if declared, isNamed := spec.Type.(*ast.Ident); constant && isNamed {
			r.constantTypes[declared.Name] = true
		}
		r.shadow(name)
		ids = append(ids, id)
	}
	return ids
}

// markEnums flags the named types that the file has constants of.
func (r *reader) markEnums() {
	for _, class := range r.types {
		if r.constantTypes[r.NameOf(class)] {
			r.Flag(class, fact.Enum)
		}
	}
}

// shadow notes that a name is defined anew, and so is no longer the receiver.
func (r *reader) shadow(name *ast.Ident) {
	if name.Name == r.receiver {
		r.receiver = ""
	}
}

func (r *reader) function(n *ast.FuncDecl) fact.ID {
	id := r.define(fact.Func, n, n.Name)
	if n.Recv != nil && len(n.Recv.List) > 0 {
		receiver := n.Recv.List[0]
		r.Add(id, fact.Owner, r.typeOf(receiver.Type))
		if len(receiver.Names) > 0 && receiver.Names[0].Name != "_" {
			r.receiver = receiver.Names[0].Name
		}
	}
	r.fillFunction(id, n.Type, n.Body)
	r.receiver = ""
	return id
}

func (r *reader) fillFunction(id fact.ID, signature *ast.FuncType, body *ast.BlockStmt) fact.ID {
	receiver := r.receiver
	for _, field := range fields(signature.Params) {
		parameters := r.namesOf(fact.Param, field)
		if _, variadic := field.Type.(*ast.Ellipsis); variadic {
			r.Flag(parameters[0], fact.Rest)
		}
		r.Add(id, fact.Parameter, parameters...)
	}
	for i, field := range fields(signature.Results) {
		if i == 0 {
			r.Add(id, fact.Declared, r.typeOf(field.Type))
		}
		if len(field.Names) > 0 && body != nil {
			r.Add(id, fact.Body, r.namesOf(fact.Var, field)...)
		}
	}
	if body != nil {
		r.Add(id, fact.Body, r.statements(body.List)...)
	}
	r.receiver = receiver
	return id
}

func fields(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

// namesOf makes a Param or Var for each name of a field, or one without a name.
func (r *reader) namesOf(kind fact.Kind, field *ast.Field) []fact.ID {
	if len(field.Names) == 0 {
		return []fact.ID{r.Add(r.Node(kind, r.span(field)), fact.Declared, r.typeOf(field.Type))}
	}
	ids := make([]fact.ID, len(field.Names))
	for i, name := range field.Names {
		ids[i] = r.define(kind, field, name)
		if i == 0 {
			r.Add(ids[i], fact.Annotation, r.tags(field.Tag)...)
		}
		r.Add(ids[i], fact.Declared, r.sharedType(field.Type, i))
		r.shadow(name)
	}
	return ids
}
