package orm

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/mapping"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func codeIgniter() *model.Library {
	return &model.Library{
		Language: php,
		Rows:     []string{"php/codeigniter.yaml"},
		Mentions: []string{`CodeIgniter\`, "db_connect(", "$allowedFields", "Database::connect("},
		Find:     findCodeIgniter,
		Starts:   startsCodeIgniter,
		Special:  codeIgniterValue,
		Extra:    allowedFields,
		Prefix:   mapping.CodeIgniterPrefix,
		Columns:  true,
	}
}

// codeIgniter3 builds its queries on the connection itself, and names the table in the call that runs them.
func codeIgniter3() *model.Library {
	return &model.Library{
		Language: php,
		Rows:     []string{"php/codeigniter.yaml", "php/codeigniter-3.yaml"},
		Mentions: []string{"extends CI_"},
		Prefix:   mapping.CodeIgniterPrefix,
		Columns:  true,
		Starts: func(_ *model.Reader, call fact.Node) bool {
			return call.Receiver().Kind() == fact.Member && call.Receiver().Name() == "db"
		},
		Special: pendingQuery,
	}
}

// pendingQuery infers $this->db where it starts a statement of its own: it has the table of the next call that names
// one, or else of the last.
func pendingQuery(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Member || n.Name() != "db" || !code.OuterCall(n).OK() {
		return nil
	}
	v := &model.Value{Library: o, Shape: model.Query, Opaque: true}
	for call := range n.Enclosing(fact.Func).Below(fact.Call) {
		method := o.Method(catalog.Query, call.CallName())
		if method == nil || !code.Innermost(call).Receiver().SameAs(n) {
			continue
		}
		table, _ := r.Eval(call.Arg(0)).Constant()
		if table, _, _ = strings.Cut(table, " "); table != "" && len(method.Takes) > 0 {
			switch source := (model.Source{Model: r.TableNamed(o, table)}); method.Takes[0] {
			case catalog.From:
				v.Sources = slices.Insert(v.Sources, 0, source)
			case catalog.Join:
				v.Sources = append(v.Sources, source)
			}
		}
		if runs := method.Write || method.Gives != ""; runs && !call.Before(n) {
			break
		} else if runs {
			v.Sources = nil
		}
	}
	return v
}

func startsCodeIgniter(r *model.Reader, call fact.Node) bool {
	connection := call.Receiver()
	return call.CallName() == "table" && (lex.Among(connection.Name(), "db $db") ||
		r.Eval(connection).Is("db_connect", "Config.Database.connect", "CodeIgniter.Database.*") ||
		lex.Among(connection.CallName(), "db_connect connect"))
}

// findCodeIgniter defines a model at its property $table, since the objects of the class are queries and no records.
func findCodeIgniter(f *model.Finder) {
	f.IsUsed = code.Imports(f.File, "CodeIgniter") || f.File.Root().Mentions("db_connect")
	for class := range f.File.Root().Below(fact.Class) {
		if !f.Extends(class, "CodeIgniter.Model", "CodeIgniter.Shield.Models.*") {
			continue
		}
		ancestors, _ := f.Ancestors(class)
		property := code.Inherited(ancestors, "table")
		table := f.GivenTable(property.Kid(fact.Value), model.Name{})
		if property.Parent() == class && table.OK() {
			table.Guessed = code.Inherited(ancestors, "DBGroup").OK()
			m := f.Define(property, table)
			m.Name, m.Open = class.Name(), true
			m.AddPrefix(mapping.CodeIgniterPrefix(f.Evaluator, f.File))
		}
		if table.OK() {
			f.AddStandIn(class, model.Ref{Symbol: property})
		}
	}
}

// codeIgniterValue infers model(UserModel::class), and a builder in a variable.
func codeIgniterValue(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	if n.Kind() != fact.Call || n.CallName() != "model" || n.Receiver().OK() {
		return model.WithJoins(r, o, n)
	}
	given := r.Eval(n.Arg(0))
	if given.Kind == resolve.Class {
		return r.ObjectOf(given.Node)
	}
	return model.ValueOf(r.ModelNamed(o, naming.LastWord(given.Text), n.File()), model.Query)
}

// allowedFields reads the columns that a model lists.
func allowedFields(r *model.Reader, o *model.Library) {
	for list := range r.File.Root().Below(fact.Var) {
		if !lex.Among(list.Name(), "allowedFields primaryKey createdField updatedField deletedField casts") {
			continue
		}
		if self := r.ObjectOf(list.Parent()); self != nil && self.Library == o {
			// The key is in every query by id. Any other name does no harm until it is given a value.
			st := model.Statement{Scope: self, LiveOnly: list.Name() != "primaryKey"}
			r.ReadNames(st, r.Eval(list.Kid(fact.Value)), catalog.Attribute)
		}
	}
}
