package recon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

const (
	maxGuards      = 4
	maxCredentials = 3
)

// authentication says what the code shows of how a request proves who sent it: the checks before handlers, the
// credentials that are read, and the libraries. It never says that a route is open, or that all are closed.
func (v surveyor) authentication() []survey.Claim {
	guards := v.guardsOfRoutes()
	var credentials []mention
	for _, name := range v.serverFiles() {
		for n := range v.FileAt(name).Root().All() {
			guards = append(guards, guardsAt(n)...)
			if credential := credentialAt(n); credential != "" {
				credentials = append(credentials, mention{at: n, name: credential})
			}
		}
	}
	claims := slices.Concat(v.guardClaims(guards), v.gate(credentials), v.credentialClaims(credentials))
	libraries := survey.Claim{Name: "Libraries"}
	var titles []string
	for _, e := range v.Stack.Of(stack.Authentication) {
		titles, libraries.Evidence = append(titles, page.Inline(e.Title())), append(libraries.Evidence, e.Evidence[0])
	}
	libraries.Detail = page.List(titles, 6)
	claims = survey.Where(append(claims, libraries), func(c survey.Claim) bool { return len(c.Evidence) > 0 })
	for i := range claims {
		claims[i].Category = stack.Authentication
	}
	return claims
}

func (v surveyor) guardClaims(guards []mention) (claims []survey.Claim) {
	for _, guard := range survey.First(survey.GroupBy(guards, mention.key), maxGuards) {
		files := survey.Keys(survey.GroupBy(guard.Items, func(m mention) string { return m.at.File().Path }))
		first := guard.Items[0]
		detail := first.role + ", in " + page.List(page.Codes(files), 2)
		if len(guard.Items) > 1 {
			detail = fmt.Sprintf("%s, %d times in %s", first.role, len(guard.Items), page.List(page.Codes(files), 2))
		}
		claims = append(claims, survey.Claim{Name: first.name, Detail: detail, Evidence: v.Sources.Node(first.at)})
	}
	return claims
}

// guardsOfRoutes returns the checks that stand in a route's registration: get("/me", requireLogin, show).
func (v surveyor) guardsOfRoutes() (guards []mention) {
	seen := map[fact.Node]bool{}
	for _, site := range v.handlers() {
		call := site.At.Node().Enclosing(fact.Call)
		if seen[call] || call.Role() == fact.Annotation || call.Traits().Blocks {
			continue
		}
		seen[call] = true
		args := slices.Collect(call.Args())
		for i, arg := range args {
			// The last argument is the handler, unless it wraps one.
			isBefore := i < len(args)-1 && arg.Kind() != fact.Literal || arg.Kind() == fact.Call && arg.Arg(0).OK()
			if name := cmp.Or(arg.CallName(), arg.Name()); i > 0 && isBefore && isGuardName(name) {
				guards = append(guards, mention{arg, name, "given to a route beside its handler"})
			}
		}
	}
	return guards
}

// mention is a place that names a guard or a credential.
type mention struct {
	at         fact.Node
	name, role string
}

func (m mention) key() string { return m.name + " " + m.role }

// serverFiles returns the scanned source files of the languages that serve routes, without a front end's.
func (v surveyor) serverFiles() []string {
	type side struct {
		family  fact.Language
		project string
	}
	serves := map[side]bool{}
	sideOf := func(file *fact.File) side {
		if file.Language.Traits().InBrowser {
			return side{file.Language.Family(), v.projectOf(file.Path)}
		}
		return side{family: file.Language.Family()}
	}
	for _, site := range v.handlers() {
		serves[sideOf(site.At.File)] = true
	}
	return survey.Where(v.code, func(name string) bool {
		file := v.FileAt(name)
		return file != nil && serves[sideOf(file)] && !isBrowserCode(name) && !survey.IsTooling(name)
	})
}

// installers holds the calls that put their arguments before handlers, and the annotations that do.
const installers = `Use use With before_action prepend_before_action before_request add_middleware middleware Middleware
	withMiddleware wrap layer route_layer addFilterBefore addFilterAfter addFilter UseMiddleware UseGuards Depends
	Security permission_classes authentication_classes method_decorator addHook`

// guardsAt returns the checks of identity that a node puts before handlers.
func guardsAt(n fact.Node) (guards []mention) {
	switch name := n.CallName(); {
	case n.Kind() == fact.Call && lex.Among(name, installers):
		for arg := range n.Args() {
			for _, item := range itemsOf(arg) {
				if guard := cmp.Or(item.CallName(), item.Name()); isGuardName(guard) {
					guards = append(guards, mention{item, guard, "put before handlers by " + page.Code(name)})
				}
			}
		}
	case n.Role() == fact.Annotation && n.Parent().Kind() != fact.Var && n.Parent().Kind() != fact.Param:
		if isGuardName(name) {
			guards = append(guards, mention{n, name, "marks a function or class"})
		}
	case n.Kind() == fact.Call && lex.Among(name, "UseAuthentication RequireAuthorization"):
		guards = append(guards, mention{n, name, "called"})
	case n.Kind() == fact.Var && lex.Among(n.Name(), "MIDDLEWARE $middleware decorators"):
		for _, item := range itemsOf(n.Kid(fact.Value)) {
			if guard := item.Name()[strings.LastIndexByte(item.Name(), '.')+1:]; isGuardName(guard) {
				guards = append(guards, mention{item, guard, "listed under " + page.Code(n.Name())})
			}
		}
	}
	return guards
}

func itemsOf(n fact.Node) []fact.Node {
	if n.Kind() == fact.List {
		return slices.Collect(n.Kids(fact.Item))
	}
	return []fact.Node{n}
}

// isGuardName tells by its words whether a function checks who sent a request: login_required, JwtAuthGuard.
func isGuardName(name string) bool {
	words := casing.Words(name)
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return lex.Among(strings.ToLower(word), list) })
	}
	switch {
	case len(name) > 60 || strings.ContainsAny(name, " /"):
		return false
	case has("skip no without optional try anonymous allow service handler strategy forgery csrf xsrf file limiter"):
		return false
	case has("auth authn authenticate authenticated authentication authorize authorized authorization secured jwt"):
		return !has("config options settings provider manager repository repo client scheme schemes")
	}
	demands := has("require required requires ensure check current is only verify validate")
	return demands && has("login logged signed user session token admin authed")
}
