package recon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// credentialAt names the credential that a node reads from a request, or returns "".
func credentialAt(n fact.Node) string {
	switch name := n.CallName(); {
	case name == "BasicAuth" && isRequest(n.Receiver()), name == "authenticate_or_request_with_http_basic":
		return "HTTP basic credentials"
	case n.Kind() == fact.Literal && n.Parent().Role() != fact.Target && isCredentialName(n.Name()):
		if store := storeOf(n); store != "" {
			return store + " " + n.Name()
		}
	}
	read := n
	if n.Kind() == fact.Literal {
		read = n.Parent()
	} else if n.Kind() != fact.Member || !strings.EqualFold(n.Kid(fact.Object).Name(), "headers") {
		return ""
	}
	header := strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(n.Name()), "http_"), "_", "-")
	isOwn := strings.HasPrefix(header, "x-") && lex.EndsWith(header, "api-key", "apikey", "auth-token", "access-token")
	if header != "authorization" && !isOwn || !readsRequest(read) {
		return ""
	}
	parts := strings.Split(header, "-")
	for i, part := range parts {
		parts[i] = strings.ToUpper(part[:min(1, len(part))]) + part[min(1, len(part)):]
	}
	return "The header " + strings.Join(parts, "-")
}

// readsRequest tells a read of an incoming request's header from a write of an outgoing one's.
func readsRequest(read fact.Node) bool {
	source := read.Kid(fact.Object)
	if read.Kind() == fact.Call {
		if !lex.Among(strings.ToLower(read.CallName()), "get getheader header getheaderline getfirst trygetvalue") {
			return false
		}
		if source = read.Receiver(); read.Arg(1).OK() && strings.EqualFold(read.CallName(), "header") {
			return false
		}
	}
	return isRequest(source) && read.Role() != fact.Target
}

func isRequest(n fact.Node) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(n.Dotted()), "."), func(name string) bool {
		return lex.Among(strings.TrimPrefix(name, "$"), "r req request c ctx context httpcontext _server")
	})
}

// isCredentialName tells the name of a cookie, or of a session's entry, that says who is signed in.
func isCredentialName(name string) bool {
	name = strings.ToLower(name)
	isOther := lex.ContainsAny(name, "csrf", "xsrf", "redirect", "state", "reset", " ")
	isUser := lex.Among(name, "user_id userid uid jwt sid session session_id session_token access_token auth_token")
	return len(name) < 40 && !isOther && (isUser || lex.EndsWith(name, ".access_token", "_session"))
}

// storeOf says whether a literal is the key of a read from the cookies or from the session.
func storeOf(key fact.Node) string {
	read := key.Parent()
	holder := strings.ToLower(read.Kid(fact.Object).Dotted())
	if read.Kind() == fact.Call && read.Arg(0) == key {
		holder = strings.TrimSuffix(strings.ToLower(read.Kid(fact.Callee).Dotted()), ".get")
	}
	switch holder = "." + strings.TrimSuffix(strings.TrimSuffix(holder, ".signed"), ".encrypted"); {
	case lex.EndsWith(holder, ".cookies", ".cookie", ".$_cookie"):
		return "The cookie"
	case lex.EndsWith(holder, ".session", ".$_session"):
		return "The session's entry"
	}
	return ""
}

// readerOf returns the outermost function that holds a node, since a decorator's inner function has no telling name.
func readerOf(n fact.Node) fact.Node {
	reader := n.Definition()
	for outer := reader.Enclosing(fact.Func); outer.OK(); outer = outer.Enclosing(fact.Func) {
		reader = outer.Definition()
	}
	return reader
}

func (v surveyor) credentialClaims(credentials []mention) (claims []survey.Claim) {
	for _, credential := range survey.First(survey.GroupBy(credentials, mention.key), maxCredentials) {
		readers := survey.Keys(survey.GroupBy(credential.Items, func(m mention) string {
			return readerOf(m.at).Qualified()
		}))
		detail, first := "read from the request", credential.Items[0]
		if len(readers) > 0 {
			detail += " by " + page.List(page.Codes(readers), 3)
		}
		claims = append(claims, survey.Claim{Name: first.name, Detail: detail, Evidence: v.Sources.Node(first.at)})
	}
	return claims
}

// maxGateSteps is how many calls may lie between a handler and the read of a credential.
const maxGateSteps = 3

// gate finds the function that most handlers call themselves, and that leads to the read of a credential.
func (v surveyor) gate(credentials []mention) []survey.Claim {
	isHandler := map[fact.Node]bool{}
	for _, handler := range v.Handlers {
		file := handler.Func.File()
		if handler.Func.Kind() == fact.Func && survey.IsSource(file) && !isBrowserCode(file.Path) {
			isHandler[handler.Func.Definition()] = true
		}
	}
	var best mention
	most, seen := 0, map[fact.Node]bool{}
	var visit func(function fact.Node, credential string, steps int)
	visit = func(function fact.Node, credential string, steps int) {
		if !function.OK() || seen[function] || isHandler[function] || steps == 0 {
			return
		}
		seen[function] = true
		callers := map[fact.Node]bool{}
		for _, from := range v.ReferencesTo(function) {
			if from.Role() == fact.Callee && isHandler[from.Definition()] && from.Parent().Role() != fact.Annotation {
				callers[from.Definition()] = true
			}
			visit(readerOf(from), credential, steps-1)
		}
		if len(callers) > most {
			best, most = mention{at: function, name: credential}, len(callers)
		}
	}
	for _, credential := range credentials {
		visit(readerOf(credential.at), credential.name, maxGateSteps)
	}
	if most < 3 || most*4 < len(isHandler) {
		return nil
	}
	credential := page.Inline(strings.Replace(best.name, "The ", "the ", 1))
	detail := fmt.Sprintf("called by %d of %d handlers, and leads to a read of %s", most, len(isHandler), credential)
	return []survey.Claim{{Name: best.at.Qualified(), Detail: detail, Evidence: v.Sources.Node(best.at)}}
}
