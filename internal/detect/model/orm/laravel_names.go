package orm

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// laravelNames reads the columns in a model's lists, its factory, rules of validation, and aggregates of relations.
func laravelNames(r *model.Reader, o *model.Library) {
	attributeLists(r, o)
	for rule := range r.File.Root().Below(fact.Literal) {
		if lex.ContainsAny(rule.Name(), "unique:", "exists:") {
			ruleText(r, o, rule)
		}
	}
	for call := range r.File.Root().Below(fact.Call) {
		switch name := call.CallName(); {
		case lex.Among(name, "unique exists") && naming.LastWord(call.Receiver().Name()) == "Rule":
			column := cmp.Or(call.Arg(1), validatedKey(call))
			if m := cmp.Or(r.Infer(call.Arg(0)).Model(), ruleTable(r, o, call.Arg(0).Name())); m != nil {
				ruleColumn(r, m, column.Name(), cmp.Or(call.Arg(1), call).At())
			}
		case name == "make" && r.Eval(call.Receiver()).Is("Filament.*", "Laravel.Nova.Fields.*"):
			panelField(r, call)
		case lex.Among(name, "whereRelation orWhereRelation withSum withAvg withMin withMax"):
			relation, _, _ := strings.Cut(call.Arg(0).Name(), " ")
			r.ReadAttributes(model.Agreed(model.Related(r.Step(call).Scope, relation)), r.Eval(call.Arg(1)))
		}
	}
}

// attributeLists reads the columns that a model lists, and those that its factory fills.
func attributeLists(r *model.Reader, o *model.Library) {
	for list := range r.File.Root().Below(fact.Var) {
		switch self := r.ObjectOf(list.Parent()); {
		case self == nil:
		case lex.Among(list.Name(), "fillable guarded hidden visible casts dates primaryKey"):
			// A name that these lists keep after its column is gone does no harm.
			r.ReadNames(model.Statement{Scope: self, LiveOnly: true}, r.Eval(list.Kid(fact.Value)), catalog.Attribute)
		case list.Name() == "attributes":
			r.ReadNames(model.Statement{Scope: self}, r.Eval(list.Kid(fact.Value)), catalog.SetAttribute)
		}
	}
	for class := range r.File.Root().Below(fact.Class) {
		if self := r.ObjectOf(class); self != nil {
			casts := code.ReturnedBy(code.Own(class, "casts"))
			lists := []fact.Node{casts, class.Annotated("Fillable").Arg(0), class.Annotated("Hidden").Arg(0)}
			for _, list := range lists {
				r.ReadNames(model.Statement{Scope: self, LiveOnly: true}, r.Eval(list), catalog.Attribute)
			}
		} else if definition := code.Own(class, "definition"); definition.OK() &&
			r.Extends(class, "Illuminate.*.Factory") {
			made := cmp.Or(r.Infer(code.Own(class, "model").Kid(fact.Value)),
				model.ValueOf(r.ModelBehind(o, class, "Factory"), model.Record))
			if made != nil {
				r.ReadNames(model.Statement{Scope: made}, r.Eval(code.ReturnedBy(definition)), catalog.SetAttribute)
			}
		}
	}
}

// ruleText reads the rules that query a table: "required|unique:canoes,hull_number". Without a column, it is the key
// that the rule is for.
func ruleText(r *model.Reader, o *model.Library, text fact.Node) {
	for rule := range strings.SplitSeq(text.Name(), "|") {
		kind, parameters, _ := strings.Cut(rule, ":")
		table, rest, hasColumn := strings.Cut(parameters, ",")
		column, _, _ := strings.Cut(rest, ",")
		if !hasColumn && text.Parent().Kind() != fact.Text || column == "NULL" {
			column = validatedKey(text).Name()
		}
		if lex.Among(kind, "unique exists") {
			ruleColumn(r, ruleTable(r, o, table), column, text.At())
		}
	}
}

func validatedKey(rule fact.Node) fact.Node { return rule.Enclosing(fact.Pair).Kid(fact.Key) }

// ruleTable returns the table of a rule, which may be named by its model.
func ruleTable(r *model.Reader, o *model.Library, name string) *model.Model {
	if name == "" {
		return nil
	}
	return cmp.Or(r.ModelNamed(o, naming.LastWord(name), r.File), r.TableNamed(o, name))
}

func ruleColumn(r *model.Reader, m *model.Model, column string, at fact.Place) {
	if m != nil && m.IsListed() && !strings.Contains(column, ".") {
		r.ReadName(model.Statement{Scope: model.ValueOf(m, model.Query), Unsure: true}, column, at, catalog.Filter)
	}
}

// requestRules returns the rules of a form request, whose keys are those of what validated() gives.
func requestRules(r *model.Reader, call fact.Node, frame *resolve.Frame) *resolve.Value {
	var rules fact.Node
	if request := r.In(frame, call.Receiver()); lex.Among(call.CallName(), "validated safe") && !call.Arg(0).OK() {
		if request.Kind == resolve.Instance {
			ancestors, _ := r.Ancestors(request.Node)
			return r.Result(r.Eval(code.Inherited(ancestors, "rules")))
		}
		rules = call.Receiver().Arg(1) // Validator::make($input, $rules)->validated()
	}
	return r.In(frame, rules)
}

// wrappedRecord infers $this and $this->resource in an API resource, which hands what it lacks to its record.
func wrappedRecord(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	class := n.Enclosing(fact.Class)
	if !strings.HasSuffix(class.Name(), "Resource") || !r.Extends(class, "Illuminate.*.JsonResource") {
		return nil
	}
	ancestors, _ := r.Ancestors(class)
	isOwn := n.Kind() == fact.Self && code.Inherited(ancestors, n.Parent().Name()).OK()
	if isOwn || n.Kind() == fact.Member && n.Kid(fact.Object).Kind() != fact.Self {
		return nil
	}
	return model.ValueOf(r.ModelBehind(o, class, "Resource"), model.Record).KnownBy(model.Hosted)
}

// panelField reads the attribute that a field of Filament or Nova shows. Nova's first argument is a label.
func panelField(r *model.Reader, call fact.Node) {
	ancestors, _ := r.Ancestors(call.Enclosing(fact.Class))
	record := r.Infer(code.Inherited(ancestors, "model").Kid(fact.Value)).As(model.Record)
	isField := lex.EndsWith(call.Receiver().Name(), "Column", "Entry", "Input", "Picker", "Editor", "Toggle", "Select",
		"Textarea", "Checkbox", "Radio") || r.Eval(call.Receiver()).Is("Laravel.Nova.*")
	name := cmp.Or(call.Arg(1), call.Arg(0))
	if record == nil || !isField || name.Kind() != fact.Literal {
		return
	}
	for option := code.OuterCall(call); option.OK(); option = code.OuterCall(option) {
		if lex.Among(option.CallName(), "state getStateUsing dehydrated resolveUsing") {
			return
		}
	}
	defer r.Weigh(record.KnownBy(model.Hosted), len(r.Found.Sites))
	r.ReadName(model.Statement{Scope: record}, casing.Snake(name.Name()), name.At(), catalog.Attribute)
}
