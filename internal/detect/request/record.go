package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/request/client"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// record adds the requests of one reading: one for each way that its client's base can read.
func (f *finder) record(reading detect.Reading, c call) {
	for _, spelling := range f.withBases(reading.Spelling, &c) {
		whole := f.withKnownBase(spelling)
		t, ok := parse(whole)
		t.configured = t.configured || t.host != "" && f.startsWithDefault(whole)
		isSurelyRequest := !c.link && !c.doubtful && !c.inherited
		if t.doubtful && isSurelyRequest && !c.guessed && startsWithBaseURL(whole, t) {
			t.doubtful = false
		}
		switch {
		case ok && (!c.link || c.rooted || t.isRooted):
			f.add(reading, c, f.prefixed(t, spelling, reading.Call, c))
		case !ok && isSurelyRequest && !t.configured && len(reading.Holes()) > 0:
			f.result.Lost(resource.Route, reading.Call.At(), reading.String())
		}
	}
}

// startsWithBaseURL tells baseURL + "orders", whose base ends with a slash, from name + "s".
func startsWithBaseURL(url resolve.Spelling, t target) bool {
	return len(t.path) > len("/ids") && url[0] != nil &&
		cmp.Or(url[0].Splice, url[0].Node).MentionsPart("url", "base", "api", "endpoint")
}

// withBases returns a URL after each spelling of its call's base. It takes the base from a call that does without:
// one whose URL is whole, or that an interceptor may leave alone and that is served as it stands.
func (f *finder) withBases(url resolve.Spelling, c *call) []resolve.Spelling {
	if t, ok := parse(url); c.base.Sometimes && ok && f.routes.Match(c.method, t.path).Served {
		c.base = client.Base{}
	}
	if len(c.base.Spellings) == 0 || catalog.URLShape.Fits(url.String()) {
		return []resolve.Spelling{url}
	}
	var spellings []resolve.Spelling
	for _, base := range c.base.Spellings {
		spellings = append(spellings, slices.Concat(base, resolve.Spelling{nil}, url))
	}
	return spellings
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

// add matches a request to the repository's routes, and records it if enough is known of it.
func (f *finder) add(reading detect.Reading, c call, t target) {
	r := Request{At: reading.Place(), Host: t.host, Path: t.path, Link: c.link, Configured: t.configured}
	r.Call, r.Method, r.Query = reading.Call, c.method, parametersOf(reading.Spelling)
	r.Inherited = c.inherited
	r.Based = t.based || c.declared && t.host == ""
	if r.Outside = t.host != "" && !isInternal(t.host) && !f.settings.Deploys(t.host); r.Outside {
		r.Path = ""
	}
	r.Match = f.match(r, c)
	switch {
	case r.Match.Handler != nil:
		r.Path = r.Match.Handler.Path()
	case t.isOpen && r.Host == "" && passedOn(reading.Spelling).OK():
		// A wrapper's prefix alone is no route.
		if !c.link {
			f.result.Lost(resource.Route, reading.Call.At(), r.Path+hole)
		}
		return
	case t.isOpen, t.inferred, c.base.Sometimes, c.link && t.configured:
		r.Match.Unknown = false
	case r.Match.Unknown && c.method == table.AnyMethod && f.routes.Match(c.method, r.Path+"/"+hole).Served:
		// What nothing is seen to request, and routes lie below, is a base for other URLs.
		r.Match.Unknown = false
	case r.Match.Unknown && f.isOwnPrefix(r.At.Node()):
		// A path that is given to a handler as it is registered is the prefix that the handler strips.
		return
	case r.Match.Unknown && !r.At.File.Test:
		r.Nearest = f.routes.Nearest(r.Path)
	}
	if (c.guessed || c.anyClient) && r.Host == "" && f.isInHandler(reading.Call) {
		// A handler calls other servers, whose paths may be like its own.
		return
	}
	if isCredible(r, c, t) {
		f.result.Requests = append(f.result.Requests, r)
		f.addSites(reading, r, c, t)
	} else if r.Host == "" && r.Match.Handler == nil {
		site := resource.Site{Kind: resource.Route, Name: r.Path, Access: report.Call, At: r.At, Method: c.method}
		site.Evidence = reading.Evidence()
		f.result.Unproven = append(f.result.Unproven, site)
	}
}

// isInHandler tells whether a node stands in a handler that is written where it is registered.
func (f *finder) isInHandler(n fact.Node) bool {
	for call := n.Enclosing(fact.Func).Parent(); call.OK(); call = call.Enclosing(fact.Func).Parent() {
		if call.Kind() == fact.Call && !call.File().Test && f.routes.Registers(call) {
			return true
		}
	}
	return false
}

// isOwnPrefix tells whether a string is the start of the path of a route that the call around it registers.
func (f *finder) isOwnPrefix(n fact.Node) bool {
	if n.Kind() != fact.Literal || n.Role() != fact.Arg {
		return false
	}
	for call := n.Parent(); call.Kind() == fact.Call; call = call.Parent() {
		for link := call; link.Kind() == fact.Call; link = link.Receiver() {
			if path := link.Arg(0); f.routes.Registers(link) && path != n && leadsInto(n.Name(), path.Name()) {
				return true
			}
		}
	}
	return false
}

// leadsInto tells whether a prefix ends with the first segment of a route's own path.
func leadsInto(prefix, route string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(route, "/"), "/")
	return first != "" && strings.HasSuffix(strings.TrimSuffix(prefix, "/"), "/"+first)
}

// match returns what the repository's routes say of a request.
func (f *finder) match(r Request, c call) table.Match {
	if r.Path == "" {
		return table.Match{}
	}
	match := f.routes.Match(c.method, r.Path)
	if match.Exceeded != nil {
		f.Record(budget.Overrun{At: r.At, Limit: *match.Exceeded})
	}
	// An unknown base may be any server, and a handler that takes all paths then fits by chance.
	if h := match.Handler; h != nil && r.Path != "/" && (r.Based || r.Host != "" || c.exact) {
		if !detect.HasWord(h.Path()) && r.Host == "" {
			return table.Match{}
		}
		if h.IsCatchAll() || r.Based && h.IsUnspecific() {
			return table.Match{Served: true}
		}
	}
	return match
}

func (f *finder) addSites(reading detect.Reading, r Request, c call, t target) {
	if r.Host != "" {
		sites := reading.Sites(resource.Service, r.Host, report.Call)
		sites[0].Method = c.method
		if symbol := hostSymbol(reading.Spelling, c.base); len(sites) == 1 && symbol.OK() {
			sites[0].Tracked, sites[0].Symbol = true, symbol
			sites = append(sites, resource.Bind(resource.Service, r.Host, symbol))
		}
		f.result.Add(sites...)
	}
	if r.Path != "" {
		sites := reading.Sites(resource.Route, r.Path, report.Call)
		sites[0].Method = c.method
		// The base of a link may end with any path, unless a handler shows otherwise.
		sites[0].AssumeIf(t.inferred || c.inherited || c.link && t.based && r.Match.Handler == nil)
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
		isOwnPath := t.isRooted && !t.based && t.host == "" && !c.inherited && !c.elsewhere
		return r.Match.Unknown && isOwnPath && table.IsAPI(r.Path)
	case c.guessed:
		return t.isRooted && r.Host == "" && !h.Has(table.Page) && h.Takes(c.method) && detect.HasWord(h.Path())
	case c.inherited:
		return r.Outside || h != nil && h.Takes(c.method)
	}
	isVagueLink := c.link && t.based && strings.HasPrefix(r.Path, "/"+hole)
	return h != nil || !c.doubtful && !t.doubtful && !isVagueLink
}

// hostSymbol returns the constant that holds the start of a URL, if one does.
func hostSymbol(url resolve.Spelling, base client.Base) fact.Node {
	if len(base.Spellings) == 1 && len(base.Spellings[0]) == 1 && base.Spellings[0][0].Kind == resolve.Literal {
		url = base.Spellings[0]
	}
	if len(url) > 0 && url[0].Kind == resolve.Literal {
		return url[0].Symbol
	}
	return fact.Node{}
}
