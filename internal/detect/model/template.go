package model

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// exposure is a record, or a list of them, that code hands to a page template.
type exposure struct {
	// template is the end of the template's path, without extensions. With a final "/" it is a whole folder.
	template, variable string
	value              *value
}

// expose notes what a call renders a template with, or what a Rails controller leaves for its views.
func (r *reader) expose(n fact.Node) {
	if n.Kind() == fact.Assign {
		_, controller, _ := strings.Cut(r.file.Path, "app/controllers/")
		folder, ok := strings.CutSuffix(controller, "_controller.rb")
		if variable, isField := strings.CutPrefix(n.Kid(fact.Target).Name(), "@"); ok && isField {
			r.exposeValue("app/views/"+folder+"/", variable, n)
		}
		return
	}
	if !among(n.CallName(), "render render_template render_to_string TemplateResponse view") {
		return
	}
	template := ""
	for arg := range n.Kids(fact.Arg) {
		switch v := r.Eval(arg); {
		case template == "":
			template, _ = v.Constant()
			if n.CallName() == "view" {
				template = strings.ReplaceAll(template, ".", "/")
			}
			template = withoutExtensions(template)
		case arg.Kind() == fact.Pair && v.Kind != resolve.Map:
			r.exposeValue(template, arg.Kid(fact.Key).Name(), arg.Kid(fact.Value))
		case arg.CallName() == "compact":
			for name := range arg.Args() {
				r.exposeValue(template, name.Name(), lastVariable(arg, "$"+name.Name()))
			}
		case v.Kind == resolve.Map:
			for pair := range v.Node.Kids(fact.Item) {
				r.exposeValue(template, pair.Kid(fact.Key).Name(), pair.Kid(fact.Value))
			}
		}
	}
}

func (r *reader) exposeValue(template, variable string, n fact.Node) {
	// What is only assumed here is assumed in the template too, and checked there.
	if v := r.infer(n); !r.assumed[n] && v.is(record, records, query) && v.model() != nil && v.model().symbol.OK() {
		r.exposed = append(r.exposed, exposure{template, variable, v})
	}
}

// lastVariable returns the latest definition of a name before a node, in its function.
func lastVariable(at fact.Node, name string) (last fact.Node) {
	function := at.Enclosing(fact.Func)
	for _, kind := range []fact.Kind{fact.Param, fact.Var} {
		for n := range function.Below(kind) {
			if n.Name() == name && n.Before(at) {
				last = n
			}
		}
	}
	return last
}

func withoutExtensions(file string) string {
	folder, base := path.Split(file)
	base, _, _ = strings.Cut(base, ".")
	return folder + base
}

// readTemplates finds the attributes of records in page templates, where all the code that renders one agrees on the model.
func (x *index) readTemplates(exposed []exposure) resource.Found {
	if len(x.models) == 0 {
		return resource.Found{}
	}
	byTemplate := map[string][]exposure{}
	for _, e := range exposed {
		byTemplate[e.template] = append(byTemplate[e.template], e)
	}
	return x.scan.EachFile(pass.New("model uses in templates", x, byTemplate), func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if file.Language != fact.Template {
			return
		}
		r := x.newReader(e, file, nil)
		r.page = variablesOf(file, byTemplate)
		r.razorModel()
		if len(r.page) == 0 && r.untyped == "" {
			return
		}
		for n := range file.Root().Below(fact.Member) {
			if name := strings.TrimSuffix(n.Name(), "?"); n.Role() != fact.Callee && r.words[name] {
				r.checked(func() { r.attribute(n, r.infer(n.Kid(fact.Object)), name) })
			}
		}
		if r.untyped == fact.Ruby {
			r.formFields()
		}
		found.Merge(r.found)
	})
}

func variablesOf(file *fact.File, byTemplate map[string][]exposure) map[string]*value {
	variables := map[string]*value{}
	for _, key := range []string{withoutExtensions(file.Path), path.Dir(file.Path) + "/"} {
		for more := true; more; _, key, more = strings.Cut(key, "/") {
			for _, e := range byTemplate[key] {
				other, seen := variables[e.variable]
				if variables[e.variable] = e.value; seen && (other.model() != e.value.model() || other.is(record) != e.value.is(record)) {
					variables[e.variable] = nil
				}
			}
		}
	}
	return variables
}

// formFields reads the attributes that a Rails form builder is given: f.text_field :title.
func (r *reader) formFields() {
	forms := map[string]fact.Node{}
	for call := range r.file.Root().Below(fact.Call) {
		switch name := call.CallName(); {
		case strings.HasSuffix(name, "form_with") || strings.HasSuffix(name, "form_for") || strings.HasSuffix(name, "fields_for"):
			subject := first(call.Entry("model"), call.Arg(1), call.Arg(0))
			for item := range subject.Kids(fact.Item) {
				subject = item // [:admin, @post]
			}
			forms[blockParameter(call)] = subject
		case call.Arg(0).Has(fact.Symbol) && (strings.HasSuffix(name, "_field") || strings.HasSuffix(name, "select") ||
			among(name, "text_area textarea check_box checkbox radio_button input")):
			r.checked(func() { r.attribute(call.Arg(0), r.infer(forms[call.Receiver().Name()]), call.Arg(0).Name()) })
		}
	}
}

// blockParameter returns the f of the "do |f|" that ends the tag of a call.
func blockParameter(call fact.Node) string {
	const maxTag = 1000
	source := call.File().Source[call.Span().Start:]
	tag, _, _ := strings.Cut(source[:min(len(source), maxTag)], "%>")
	if _, rest, ok := strings.Cut(tag, " do |"); ok && pathSize(rest) > 0 {
		return rest[:pathSize(rest)]
	}
	return "|"
}

// razorModel reads the "@model Shop.Item" of a Razor page.
func (r *reader) razorModel() {
	for call := range r.file.Root().Kids(fact.Body) {
		if call.CallName() != "model" {
			continue
		}
		if candidates := r.byName[call.Arg(0).Name()]; len(candidates) == 1 && candidates[0].orm.family == fact.CSharp {
			r.page["Model"] = valueOf(candidates[0], record)
		}
	}
}

// pageVariable infers a name that a template is given: user, $user or @user.
func (r *reader) pageVariable(n fact.Node) *value {
	isField := n.Kind() == fact.Member && n.Kid(fact.Object).Kind() == fact.Self
	isRails := strings.Contains(r.file.Path, "app/views/")
	if isField != isRails || !isField && (n.Kind() != fact.Name || r.Eval(n).Definition.OK()) {
		return nil
	}
	return r.page[strings.TrimLeft(n.Name(), "$@")]
}
