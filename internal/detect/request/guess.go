package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// readGuesses finds the requests of clients that cannot be followed to a library: injected ones, interfaces,
// plugins. The call must be named like a request, and be given a path that the repository serves.
func (f *finder) readGuesses(file *fact.File) {
	if !file.Language.IsCode() || file.Language == fact.Shell {
		return
	}
	for n := range file.Root().Below(fact.Call) {
		method, url := guessRequest(n)
		if !url.OK() || f.routes.Registers(n) || f.takesHandler(n) {
			continue
		}
		follower := detect.Follower{Passed: detect.NoParameter, Names: func(frame *resolve.Frame) []*resolve.Value {
			return []*resolve.Value{f.In(frame, url)}
		}}
		c := call{method: method, guessed: true, elsewhere: takesBase(n, url)}
		for _, reading := range follower.Follow(f.Evaluator, n) {
			if !f.recordInherited(n, reading, c, follower.Names) && catalog.PathShape.Fits(reading.String()) {
				f.record(reading, c)
			}
		}
	}
}

// guessRequest returns the method and the URL of a call that is named like a request.
func guessRequest(n fact.Node) (method string, url fact.Node) {
	name := strings.ToLower(strings.TrimLeft(n.CallName(), "$_"))
	if n.Role() == fact.Annotation || n.Has(fact.Markup) {
		return "", fact.Node{}
	}
	if method = verb(strings.TrimPrefix(strings.TrimPrefix(name, "api"), "http")); method != "" {
		if isLookup(n) {
			return "", fact.Node{}
		}
		return method, n.Arg(0)
	}
	if !strings.HasSuffix(name, "request") && !strings.Contains(name, "fetch") && !strings.HasSuffix(name, "api") && name != "ajax" && name != "http" {
		return "", fact.Node{}
	}
	if method = verb(strings.TrimPrefix(n.Arg(0).Name(), "Method")); method != "" {
		return method, n.Arg(1)
	}
	return cmp.Or(verb(n.Arg(1).Entry("method").Name()), verb(n.Entry("method").Name()), verb(n.Arg(1).Name()), table.AnyMethod), n.Arg(0)
}

// isLookup tells a map or cache that is keyed by URLs from a client.
func isLookup(n fact.Node) bool {
	holds := func(words ...string) bool {
		receiver := strings.ToLower(cmp.Or(n.Receiver().Name(), n.Receiver().CallName()))
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(receiver, word) })
	}
	isVague := n.Receiver().OK() && n.Arg(0).Kind() == fact.Name && !n.Arg(1).OK() && strings.EqualFold(n.CallName(), "get")
	return holds("map", "cache", "store", "storage") || isVague && !holds("http", "client", "api", "request", "axios", "rest", "session")
}

// takesBase tells whether a call is given a server beside its path: new Request("/api/movie", baseUrl).
func takesBase(n, path fact.Node) bool {
	for argument := range n.Args() {
		name := strings.ToLower(argument.Name())
		if kind := argument.Kind(); argument != path && (kind == fact.Name || kind == fact.Member) &&
			(strings.HasSuffix(name, "url") || strings.HasSuffix(name, "uri") || strings.HasSuffix(name, "host")) {
			return true
		}
	}
	return false
}

// takesHandler tells the registration of an unknown router or of a mock from a request.
func (f *finder) takesHandler(n fact.Node) bool {
	return n.Callback().OK() || f.Eval(n.Kid(fact.Callee)).Is("msw.*") || n.Arg(1).OK() && f.Eval(n.Arg(1)).Kind == resolve.Func
}

// addGuesses adds the guessed requests of the lines on which nothing is known for sure.
func (r *Result) addGuesses(guessed *Result) {
	type line struct {
		file  *fact.File
		start int
	}
	lineOf := func(at fact.Place) line {
		return line{at.File, strings.LastIndexByte(at.File.Source[:at.Offset], '\n')}
	}
	files, known := map[*fact.File]bool{}, map[line]bool{}
	for _, request := range guessed.Requests {
		files[request.At.File] = true
	}
	for _, request := range r.Requests {
		if files[request.At.File] {
			known[lineOf(request.At)] = true
		}
	}
	r.Requests = append(r.Requests, slices.DeleteFunc(guessed.Requests, func(g Request) bool { return known[lineOf(g.At)] })...)
	r.Add(slices.DeleteFunc(guessed.Sites, func(s resource.Site) bool { return s.Access.IsUse() && known[lineOf(s.At)] })...)
}
