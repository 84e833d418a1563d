package request

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/request/client"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// readGuesses finds the requests of clients that cannot be followed to a library: injected ones, interfaces,
// plugins. The call must be named like a request, and be given a path that the repository serves.
func (f *finder) readGuesses(file *fact.File) {
	if !file.Language.IsCode() || file.Language.Traits().Commands {
		return
	}
	for n := range file.Root().Below(fact.Call) {
		if !n.Arg(0).OK() {
			continue
		}
		method, url := guessRequest(n)
		var base client.Base
		if options := f.optionsOf(n, &base); options.OK() {
			method, url = cmp.Or(verb(options.Entry("method").Name()), verb(n.CallName()), "GET"), options.Entry("url")
			url = cmp.Or(url, options)
		}
		if !url.OK() || f.routes.Registers(n) || f.takesHandler(n) {
			continue
		}
		follower := detect.Follower{Passed: detect.NoParameter, Names: func(frame *resolve.Frame) []*resolve.Value {
			return []*resolve.Value{f.throughBuilder(f.In(frame, url))}
		}}
		c := call{method: method, guessed: true, elsewhere: takesBase(n, url), base: base}
		for _, reading := range follower.Follow(f.Evaluator, n) {
			if !f.recordInherited(n, reading, c, follower) && catalog.PathShape.Fits(reading.String()) {
				f.record(reading, c)
			}
		}
	}
}

// optionsOf returns the object that describes a request, as generated clients pass one: get({url}), request(config,
// {method, url}). For an endpoint of RTK Query it returns that object or the URL, and sets the API's base.
func (f *finder) optionsOf(n fact.Node, base *client.Base) fact.Node {
	if !n.Traits().InBrowser {
		return fact.Node{}
	}
	if query := n.Arg(0).Entry("query"); query.Kind() == fact.Func && lex.Among(n.CallName(), "query mutation") {
		api := n.Enclosing(fact.Call)
		if api.CallName() == "injectEndpoints" {
			api = f.Eval(api.Receiver()).Node
		}
		if url := f.Eval(api.Arg(0).Entry("baseQuery")).Node.Arg(0).Entry("baseUrl"); url.OK() {
			base.Spellings = f.Eval(url).Spellings()
		}
		return query.Kid(fact.Body).Kid(fact.Value)
	}
	for _, options := range []fact.Node{n.Arg(0), n.Arg(1)} {
		if options.Kind() != fact.Map || !options.Entry("url").OK() {
			continue
		}
		// A server's table of routes has a handler beside them, and a test's or a mock's a response.
		isRequest := verb(n.CallName()) != "" && options == n.Arg(0) ||
			verb(options.Entry("method").Name()) != "" && !n.File().Test
		if isRequest && !options.Entry("handler").OK() && !options.Entry("response").OK() {
			return options
		}
	}
	return fact.Node{}
}

// guessRequest returns the method and the URL of a call that is named like a request.
func guessRequest(n fact.Node) (method string, url fact.Node) {
	if n.Role() == fact.Annotation || n.Has(fact.Markup) {
		return "", fact.Node{}
	}
	name := strings.ToLower(strings.TrimLeft(n.CallName(), "$_"))
	if method = verb(strings.TrimPrefix(strings.TrimPrefix(name, "api"), "http")); method != "" {
		if isLookup(n) {
			return "", fact.Node{}
		}
		return method, n.Arg(0)
	}
	if !lex.EndsWith(name, "request", "api") && !strings.Contains(name, "fetch") && name != "ajax" && name != "http" {
		return "", fact.Node{}
	}
	if method = verb(strings.TrimPrefix(n.Arg(0).Name(), "Method")); method != "" {
		return method, n.Arg(1)
	}
	option := cmp.Or(n.Arg(1).Entry("method"), n.Entry("method"), n.Arg(1))
	return cmp.Or(verb(option.Name()), table.AnyMethod), n.Arg(0)
}

// isLookup tells a map or cache that is keyed by URLs from a client.
func isLookup(n fact.Node) bool {
	receiver := strings.ToLower(cmp.Or(n.Receiver().Name(), n.Receiver().CallName()))
	takesVariable := n.Arg(0).Kind() == fact.Name && !n.Arg(1).OK()
	isVague := n.Receiver().OK() && takesVariable && strings.EqualFold(n.CallName(), "get")
	return lex.ContainsAny(receiver, "map", "cache", "store", "storage") || isVague && !client.IsNamedLikeOne(receiver)
}

// takesBase tells whether a call is given a server beside its path: new Request("/api/movie", baseUrl).
func takesBase(n, path fact.Node) bool {
	for argument := range n.Args() {
		name := strings.ToLower(argument.Name())
		if kind := argument.Kind(); argument != path && (kind == fact.Name || kind == fact.Member) &&
			lex.EndsWith(name, "url", "uri", "host") {
			return true
		}
	}
	return false
}

// takesHandler tells the registration of an unknown router or of a mock from a request.
func (f *finder) takesHandler(n fact.Node) bool {
	return n.Callback().OK() || client.IsMock(f.Evaluator, n) || f.Eval(n.Arg(1)).Kind == resolve.Func
}

// addGuesses adds the guessed requests of the lines on which nothing is known for sure.
func (r *Result) addGuesses(guessed *Result) {
	type line struct {
		file   *fact.File
		number int
	}
	lineOf := func(at fact.Place) line { return line{at.File, at.Line()} }
	files, known := map[*fact.File]bool{}, map[line]bool{}
	for _, request := range guessed.Requests {
		files[request.At.File] = true
	}
	for _, request := range r.Requests {
		if files[request.At.File] {
			known[lineOf(request.At)] = true
		}
	}
	for _, request := range guessed.Requests {
		if !known[lineOf(request.At)] {
			r.Requests = append(r.Requests, request)
		}
	}
	for _, site := range guessed.Sites {
		if !site.Access.IsUse() || !known[lineOf(site.At)] {
			r.Add(site)
		}
	}
}
