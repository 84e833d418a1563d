package ruby

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Rails also makes a helper's name from records: [:edit, :admin, @photo] stands for edit_admin_photo_path. A variable
// is taken to be named after its record's class.

// polymorphicNames returns the names of the routes that a call asks for in that way.
func polymorphicNames(call fact.Node) []mount.Name {
	target, prefix, isForm := polymorphicTarget(call)
	parts := []string{prefix}
	for _, part := range partsOf(target) {
		isVariable := part.Kind() == fact.Name || part.Kind() == fact.Member
		if !isVariable && part.Kind() != fact.Literal || helperName(part.Name()) != "" {
			return nil
		}
		parts = append(parts, strings.TrimPrefix(strings.TrimPrefix(part.Name(), "@"), "current_"))
	}
	if len(parts) == 1 || target.Kind() == fact.Literal {
		return nil
	}
	member := mount.ImpliedName(joinName(parts...), target.At())
	if !isForm {
		return []mount.Name{member}
	}
	// A form sends a new record to the collection, and a saved one to itself.
	collection := mount.ImpliedName(inflect.Plural(member.Text), target.At())
	switch view, _, _ := strings.Cut(path.Base(call.File().Path), "."); view {
	case "new":
		return []mount.Name{collection}
	case "edit":
		return []mount.Name{member}
	}
	return []mount.Name{member, collection}
}

// polymorphicTarget returns the argument of a call that may be a record or a list of them, and the action that the
// call puts before the name. isForm is set where the record may be a new one.
func polymorphicTarget(call fact.Node) (target fact.Node, action string, isForm bool) {
	switch name := call.CallName(); {
	case lex.Among(name, "form_with form_for simple_form_for") && call.Entry("url").OK():
		return call.Entry("url"), "", false
	case name == "form_with":
		return call.Entry("model"), "", true
	case name == "form_for", name == "simple_form_for":
		return call.Arg(0), "", true
	case name == "redirect_to", name == "url_for":
		return call.Arg(0), "", false
	case name == "link_to", name == "button_to":
		// With a block, the text is left out.
		if second := call.Arg(1); second.OK() && second.Kind() != fact.Func && second.Kind() != fact.Map {
			return second, "", false
		}
		return call.Arg(0), "", false
	case strings.HasSuffix(helperName(name), "polymorphic"):
		return call.Arg(0), strings.TrimRight(strings.TrimSuffix(helperName(name), "polymorphic"), "_"), false
	}
	return fact.Node{}, "", false
}

// partsOf returns the items of a list without its options, or else the node itself.
func partsOf(target fact.Node) (parts []fact.Node) {
	if target.Kind() != fact.List {
		return []fact.Node{target}
	}
	for item := range target.Kids(fact.Item) {
		if item.Kind() != fact.Pair && item.Kind() != fact.Map {
			parts = append(parts, item)
		}
	}
	return parts
}
