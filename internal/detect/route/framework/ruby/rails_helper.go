package ruby

import (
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
var otherPrefixes = []string{"rails_", "update_rails_", "new_rails_", "turbo_", "vite_", "pagy_", "after_", "signed_in_"}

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
}

// FindHelperUses adds the calls of route helpers, given the names that are declared.
func FindHelperUses(scan *detect.Scan, declared map[string]bool, found *resource.Found) {
	files := resolve.EachFile(scan.Program, pass.New("Rails route helpers"), readHelperCalls)
	defined := map[string]bool{}
	for _, file := range files {
		for _, identifier := range file.defined {
			defined[identifier] = true
		}
	}
	for _, file := range files {
		for _, call := range file.calls {
			name := helperName(call.Name())
			if declared[name] || !defined[call.Name()] && mustBeHelper(call, name) {
				mount.Name{Text: name, At: call.At()}.Use(found)
			}
		}
	}
}

func readHelperCalls(e *resolve.Evaluator, file *fact.File) (found inFile) {
	if !isRuby(file) {
		return found
	}
	for n := range file.Root().All() {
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

// hasHelpers tells whether a receiver is one through which route helpers are called.
func hasHelpers(receiver fact.Node) bool {
	dotted := receiver.Dotted()
	name := dotted[strings.LastIndexByte(dotted, '.')+1:]
	return lex.Among(name, "self main_app helpers h view_context controller routes Routes") ||
		lex.EndsWith(name, "url_helpers", "UrlHelpers", "Router")
}

// mustBeHelper tells whether a call that nothing in the repository defines can only be meant for a route's helper.
// In a model it may be a column, and in a test the method of a gem.
func mustBeHelper(call fact.Node, name string) bool {
	file := call.File()
	seesHelpers := lex.ContainsAny("/"+file.Path, "/app/views/", "/app/controllers/", "/app/helpers/", "/app/mailers/")
	isOther := lex.Among(name, otherHelpers) || lex.StartsWith(name, otherPrefixes...) || strings.HasSuffix(name, "_pack")
	return !isOther && !file.Test && (seesHelpers || call.Kid(fact.Object).Mentions("url_helpers"))
}
