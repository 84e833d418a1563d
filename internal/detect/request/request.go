// Package request finds the callers of routes and services: HTTP clients and their wrappers, links, form actions
// and redirects.
package request

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Result holds the requests and their sites.
type Result struct {
	resource.Found
	// Requests is sorted by file and position.
	Requests []Request
	// Unproven holds what would be sites if a handler matched, so that a diff can tell that one did.
	Unproven []resource.Site
}

// Request is one call of a route, a service or both.
type Request struct {
	At fact.Place
	// Host is empty for loopback and where there is none; Path is empty for an outside host.
	Host, Path string
	// Outside is set for a host that is no part of the repository's own deployment or network.
	Outside bool
	// Link is set on what a browser follows.
	Link bool
	// Based is set where the URL starts with something unknown, and Configured where that is a setting.
	Based, Configured bool
	// Match is what the repository's routes say of Path.
	Match table.Match
	// Nearest is the route that an unknown Path was most likely meant to be, if any.
	Nearest string
}

// Resources returns the ids of what a request calls.
func (r Request) Resources() []string {
	var ids []string
	if r.Host != "" {
		ids = append(ids, resource.Service.ID(r.Host))
	}
	if r.Path != "" {
		ids = append(ids, resource.Route.ID(r.Path))
	}
	return ids
}

// Routes is what the repository serves.
type Routes interface {
	Match(method, path string) table.Match
	Nearest(path string) string
	APIPrefixes() []string
	// Registers tells whether a call registers a handler.
	Registers(call fact.Node) bool
}

// Detect finds every request.
func Detect(scan *detect.Scan, routes Routes, settings *setting.Result) *Result {
	all, guessed, bases := &Result{}, &Result{}, findAssignedBases(scan.Program)
	var prefixes map[unknownBase]string
	read := func(e *resolve.Evaluator, file *fact.File) inFile {
		f := finder{Evaluator: e, routes: routes, settings: settings, bases: bases, prefixes: prefixes}
		f.readCalls(file)
		f.readLinks(file)
		certain := f.result
		f.result = Result{}
		f.readGuesses(file)
		return inFile{certain, f.result, f.based}
	}
	files := resolve.EachFile(scan.Program, pass.New("requests", routes, settings, bases), read)
	if prefixes = inferPrefixes(files, routes); len(prefixes) > 0 {
		prefixed := map[*fact.File]bool{}
		for i, file := range scan.Files {
			if slices.ContainsFunc(files[i].based, func(b basedCall) bool { return prefixes[b.base] != "" }) {
				prefixed[file] = true
			}
		}
		again := pass.New("requests with prefixes", routes, settings, bases, prefixes, prefixed)
		for i, found := range resolve.EachFile(scan.Program, again, func(e *resolve.Evaluator, file *fact.File) inFile {
			if prefixed[file] {
				return read(e, file)
			}
			return inFile{}
		}) {
			if prefixed[scan.Files[i]] {
				files[i] = found
			}
		}
	}
	for _, found := range files {
		all.Merge(found.certain.Found)
		guessed.Merge(found.guessed.Found)
		all.Unproven = append(append(all.Unproven, found.certain.Unproven...), found.guessed.Unproven...)
		all.Requests, guessed.Requests = append(all.Requests, found.certain.Requests...), append(guessed.Requests, found.guessed.Requests...)
	}
	all.addGuesses(guessed)
	slices.SortStableFunc(all.Requests, func(a, b Request) int { return a.At.Compare(b.At) })
	return all
}

// inFile is what one file holds.
type inFile struct {
	certain, guessed Result
	based            []basedCall
}

type finder struct {
	*resolve.Evaluator
	routes   Routes
	settings *setting.Result
	bases    assignedBases
	// prefixes holds the paths that unknown bases end with, and based the calls on any such base.
	prefixes map[unknownBase]string
	based    []basedCall
	result   Result
}

// call is what is known of a request apart from its URL.
type call struct {
	method string
	link   bool
	rooted bool
	// doubtful is set where only a matching handler shows that a path is a request.
	doubtful bool
	// guessed is set where the callee is not known, so that only the path shows that this is a request.
	guessed bool
	// elsewhere is set where another argument seems to say which server a guessed request goes to.
	elsewhere bool
	// inherited is set where a subclass may never make the request.
	inherited bool
	base      *resolve.Value
}

func (f *finder) readCalls(file *fact.File) {
	var last fact.Node
	for _, match := range f.Matches(file) {
		names := match.Row.Names
		if names == nil || names.Kind != "request" || match.Node == last || f.isRegistration(match) || makesClient(match.Node) {
			continue
		}
		if f.readCall(match) {
			last = match.Node
		}
	}
	if file.Language == fact.Ruby && strings.Contains(file.Source, "HTTParty") {
		f.readHTTParty(file)
	}
}

// ownRequest describes the methods that a class gains by including HTTParty.
var ownRequest = &catalog.Row{Names: &catalog.Names{Kind: "request", Method: "callee"}}

func (f *finder) readHTTParty(file *fact.File) {
	for n := range file.Root().Below(fact.Call) {
		callee, class := n.Kid(fact.Callee), n.Enclosing(fact.Class)
		if callee.Kind() == fact.Name && verb(callee.Name()) != "" && class.OK() && f.Extends(class, "HTTParty") && f.Eval(callee).Kind != resolve.Func {
			f.readCall(resolve.Match{Node: n, Row: ownRequest})
		}
	}
}

// makesClient tells axios.create(options) from a call of the client that it makes, which has the same origin.
func makesClient(n fact.Node) bool {
	return (n.CallName() == "create" || n.CallName() == "extend") && n.File().Language.Family() == fact.JavaScript
}

// isRegistration tells a handler's registration from the client's call that has the same shape.
func (f *finder) isRegistration(match resolve.Match) bool {
	if f.routes.Registers(match.Node) || match.Node.Role() == fact.Annotation && match.Row.Guess {
		return true
	}
	return match.Row.Guess && (!match.Node.File().Test && match.Node.Callback().OK() || f.Eval(match.Node.Kid(fact.Callee)).Is("msw.*"))
}

// readCall reports whether the call had a URL where its row says.
func (f *finder) readCall(match resolve.Match) bool {
	n, names := match.Node, match.Row.Names
	follower := detect.Follower{Passed: passedOn, Names: func(frame *resolve.Frame) []*resolve.Value {
		return slices.DeleteFunc(f.Named(n, match.Row, frame), func(v *resolve.Value) bool {
			return v.Kind == resolve.Map || v.Kind == resolve.Func || v.Kind == resolve.Instance || isFlagValue(v)
		})
	}}
	// Any method named get may take a URL, but few do: following each one's parameter would cost more than it finds.
	isWild := match.Row.Guess && names.Shape == catalog.URLShape
	if isWild {
		follower.Passed = detect.NoParameter
	}
	readings := follower.Follow(f.Evaluator, n)
	if names.Link {
		readings = withoutLookups(readings)
	}
	readings = withoutVagueBases(readings)
	fitted, whole := false, map[fact.Node]bool{}
	for _, reading := range readings {
		whole[reading.Call] = whole[reading.Call] || catalog.URLShape.Fits(reading.String())
	}
	for _, reading := range readings {
		// A wrapper that puts a host before a relative path also has an arm for a URL that is whole already.
		if text := reading.String(); whole[reading.Call] && text != "" && detect.HasWord(text[:1]) && !strings.Contains(text, "://") {
			continue
		}
		c := call{link: names.Link, rooted: names.Rooted, method: f.method(n, names, reading.Frame)}
		if !names.Host && !isWild && f.recordInherited(n, reading, c, follower.Names) {
			fitted = true
			continue
		}
		if text := reading.String(); !names.Shape.Fits(text) {
			// A test's own client is called in many ways, and always with a path that is served.
			if c.doubtful = true; !isWild || !n.File().Test || !strings.HasPrefix(text, "/") {
				continue
			}
		}
		fitted = true
		if names.Host {
			f.recordHost(reading, c)
			continue
		}
		if !c.link {
			c.base = f.baseOf(n, reading.Frame)
		}
		f.record(reading, c)
	}
	return fitted
}

// passedOn tells a wrapper, get(path) for "/api" + path, from a URL with a parameter, "/api/users/" + id.
func passedOn(spelling resolve.Spelling) fact.Node {
	var param fact.Node
	before := ""
	for _, piece := range spelling {
		switch {
		case piece.Kind == resolve.Literal:
			path, _, hasQuery := strings.Cut(piece.Text, "?")
			if detect.HasWord(path) && !isPathName(param.Name()) || detect.HasWord(path) && before == "" {
				param = fact.Node{}
			}
			if before += piece.Text; hasQuery {
				return param
			}
		case piece.Kind == resolve.Number || !piece.Param.OK():
		case !detect.HasWord(before), isPathName(piece.Param.Name()), isPathName(piece.Use.Name()):
			param = piece.Param
		case !strings.ContainsAny(before[len(before)-1:], "/=.-_:~@") && !strings.Contains(strings.ToLower(piece.Use.Name()), "query"):
			param = piece.Param
		}
	}
	return param
}

func isPathName(name string) bool {
	name = strings.ToLower(name)
	for _, word := range []string{"path", "url", "uri", "endpoint", "route", "resource", "href"} {
		if strings.HasSuffix(name, word) {
			return true
		}
	}
	return false
}

func (f *finder) record(reading detect.Reading, c call) {
	spellings := []resolve.Spelling{reading.Spelling}
	if c.base != nil && !catalog.URLShape.Fits(reading.String()) {
		spellings = nil
		for _, base := range c.base.Spellings() {
			spellings = append(spellings, slices.Concat(base, resolve.Spelling{nil}, reading.Spelling))
		}
	}
	for _, spelling := range spellings {
		target, ok := parse(f.withKnownBase(spelling))
		switch {
		case ok && (!c.link || c.rooted || target.isRooted):
			f.add(reading, c, f.prefixed(target, spelling, reading.Call, c))
		case !ok && !c.link && !c.doubtful && !c.inherited && !target.configured && len(reading.Holes()) > 0:
			f.result.Lost(resource.Route, reading.Call.At(), reading.String())
		}
	}
}

// recordHost records a connection to a host that is given without a URL.
func (f *finder) recordHost(reading detect.Reading, c call) {
	var t target
	if text, configured := flatten(reading.Spelling); !configured && !strings.Contains(text, "://") {
		if t.takeHost(text); t.host != "" {
			f.add(reading, c, t)
		}
	}
}

// withKnownBase fills in a leading parameter, such as a constructor's, if every caller gives it one outside URL.
func (f *finder) withKnownBase(spelling resolve.Spelling) resolve.Spelling {
	if len(spelling) < 2 || spelling[0] == nil || spelling[0].Node.Kind() != fact.Param {
		return spelling
	}
	var known resolve.Spelling
	for _, caller := range f.Callers(spelling[0].Node.Parent()) {
		if caller.File().Test {
			continue
		}
		given := f.Eval(resolve.ArgumentFor(spelling[0].Node, caller)).Spellings()
		if len(given) != 1 || known != nil && known.String() != given[0].String() {
			return spelling
		}
		known = given[0]
	}
	if known == nil {
		return spelling
	}
	return slices.Concat(known, spelling[1:])
}

func (f *finder) add(reading detect.Reading, c call, t target) {
	r := Request{At: reading.Place(), Host: t.host, Path: t.path, Link: c.link, Based: t.based, Configured: t.configured}
	if r.Outside = t.host != "" && !isInternal(t.host) && !f.settings.Deploys(t.host); r.Outside {
		r.Path = ""
	}
	if r.Path != "" {
		r.Match = f.routes.Match(c.method, r.Path)
	}
	// After an unknown base, a handler of nothing but parameters fits by chance.
	if r.Match.Handler != nil && t.based && r.Path != "/" && !detect.HasWord(r.Match.Handler.Path()) {
		r.Match = table.Match{}
	}
	switch {
	case r.Match.Handler != nil:
		r.Path = r.Match.Handler.Path()
	case t.isOpen && r.Host == "" && passedOn(reading.Spelling).OK():
		// A wrapper's prefix alone is no route.
		if !c.link {
			f.result.Lost(resource.Route, reading.Call.At(), r.Path+hole)
		}
		return
	case t.isOpen, t.inferred, c.link && t.configured:
		r.Match.Unknown = false
	case r.Match.Unknown && c.method == table.AnyMethod && f.routes.Match(c.method, r.Path+"/"+hole).Served:
		// What nothing is seen to request, and routes lie below, is a base for other URLs.
		r.Match.Unknown = false
	case r.Match.Unknown && !r.At.File.Test:
		r.Nearest = f.routes.Nearest(r.Path)
	}
	if !isCredible(r, c, t) {
		if r.Host == "" && r.Match.Handler == nil {
			f.result.Unproven = append(f.result.Unproven, resource.Site{Kind: resource.Route, Name: r.Path, Access: report.Call, At: r.At, Method: c.method})
		}
		return
	}
	f.result.Requests = append(f.result.Requests, r)
	for _, id := range r.Resources() {
		kind, name, _ := strings.Cut(id, ":")
		sites := reading.Sites(resource.Kind(kind), name, report.Call)
		sites[0].Method = c.method
		if symbol := hostSymbol(reading.Spelling, c.base); kind == string(resource.Service) && len(sites) == 1 && symbol.OK() {
			sites[0].Tracked, sites[0].Symbol = true, symbol
			sites = append(sites, resource.Bind(resource.Service, name, symbol))
		}
		f.result.Add(sites...)
	}
}

// isCredible tells whether enough is known of a request to record it.
func isCredible(r Request, c call, t target) bool {
	h := r.Match.Handler
	switch {
	case c.link && r.Host != "":
		return false
	case c.guessed && h == nil:
		return r.Match.Unknown && t.isRooted && !t.based && t.host == "" && !c.inherited && !c.elsewhere && table.IsAPI(r.Path)
	case c.guessed:
		return t.isRooted && r.Host == "" && h.Traits&table.Page == 0 && h.Takes(c.method) && detect.HasWord(h.Path())
	case c.inherited:
		return r.Outside || h != nil && h.Takes(c.method)
	}
	return h != nil || !c.doubtful && !t.doubtful && (!c.link || !t.based || !strings.HasPrefix(r.Path, "/"+hole))
}

// hostSymbol returns the constant that holds the start of a URL, if one does.
func hostSymbol(spelling resolve.Spelling, base *resolve.Value) fact.Node {
	if base != nil && base.Kind == resolve.Literal {
		return base.Symbol
	}
	if len(spelling) > 0 && spelling[0].Kind == resolve.Literal {
		return spelling[0].Symbol
	}
	return fact.Node{}
}
