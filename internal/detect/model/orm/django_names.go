package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// djangoLists holds the attributes of a Meta, an admin, a view or a filter that name fields.
var djangoLists = naming.Set(`fields exclude read_only_fields ordering unique_together index_together get_latest_by
	order_with_respect_to list_display list_filter search_fields readonly_fields raw_id_fields date_hierarchy
	list_editable list_display_links autocomplete_fields ordering_fields filterset_fields filter_fields
	filter_horizontal filter_vertical list_select_related prepopulated_fields radio_fields sortable_by lookup_field
	slug_field date_field fk_name USERNAME_FIELD EMAIL_FIELD REQUIRED_FIELDS`)

// djangoSubject returns a record of the model that a class is about: a model, a form, a serializer, a view, an admin,
// or the Meta of one.
func djangoSubject(r *model.Reader, class fact.Node) *model.Value {
	if !class.OK() {
		return nil
	}
	ancestors, _ := r.Ancestors(class)
	named := cmp.Or(code.Inherited(ancestors, "model").Kid(fact.Value), meta(class, "model"),
		class.Annotated("register").Arg(0), code.Inherited(ancestors, "queryset").Kid(fact.Value))
	switch about := r.Infer(named); {
	case about != nil:
		return about.As(model.Record)
	case class.Name() == "Meta":
		return r.ObjectOf(class.Parent())
	case code.Inherited(ancestors, "label_from_instance").OK():
		return offered(r, class).As(model.Record)
	case code.Own(class, "serializer_class").OK() || code.Own(class, "form_class").OK():
		helper := cmp.Or(code.Own(class, "serializer_class"), code.Own(class, "form_class")).Kid(fact.Value)
		return r.Infer(meta(r.Eval(helper).Node, "model")).As(model.Record)
	case strings.HasSuffix(class.Name(), "Admin") || strings.HasSuffix(class.Kid(fact.Base).Name(), "Admin"):
		return registered(r, class).As(model.Record)
	}
	return nil
}

// offered returns the query that a class of form fields is given to choose from.
func offered(r *model.Reader, class fact.Node) *model.Value {
	var queries []*resolve.Value
	for _, use := range r.ReferencesTo(class) {
		queries = append(queries, r.Eval(cmp.Or(use.Parent().Entry("queryset"), use.Parent().Arg(0))))
	}
	return r.TypeOfValues(queries)
}

// registered returns the model of admin.site.register(Model, class).
func registered(r *model.Reader, class fact.Node) *model.Value {
	for _, use := range r.ReferencesTo(class) {
		if call := use.Parent(); call.CallName() == "register" && call.Arg(1) == use {
			return r.Infer(call.Arg(0))
		}
	}
	return nil
}

// djangoValue infers the records that Django hands to forms, serializers, admins, views and receivers of signals.
func djangoValue(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	var about *model.Value
	switch name := cmp.Or(n.CallName(), n.Name()); {
	case n.Kind() == fact.Call && name == "get_user_model":
		return model.ValueOf(r.ModelNamed(o, userModel, n.File()), model.Class)
	case n.Kind() == fact.Param && n.Kid(fact.Declared).OK():
	case n.Kind() == fact.Param && name == "instance" && n.Parent().Annotated("receiver").OK():
		about = r.Infer(n.Parent().Annotated("receiver").Entry("sender")).As(model.Record)
	case n.Kind() == fact.Param && lex.Among(name, "obj instance"):
		about = djangoSubject(r, r.ClassOf(n))
	case n.Kind() == fact.Param && name == "queryset":
		if about = djangoSubject(r, r.ClassOf(n)); about != nil {
			about = about.Continued()
		}
	case n.Kind() == fact.Member && lex.Among(name, "instance object") && n.Role() != fact.Callee,
		n.Kind() == fact.Call && lex.Among(name, "get_object save"):
		if holder := r.Eval(cmp.Or(n.Receiver(), n.Kid(fact.Object))); holder.Kind == resolve.Instance {
			about = djangoSubject(r, holder.Node)
		}
	case n.Kind() == fact.Call && name == "get_queryset" && n.Receiver().Kind() == fact.Self:
		if about = djangoSubject(r, r.ClassOf(n)); about != nil {
			about = about.Continued()
		}
	}
	return about.KnownBy(model.Passed)
}

// djangoFieldLists reads the fields that a model, a form, a serializer, a filter, a view or an admin lists by name.
func djangoFieldLists(r *model.Reader, o *model.Library) {
	for class := range r.File.Root().Below(fact.Class) {
		about := cmp.Or(djangoSubject(r, class), r.ObjectOf(class))
		if !about.Is(model.Record) || about.Library != o {
			continue
		}
		lists := djangoClass{r, class, about}
		for member := range class.Kids(fact.Body) {
			lists.member(member)
		}
		lists.inMethods()
	}
	for call := range r.File.Root().Below(fact.Call) {
		djangoArguments(r, call)
	}
}

// djangoArguments reads the fields that a function is given beside their model.
func djangoArguments(r *model.Reader, call fact.Node) {
	switch name := call.CallName(); {
	case name == "get_field" && call.Receiver().Name() == "_meta":
		r.ReadAttributes(r.Infer(call.Receiver().Kid(fact.Object)), r.Eval(call.Arg(0)))
	case lex.Among(name, "modelform_factory modelformset_factory model_to_dict"):
		r.ReadAttributes(r.Infer(call.Arg(0)), r.Eval(call.Entry("fields")))
	case name == "inlineformset_factory":
		r.ReadAttributes(r.Infer(call.Arg(1)), r.Eval(call.Entry("fields")))
	case call.Entry("limit_choices_to").OK():
		target := model.Related(r.ObjectOf(r.ClassOf(call)), call.Parent().Name())
		r.ReadAttributes(model.Agreed(target), r.Eval(call.Entry("limit_choices_to")))
	}
}

// inMethods reads the fields that a model's form names in its own code, and those that a view has saved.
func (c djangoClass) inMethods() {
	isForm := c.r.Extends(c.class, "django.forms.*ModelForm", "django.forms.*.ModelForm")
	for n := range c.class.All() {
		holder := cmp.Or(n.Receiver(), n.Kid(fact.Object))
		switch {
		case n.Kind() == fact.Call && n.CallName() == "save" && holder.Name() == "serializer":
			for argument := range n.Kids(fact.Arg) {
				c.name(c.r.Eval(argument.Kid(fact.Key)))
			}
		case !isForm || n.Role() == fact.Target:
		case n.Kind() == fact.Index && lex.Among(holder.Name(), "fields cleaned_data"):
			c.names(n.Kid(fact.Key))
		case n.CallName() == "get" && holder.Name() == "cleaned_data":
			c.names(n.Arg(0))
		case n.Kind() == fact.Call && c.r.Eval(n.Kid(fact.Callee)).Is("crispy_forms.*"):
			for argument := range n.Args() {
				// A group starts with its title.
				if argument != n.Arg(0) || lex.Among(n.CallName(), "Layout Row Column Div Field") {
					c.names(argument)
				}
			}
		}
	}
}

// djangoClass reads one class that is about a model.
type djangoClass struct {
	r     *model.Reader
	class fact.Node
	about *model.Value
}

func (c djangoClass) member(member fact.Node) {
	r, value := c.r, member.Kid(fact.Value)
	switch name := member.Name(); {
	case member.Kind() == fact.Func:
		c.names(member.Annotated("display").Entry("ordering"))
	case member.Kid(fact.Target).Name() == "admin_order_field":
		c.names(value)
	case r.ObjectOf(c.class) != nil && !strings.Contains(name, "FIELD"):
		// A model's own members are its fields, whatever they are called.
	case lex.Among(name, "indexes constraints"):
		for call := range member.Below(fact.Call) {
			c.names(call.Entry("fields"))
			c.names(call.Entry("include"))
			if method := c.about.Library.Method(catalog.Inner, call.CallName()); method != nil {
				r.ReadArguments(call, method, model.Statement{Scope: c.about})
			}
		}
	case lex.Among(name, "fieldsets add_fieldsets"):
		for _, fieldset := range r.Elements(r.Eval(value)) {
			for _, part := range r.Elements(fieldset) {
				if part.Kind == resolve.Map {
					c.values(r.Member(part, "fields"), listDepth)
				}
			}
		}
	case name == "exclude" && !c.r.Extends(c.class.Parent(), "rest_framework.*"):
		// Only a serializer minds a name that its model lacks.
	case djangoLists[name]:
		c.names(value)
	case member.Kind() == fact.Var && c.r.Extends(c.class, "factory.*"):
		c.r.ReadName(model.Statement{Scope: c.about}, name, member.At(), catalog.SetAttribute)
	case value.Kind() == fact.Call:
		c.declaredField(member, value)
	}
}

// declaredField reads the attribute that a serializer's field is filled from, or that a filter looks at.
func (c djangoClass) declaredField(member, call fact.Node) {
	kind := call.CallName()
	isSerialized := c.r.Extends(c.class, "rest_framework.*") && lex.EndsWith(kind, "Field", "Serializer") &&
		!lex.EndsWith(kind, "MethodField", "HiddenField", "IdentityField") && !code.IsTrue(call.Entry("write_only"))
	isFilter := strings.HasSuffix(kind, "Filter") && !call.Entry("method").OK()
	if !isSerialized && !isFilter {
		return
	}
	name := cmp.Or(call.Entry("source"), call.Entry("field_name"), member)
	path := strings.ReplaceAll(name.Name(), ".", "__")
	c.r.ReadName(model.Statement{Scope: c.about}, path, name.At(), catalog.Attribute)
}

// listDepth is how deep Django lets lists of fields nest: a fieldset has rows of names.
const listDepth = 2

func (c djangoClass) names(list fact.Node) {
	if list.OK() {
		c.values(c.r.Eval(list), listDepth)
	}
}

func (c djangoClass) values(list *resolve.Value, depth int) {
	for _, item := range c.r.Elements(list) {
		for _, entry := range c.r.Entries(item) {
			c.name(entry.Key)
		}
		if item.Kind == resolve.List && depth > 1 {
			c.values(item, depth-1)
		} else {
			c.name(item)
		}
	}
}

func (c djangoClass) name(v *resolve.Value) {
	text, ok := v.Constant()
	name := strings.TrimLeft(text, "^=@$") // How search_fields match.
	if ok && !c.declares(name) {
		c.r.ReadName(model.Statement{Scope: c.about}, name, v.Place(), catalog.Attribute)
	}
}

// declares tells whether a form, serializer or admin has a field or method of its own by a name.
func (c djangoClass) declares(name string) bool {
	return slices.ContainsFunc([]fact.Node{c.class, c.class.Parent()}, func(class fact.Node) bool {
		if class.Kind() != fact.Class || c.r.ObjectOf(class) != nil {
			return false
		}
		ancestors, _ := c.r.Ancestors(class)
		return code.Inherited(ancestors, name).OK() || addsField(class, name)
	})
}

// addsField tells whether a form's code gives it a field: self.fields["name"] = ….
func addsField(class fact.Node, name string) bool {
	for store := range class.Below(fact.Assign) {
		if target := store.Kid(fact.Target); target.Kind() == fact.Index && target.Kid(fact.Key).Name() == name {
			return true
		}
	}
	return false
}

// djangoAggregates finds the keys that Django makes from a field's name: aggregate(Max("price"))["price__max"].
func djangoAggregates(r *model.Reader) {
	if !r.File.Root().Mentions("aggregate", "aaggregate", "annotate") {
		return
	}
	for _, site := range slices.Clone(r.Found.Sites) {
		if site.Kind != resource.Column || site.Access != report.Read {
			continue
		}
		field := site.At.Node()
		function := field.Parent()
		if field.Kind() != fact.Literal || !lex.Among(function.Parent().CallName(), "aggregate aaggregate annotate") {
			continue
		}
		alias := field.Name() + "__" + strings.ToLower(function.CallName())
		for use := range cmp.Or(field.Definition(), r.File.Root()).All() {
			if (use.Kind() == fact.Literal || use.Kind() == fact.Member) && use.Name() == alias {
				derived := site
				derived.At = use.At().Plus(site.At.Offset - field.At().Offset)
				r.Found.Add(derived)
			}
		}
	}
}
