package template

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var railsEndings = []string{".erb", ".haml", ".slim", ".jbuilder", ".builder"}

// IsRails tells whether a file is Ruby, or a view that holds Ruby.
func IsRails(file *fact.File) bool {
	return file.Language == fact.Ruby || lex.EndsWith(file.Path, railsEndings...)
}

// isImpliedByRails tells the views that need no use: a route alone renders an action's, a class has its layout by
// its name, and a record has the partial posts/_post.
func isImpliedByRails(file string) bool {
	folder, base := path.Split(bare(file))
	partial, isPartial := strings.CutPrefix(base, "_")
	return lex.EndsWith(file, railsEndings...) && (!isPartial || path.Base(folder) == inflect.Plural(partial))
}

// withoutPartialMark returns "posts/row" for posts/_row, and "" for a name that is no partial's or has no folder.
func withoutPartialMark(name string) string {
	folder, base := path.Split(name)
	if base, isPartial := strings.CutPrefix(base, "_"); isPartial && folder != "" {
		return folder + base
	}
	return ""
}

// ViewFolder returns the folder of views that belongs to a Rails controller, mailer or view, or "".
func ViewFolder(file string) string {
	if _, rest, ok := strings.Cut(file, "app/views/"); ok {
		return path.Dir(rest)
	}
	if _, rest, ok := strings.Cut(file, "app/controllers/"); ok && strings.HasSuffix(rest, "_controller.rb") {
		return strings.TrimSuffix(rest, "_controller.rb")
	}
	if _, rest, ok := strings.Cut(file, "app/mailers/"); ok && !strings.HasPrefix(rest, "concerns/") {
		return strings.TrimSuffix(rest, ".rb")
	}
	return ""
}

// railsReader works on one file of a Rails application.
type railsReader struct {
	*reader
	// prefixes holds the folders in which a name without one is sought.
	prefixes []string
	// inController is set where a bare name means an action's template, and not a partial.
	inController bool
}

func (r *reader) rails() {
	if !IsRails(r.file) || !strings.Contains("/"+r.file.Path, "/app/") {
		return
	}
	isView := strings.Contains(r.file.Path, "app/views/")
	rails := railsReader{r, r.viewPrefixes(), !isView && lex.ContainsAny(r.file.Path, "/controllers/", "/mailers/")}
	for call := range r.file.Root().Below(fact.Call) {
		if !call.Has(fact.Markup) {
			rails.call(call)
		}
	}
	if rails.inController && ViewFolder(r.file.Path) != "" {
		for class := range r.file.Root().Below(fact.Class) {
			rails.actions(class)
		}
	}
}

// viewPrefixes returns the file's own folder of views, then those of the controller's ancestors.
func (r *reader) viewPrefixes() (prefixes []string) {
	controller, folder := r.file, ViewFolder(r.file.Path)
	if folder != "" {
		prefixes = []string{folder}
	}
	if app, _, isView := strings.Cut(r.file.Path, "app/views/"); isView {
		controller = r.FileAt(app + "app/controllers/" + folder + "_controller.rb")
	}
	if controller != nil && folder != "" {
		for class := range controller.Root().Below(fact.Class) {
			ancestors, _ := r.Ancestors(class)
			for _, ancestor := range ancestors {
				other := ViewFolder(ancestor.File().Path)
				if other != "" && !ancestor.Has(fact.Namespace) && !slices.Contains(prefixes, other) {
					prefixes = append(prefixes, other)
				}
			}
		}
	}
	return append(prefixes, "application")
}

func (r railsReader) call(call fact.Node) {
	name := call.CallName()
	r.named(call, call.Entry("partial"), "_")
	switch {
	case name == "partial!":
		r.named(call, call.Arg(0), "_")
	case name == "layout" && r.inController && !call.Arg(0).Has(fact.Symbol):
		r.layout(call, call.Arg(0))
	case name == "mail" && call.Entry("template_name").OK():
		if folder, ok := r.Eval(call.Entry("template_path")).Constant(); ok {
			r.prefixes = []string{folder}
		}
		r.named(call, call.Entry("template_name"), "")
	case name == "render" || name == "render_to_string":
		r.render(call)
	}
}

func (r railsReader) render(call fact.Node) {
	receiver := call.Receiver()
	isOfController := receiver.MentionsPart("controller", "renderer") && call.Entry("template").OK()
	if receiver.OK() && !isOfController && !lex.Among(cmp.Or(receiver.Name(), receiver.CallName()), viewContexts) {
		return
	}
	first := call.Arg(0)
	if first.Kind() == fact.Func {
		first = fact.Node{}
	}
	if r.inController || isOfController {
		r.named(call, cmp.Or(call.Entry("template"), call.Entry("action"), first), "")
		r.layout(call, call.Entry("layout"))
		return
	}
	if first.OK() {
		// Here the named arguments are the partial's own variables.
		r.partialOrRecords(call, first)
		return
	}
	r.named(call, call.Entry("template"), "")
	r.named(call, call.Entry("layout"), "_")
	r.named(call, call.Entry("spacer_template"), "_")
}

// viewContexts are the receivers whose render is a view's.
const viewContexts = "helpers view view_context template h"

// partialOrRecords reads render "row", and render @posts, which means posts/_post.
func (r railsReader) partialOrRecords(call, first fact.Node) {
	word := cmp.Or(first.Name(), first.CallName())
	switch v := r.Eval(first); {
	case v.IsText() || v.Kind == resolve.Choice || first.MentionsPart("partial", "template"):
		r.named(call, first, "_")
	case word != "" && word != "new":
		one := inflect.Singular(word)
		r.add(lookup.At(first.At(), lookup.IfFound, inflect.Plural(one)+"/_"+one))
	}
}

func (r railsReader) layout(call, value fact.Node) {
	for _, u := range lookup.ReadNode(r.Evaluator, call, value) {
		if name := u.Names[0]; name != resource.Hole {
			u.Names = []string{"layouts/" + strings.TrimPrefix(name, "layouts/"), name}
			r.add(u)
		}
	}
}

// named reads the name of a template, or with the mark "_" that of a partial.
func (r railsReader) named(call, value fact.Node, mark string) {
	for _, u := range lookup.ReadNode(r.Evaluator, call, value) {
		folder, base := path.Split(strings.TrimPrefix(u.Names[0], "/"))
		base, _, _ = strings.Cut(base, ".")
		switch {
		case u.Names[0] == resource.Hole && mark == "":
			// It may as well be a component, or a hash of options.
			continue
		case u.Names[0] == resource.Hole:
			u.Names = []string{resource.Hole + "_" + resource.Hole}
		case folder != "" || strings.HasPrefix(u.Names[0], "/"):
			u.Names = []string{folder + mark + base}
			for _, prefix := range r.prefixes {
				if mark == "" {
					u.Names = append(u.Names, prefix+"/"+folder+base)
				}
			}
		default:
			// Any controller may render this file, and then its own folder is searched.
			u.Names, u.Elsewhere = r.relative(mark+base), resource.Hole+"/"+mark+base
			if r.inController && ViewFolder(r.file.Path) != "" && len(r.Subclasses(call.Enclosing(fact.Class))) == 0 {
				u.Elsewhere = ""
			}
		}
		r.add(u)
	}
}

func (r railsReader) relative(name string) (names []string) {
	for _, prefix := range r.prefixes {
		names = append(names, prefix+"/"+name)
	}
	return names
}

// actions reads the public methods that end without a response, and so render the template of their own name.
func (r railsReader) actions(class fact.Node) {
	for member := range class.Kids(fact.Body) {
		switch word := cmp.Or(member.CallName(), member.Name()); {
		case member.Kind() != fact.Func && lex.Among(word, "private protected") && !member.Arg(0).OK():
			return
		case member.Kind() == fact.Func && !member.Has(fact.Static) && !alwaysResponds(member):
			r.add(lookup.At(member.At(), lookup.IfFound, r.relative(word)...))
		}
	}
}

// alwaysResponds tells whether a method or an arm surely makes its own response. Of an if, the else decides.
func alwaysResponds(n fact.Node) bool {
	for kid := range n.Children() {
		name := cmp.Or(kid.CallName(), kid.Name())
		switch {
		case kid.Role() == fact.Test:
		case kid.Kind() == fact.Return, kid.Kind() == fact.Block && kid.Has(fact.Else) && !kid.Kid(fact.Test).OK():
			if alwaysResponds(kid) {
				return true
			}
		case kid.Kind() != fact.Call:
		case name == "render":
			if namesResponse(kid) {
				return true
			}
		case name == "mail":
			return kid.Entry("template_name").OK() || kid.Entry("body").OK()
		case name == "head" || lex.StartsWith(name, "redirect_", "send_file", "send_data", "render_"):
			return true
		}
	}
	return false
}

// namesResponse tells render :edit from render status: 422, which still takes the action's template.
func namesResponse(render fact.Node) bool {
	for arg := range render.Kids(fact.Arg) {
		if !lex.Among(arg.Kid(fact.Key).Name(), "layout status locals formats content_type") {
			return true
		}
	}
	return false
}
