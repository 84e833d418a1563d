package message

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/detect/template"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// scopeInRails completes t(".title") by the view or action in which it stands, and t(:title, scope: :cart).
func (r *reader) scopeInRails(call fact.Node, u *lookup.Use) {
	if r.file.Language != fact.Ruby && !lex.EndsWith(r.file.Path, ".erb", ".haml", ".slim") {
		return
	}
	key := u.Names[0]
	if scope := call.Entry("scope"); scope.OK() {
		var parts []string
		for _, part := range r.Elements(r.Eval(scope)) {
			parts = append(parts, textOf(part))
		}
		u.Names = []string{strings.Join(append(parts, strings.TrimPrefix(key, ".")), ".")}
		return
	}
	if !strings.HasPrefix(key, ".") {
		if r.Eval(call.Receiver()).Param.OK() {
			// The block of with_options is given a translator that has a scope.
			u.Elsewhere = resource.Hole + "." + key
		}
		return
	}
	folder := strings.ReplaceAll(template.ViewFolder(r.file.Path), "/", ".")
	isClass := strings.HasSuffix(r.file.Path, ".rb")
	switch {
	case strings.Contains(r.file.Path, "app/views/") && !isClass:
		u.Names = nil
		for _, scope := range r.viewScopes() {
			u.Names = append(u.Names, scope+key)
		}
	case folder == "" || strings.Contains(r.file.Path, "app/views/"):
		// A helper or a concern takes the scope of what calls it, and a component has rules of its own.
		u.Names = []string{resource.Hole + key}
	case isAction(call.Definition()):
		u.Names = []string{folder + "." + call.Definition().Name() + key, folder + key}
		if len(r.Subclasses(call.Enclosing(fact.Class))) > 0 {
			u.Elsewhere = resource.Hole + key
		}
	default:
		u.Names = []string{folder + "." + resource.Hole + key, folder + key}
	}
}

// viewScopes returns the scope of a view's lazy keys, then those of the layouts that it renders a block in, where the
// block's keys are sought.
func (r *reader) viewScopes() []string {
	if r.scopes != nil {
		return r.scopes
	}
	add := func(folder, view string) {
		view, _, _ = strings.Cut(strings.TrimPrefix(view, "_"), ".")
		r.scopes = append(r.scopes, strings.ReplaceAll(path.Join(folder, view), "/", "."))
	}
	own := template.ViewFolder(r.file.Path)
	add(own, path.Base(r.file.Path))
	for call := range r.file.Root().Below(fact.Call) {
		if layout, ok := call.Entry("layout").Constant(); ok && call.CallName() == "render" {
			folder, view := path.Split(layout)
			add(cmp.Or(folder, own), view)
		}
	}
	return r.scopes
}

// isAction tells whether a method stands before its class's private ones.
func isAction(method fact.Node) bool {
	for member := range method.Parent().Kids(fact.Body) {
		if member == method {
			return method.Kind() == fact.Func
		}
		if member.Kind() != fact.Func && lex.Among(member.Name()+member.CallName(), "private protected") {
			break
		}
	}
	return false
}
