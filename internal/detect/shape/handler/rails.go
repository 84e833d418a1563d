package handler

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// readRailsRender reads `render json: x`, with its serializer or its choice of attributes.
func (r *reader) readRailsRender(call fact.Node, frame *resolve.Frame) {
	if serializer := cmp.Or(call.Entry("serializer"), call.Entry("each_serializer")); r.namesClass(serializer) {
		r.ofType(r.response, serializer, fact.Node{})
	} else if data := r.In(frame, call.Entry("json")); !r.ofChosen(r.response, data, call, frame) {
		r.ofValue(r.response, data)
	}
}

// ofRailsOptions reads record.as_json(only: [...]) and its kin, and tells whether an expression is one of them.
func (r *reader) ofRailsOptions(scope keys.Scope, call fact.Node, frame *resolve.Frame) bool {
	if call.File().Language != fact.Ruby {
		return false
	}
	data := r.In(frame, call.Receiver())
	switch name := call.CallName(); {
	case name == "as_json" || name == "to_json" || name == "serializable_hash":
		if !r.ofChosen(scope, data, call, frame) {
			r.ofValue(scope, data)
		}
		return true
	case name == "slice" && call.Arg(0).Kind() == fact.Literal:
		r.ofNamed(scope, data, slices.Collect(call.Args()))
		return true
	case strings.HasPrefix(name, "render") && data.Kind == resolve.Class:
		return r.ofRubySerializer(scope, data.Node)
	}
	return false
}

// ofChosen reads the options only, except, methods and include, and tells whether a call has any.
func (r *reader) ofChosen(scope keys.Scope, data *resolve.Value, call fact.Node, frame *resolve.Frame) bool {
	listed := func(option string) (names []fact.Node) {
		for _, name := range r.Elements(r.In(frame, call.Entry(option))) {
			if name.Kind == resolve.Literal {
				names = append(names, name.Node)
			} else if name.Node.OK() {
				r.unread(scope)
			}
		}
		return names
	}
	only, except, added := listed("only"), listed("except"), append(listed("methods"), listed("include")...)
	if len(only)+len(except)+len(added) == 0 {
		return false
	}
	r.ofNamed(scope, data, append(only, added...))
	isKept := func(name string) bool {
		return !slices.ContainsFunc(except, func(n fact.Node) bool { return n.Name() == name })
	}
	if len(only) == 0 && !r.ofRecords(scope, data, isKept) {
		r.unread(scope)
	}
	return true
}

// ofNamed declares the attributes of a record that some symbols name.
func (r *reader) ofNamed(scope keys.Scope, record *resolve.Value, names []fact.Node) {
	for _, name := range names {
		if name.Kind() != fact.Literal {
			r.unread(scope)
			continue
		}
		k := Key{Name: name.Name(), At: name.At(), Assumed: true, Sources: [2]fact.Node{name}}
		for _, m := range r.records.Of(record) {
			if column, isColumn := m.ColumnAt(name.Name(), name.At()); isColumn {
				k.Column = &column
			}
		}
		r.declare(scope, k)
	}
}

// ofRubySerializer reads a class of ActiveModel::Serializers, Blueprinter, Alba or Grape's entities, and tells whether
// a class is one.
func (r *reader) ofRubySerializer(scope keys.Scope, class fact.Node) (isOne bool) {
	if class.File().Language != fact.Ruby || r.records.Defined(class) != nil {
		return false
	}
	ancestors, _ := r.Ancestors(class)
	for _, ancestor := range ancestors {
		for call := range ancestor.Kids(fact.Body) {
			if !attributeMacros[call.CallName()] {
				continue
			}
			isOne = true
			names := slices.DeleteFunc(
				slices.Collect(call.Args()),
				func(n fact.Node) bool { return n.Kind() == fact.Func },
			)
			if renamed := cmp.Or(call.Entry("key"), call.Entry("name"), call.Entry("as")); renamed.OK() {
				names = []fact.Node{renamed}
			}
			r.ofNamed(scope, r.Eval(fact.Node{}), names)
			inner := cmp.Or(
				call.Entry("serializer"),
				call.Entry("blueprint"),
				call.Entry("resource"),
				call.Entry("using"),
			)
			if len(names) == 1 && inner.OK() {
				r.ofType(scope.Under(names[0].Name()), inner, fact.Node{})
			}
		}
	}
	if isOne {
		// An adapter may put a root around the attributes.
		r.unread(scope)
	}
	return isOne
}

var attributeMacros = naming.Set(`attributes attribute fields field identifier association expose has_many has_one
	belongs_to many one`)

// readJbuilder reads the view that an action of a Rails controller renders, and tells whether the handler is such an
// action, whose result is not sent.
func (r *reader) readJbuilder() bool {
	app, controller, isAction := strings.Cut(r.handler.File().Path, "app/controllers/")
	controller, isNamedSo := strings.CutSuffix(controller, "_controller.rb")
	if !isAction || !isNamedSo {
		return false
	}
	views := jbuilder{r, app + "app/views/"}
	views.readView(r.response, path.Join(controller, r.handler.Name()))
	for call := range r.handler.Below(fact.Call) {
		if name := call.Arg(0).Name(); call.CallName() == "render" && call.Arg(0).Kind() == fact.Literal {
			views.readView(r.response, path.Join(controller, name))
			views.readView(r.response, name)
		}
	}
	return true
}

// jbuilder reads the views below one root.
type jbuilder struct {
	*reader
	root string
}

func (j jbuilder) readView(scope keys.Scope, name string) (exists bool) {
	file := cmp.Or(j.FileAt(j.root+name+".json.jbuilder"), j.FileAt(j.root+name+".jbuilder"))
	if file != nil && j.isNew(visit{scope: scope, node: file.Root()}) {
		j.readBlock(scope, file.Root())
	}
	return file != nil
}

func (j jbuilder) readPartial(scope keys.Scope, name fact.Node) {
	if name.Kind() != fact.Literal {
		j.unread(scope)
		return
	}
	folder, base := path.Split(name.Name())
	if folder == "" {
		folder = path.Dir(strings.TrimPrefix(name.File().Path, j.root))
	}
	if !j.readView(scope, path.Join(folder, "_"+base)) {
		j.unread(scope)
	}
}

func (j jbuilder) readBlock(scope keys.Scope, block fact.Node) {
	for n := range block.Children() {
		if n.Kind() == fact.Call && (n.Receiver().Dotted() == "json" || n.Kid(fact.Callee).CallName() == "json") {
			j.readStatement(scope, n)
		} else {
			j.readBlock(scope, n)
		}
	}
}

func (j jbuilder) readStatement(scope keys.Scope, call fact.Node) {
	name, args := call.CallName(), slices.DeleteFunc(slices.Collect(call.Args()), func(n fact.Node) bool {
		return n.Kind() == fact.Func
	})
	at := call.At()
	if name == "set!" && call.Arg(0).Kind() == fact.Literal {
		name, at, args = args[0].Name(), args[0].At(), args[1:]
	}
	switch name {
	case "partial!":
		j.readPartial(scope, cmp.Or(call.Arg(0), call.Entry("partial")))
		return
	case "merge!":
		j.ofValue(scope, j.Eval(call.Arg(0)))
		return
	case "set!":
		j.unread(scope)
		return
	case "", "call", "extract!", "array!", "child!", "cache!", "key_format!", "ignore_nil!":
	default:
		k := Key{Name: name, At: at, Assumed: true}
		if len(args) == 1 {
			k.Sources[0] = args[0]
		}
		j.declare(scope, k)
		scope = scope.Under(name)
	}
	switch partial := call.Entry("partial"); {
	case partial.OK():
		j.readPartial(scope, partial)
	case call.Callback().OK():
		j.readBlock(scope, call.Callback())
	case len(args) > 1:
		j.ofNamed(scope, j.Eval(args[0]), args[1:])
	case len(args) == 1 && name != "key_format!":
		j.ofValue(scope, j.Eval(args[0]))
	}
}
