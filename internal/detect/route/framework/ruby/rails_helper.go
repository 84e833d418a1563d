package ruby

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Rails defines photos_path and photos_url for the route named photos. Any method or variable may be named so too.

// otherHelpers are the methods of Rails and of common gems that end like a route's helper, without that ending.
const otherHelpers = `asset image javascript stylesheet font audio video current polymorphic edit_polymorphic
	new_polymorphic compute_asset public_compute_asset controller mailer virtual template original request referer
	default redirect back blob file base next_page prev_page previous_page page pagy stored_location download`

// otherPrefixes start the helpers of Rails' own engines, and of asset pipelines.
var otherPrefixes = []string{
	"rails_", "update_rails_", "new_rails_", "turbo_", "vite_", "pagy_", "after_", "signed_in_", "doorkeeper_",
}

// helperName returns the name of the route that an identifier would be the helper of, or "".
func helperName(identifier string) string {
	for _, ending := range []string{"_path", "_url"} {
		if name, ok := strings.CutSuffix(identifier, ending); ok && !strings.HasPrefix(name, "@") {
			return name
		}
	}
	return ""
}

func isRuby(file *fact.File) bool {
	return file.Language == fact.Ruby || lex.EndsWith(file.Path, ".erb", ".rhtml", ".haml", ".slim")
}

// inFile is what one file says of identifiers that end like a route's helper.
type inFile struct {
	calls []fact.Node
	// defined holds the identifiers that the file defines, or spells as a symbol: attr_reader :logo_url.
	defined []string
	// sent holds the names whose helpers are called by send, and implied those that records stand for.
	sent, implied []mount.Name
	// seesHelpers is set where a helper can be called without a receiver.
	seesHelpers bool
}

// FindHelperUses adds the calls of route helpers, given the names that are declared.
func FindHelperUses(scan *detect.Scan, declared mount.DeclaredNames, found *resource.Found) {
	files := resolve.EachFile(scan.Program, pass.New("Rails route helpers"), readHelperCalls)
	defined := map[string]bool{}
	for _, file := range files {
		for _, identifier := range file.defined {
			defined[identifier] = true
		}
	}
	for _, file := range files {
		for _, call := range file.calls {
			name, isOwn := helperName(call.Name()), defined[call.Name()]
			// In a model, feed_url is the column even if a route is named feed.
			mayBeHelper := !isOwn || file.seesHelpers || call.Kind() == fact.Member || call.Parent().Arg(0).OK()
			if declared.Has(name) && mayBeHelper || !isOwn && mustBeHelper(call, name) {
				mount.Name{Text: name, At: call.At()}.Use(found)
			}
		}
		for _, name := range file.sent {
			if declared.Has(name.Text) || strings.Contains(name.Text, resource.Hole) {
				name.Use(found)
			}
		}
		for _, name := range file.implied {
			// A list can only stand for a route, while a variable may also hold a URL.
			if declared.Has(name.Text) || isInList(name.At) {
				name.Use(found)
			}
		}
	}
}

func isInList(at fact.Place) bool {
	return at.Node().Kind() == fact.List || at.Node().Parent().Kind() == fact.List
}

func readHelperCalls(e *resolve.Evaluator, file *fact.File) (found inFile) {
	if !isRuby(file) {
		return found
	}
	found.seesHelpers = file.Test || isOfWebLayer(file) || file.Root().Mentions("url_helpers")
	for n := range file.Root().All() {
		if n.Kind() == fact.Call {
			found.sent = append(found.sent, sentNames(e, n)...)
			found.implied = append(found.implied, polymorphicNames(n)...)
		}
		if helperName(n.Name()) == "" {
			continue
		}
		switch kind := n.Kind(); {
		case kind == fact.Func, kind == fact.Var, kind == fact.Param, kind == fact.Literal, n.Role() == fact.Target:
			found.defined = append(found.defined, n.Name())
		case kind == fact.Member && !hasHelpers(n.Kid(fact.Object)):
		case !e.Eval(n).Definition.OK():
			found.calls = append(found.calls, n)
		}
	}
	return found
}

// sentNames returns the names whose helpers a call picks as it runs: send("#{kind}_path").
func sentNames(e *resolve.Evaluator, call fact.Node) (names []mount.Name) {
	if !lex.Among(call.CallName(), "send public_send __send__") {
		return nil
	}
	for _, method := range mount.NamesIn(e.Eval(call.Arg(0))) {
		if method.Text = helperName(method.Text); method.Text != "" {
			names = append(names, method)
		}
	}
	return names
}

// hasHelpers tells whether a receiver is one through which route helpers are called. Self is not, since @photo_url
// is a member of it too.
func hasHelpers(receiver fact.Node) bool {
	dotted := receiver.Dotted()
	name := strings.TrimPrefix(dotted[strings.LastIndexByte(dotted, '.')+1:], "@")
	return lex.Among(name, "main_app helpers h view view_context template context controller routes Routes urls") ||
		lex.EndsWith(name, "url_helpers", "UrlHelpers", "Router")
}

func isOfWebLayer(file *fact.File) bool {
	return lex.ContainsAny("/"+file.Path, "/app/views/", "/app/controllers/", "/app/helpers/", "/app/mailers/")
}

// mustBeHelper tells whether a call that nothing in the repository defines can only be meant for a route's helper.
// In a model it may be a column, and in a test the method of a gem.
func mustBeHelper(call fact.Node, name string) bool {
	file := call.File()
	isOther := lex.Among(name, otherHelpers) || lex.StartsWith(name, otherPrefixes...) || lex.EndsWith(name, "_pack")
	isInReach := isOfWebLayer(file) || call.Kid(fact.Object).Mentions("url_helpers")
	return !isOther && !file.Test && isInReach && !mayBeLocal(call)
}

// mayBeLocal tells a bare word in a view that may be a variable: one that a partial is given, or one of a loop.
func mayBeLocal(word fact.Node) bool {
	if word.Kind() != fact.Name || word.Role() == fact.Callee || word.File().Language != fact.Template {
		return false
	}
	return strings.HasPrefix(path.Base(word.File().Path), "_") || word.Enclosing(fact.Block).Has(fact.Loop)
}
