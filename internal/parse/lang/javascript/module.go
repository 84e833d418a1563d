package javascript

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/syntax"
)

const wholeModule = "module.exports"

func (r *reader) imports(n syntax.Node) []fact.ID {
	if clause := n.Find("import_require_clause"); clause.OK() {
		return []fact.ID{r.importOf(n, clause.Kid(0), clause.Field("source"))}
	}
	source := n.Field("source")
	var ids []fact.ID
	for item := range n.Find("import_clause").Kids() {
		switch item.Kind() {
		case "identifier":
			ids = append(ids, r.Add(r.importOf(n, item, source), fact.Value, r.Leaf(fact.Name, item.Span(), "default")))
		case "namespace_import":
			ids = append(ids, r.importOf(n, item.Kid(0), source))
		case "named_imports":
			ids = append(ids, r.specifiers(n, item, source)...)
		}
	}
	if ids == nil {
		return []fact.ID{r.importOf(n, syntax.Node{}, source)}
	}
	return ids
}

func (r *reader) importOf(statement, name, source syntax.Node) fact.ID {
	module := r.Named(fact.Name, source.Span(), strings.Trim(source.Text(), `"'`), source.Start()+1)
	return r.Add(r.Define(fact.Import, statement, name), fact.Source, module)
}

// specifiers lowers {a, b as c} from source.
func (r *reader) specifiers(statement, list, source syntax.Node) []fact.ID {
	var ids []fact.ID
	for specifier := range list.Kids() {
		if name, alias := specifierNames(specifier); name.OK() {
			ids = append(ids, r.Add(r.importOf(statement, alias, source), fact.Value, r.Token(fact.Name, name)))
		}
	}
	return ids
}

func specifierNames(specifier syntax.Node) (name, alias syntax.Node) {
	name, alias = specifier.Field("name"), specifier.Field("alias")
	if !alias.OK() {
		alias = name
	}
	return name, alias
}

func (r *reader) export(n syntax.Node) []fact.ID {
	declaration, source := n.Field("declaration"), n.Field("source")
	switch {
	case source.OK():
		return r.markExported(r.reexport(n, source))
	case n.Find("export_clause").OK():
		return r.exportList(n.Find("export_clause"))
	case n.Find("default").OK() && declaration.OK():
		name := r.Token(fact.Name, declaration.Field("name"))
		return append(r.statement(declaration), r.exportAs(declaration.Field("name").Span(), "default", name))
	case declaration.OK():
		return r.markExported(r.statement(declaration))
	case n.Find("=").OK():
		return []fact.ID{r.exportAs(n.Span(), wholeModule, r.expression(n.LastKid()))}
	}
	return []fact.ID{r.exportAs(n.Span(), "default", r.expression(n.LastKid()))}
}

func (r *reader) reexport(n, source syntax.Node) []fact.ID {
	if list := n.Find("export_clause"); list.OK() {
		return r.specifiers(n, list, source)
	}
	if namespace := n.Find("namespace_export"); namespace.OK() {
		return []fact.ID{r.importOf(n, namespace.Kid(0), source)}
	}
	return []fact.ID{r.importOf(n, n.Find("*"), source)}
}

func (r *reader) exportList(list syntax.Node) []fact.ID {
	var ids []fact.ID
	for specifier := range list.Kids() {
		if name, alias := specifierNames(specifier); name.Text() == alias.Text() {
			r.exported[name.Text()] = true
		} else {
			ids = append(ids, r.exportAs(specifier.Span(), alias.Text(), r.Token(fact.Name, name)))
		}
	}
	return ids
}

func (r *reader) markExported(ids []fact.ID) []fact.ID {
	for _, id := range ids {
		if !strings.HasPrefix(r.NameOf(id), "#") {
			r.Flag(id, fact.Exported)
		}
	}
	return ids
}

// exportAs makes the Var for an export that is no local name.
func (r *reader) exportAs(span fact.Span, name string, value fact.ID) fact.ID {
	return r.Flag(r.Add(r.Leaf(fact.Var, span, name), fact.Value, value), fact.Exported|fact.Synthetic)
}

// commonExport returns the name under which an assignment to target exports its value, if it does.
func commonExport(target syntax.Node) string {
	switch object := target.Field("object").Text(); {
	case target.Kind() != "member_expression":
		return ""
	case target.Text() == wholeModule:
		return wholeModule
	case object == "exports" || object == wholeModule:
		return target.Field("property").Text()
	}
	return ""
}

// exportAssignment lowers "exports.name = value" and "module.exports = value".
func (r *reader) exportAssignment(n syntax.Node, name string) []fact.ID {
	value := n.Field("right")
	if value.Kind() == "assignment_expression" && value.Field("left").Text() == "exports" {
		value = value.Field("right")
	}
	if value.Kind() == "identifier" && value.Text() == name {
		r.exported[name] = true
		return nil
	}
	id := r.exportAs(n.Span(), name, r.expression(value))
	if name != wholeModule {
		r.Rename(id, name, n.Field("left").Field("property").Start())
	}
	return []fact.ID{id}
}
