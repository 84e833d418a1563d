package request

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/request/client"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// call is what is known of a request apart from its URL.
type call struct {
	method string
	// link is set on what a browser follows, and rooted where a path without a leading "/" starts at the root too.
	link, rooted bool
	// exact is set where a catch-all that matches does not show that the path is meant for it.
	exact bool
	// doubtful is set where only a matching handler shows that a path is a request.
	doubtful bool
	// guessed is set where the callee is not known, so that only the path shows that this is a request.
	guessed bool
	// anyClient is set where a row takes the call for a request by its name, whatever it is made on.
	anyClient bool
	// elsewhere is set where another argument seems to say which server a guessed request goes to.
	elsewhere bool
	// inherited is set where a subclass may never make the request.
	inherited bool
	// declared is set on a method of a client's interface, whose base is given wherever the client is made.
	declared bool
	base     client.Base
}

func (f *finder) readCalls(file *fact.File) {
	var last fact.Node
	matches := f.Matches(file)
	makers := clientMakers(matches)
	for _, match := range append(slices.Clip(matches), client.MixedIn(f.Evaluator, file)...) {
		isRequest := match.Row.Names != nil && match.Row.Names.Kind == "request"
		if !isRequest || match.Node == last || makers[match.Node] || f.isRegistration(match) {
			continue
		}
		if f.readCall(match) {
			last = match.Node
		}
	}
}

// clientMakers tells library.create(options) from a call of the client that it makes, which has the same origin.
func clientMakers(matches []resolve.Match) map[fact.Node]bool {
	makers := map[fact.Node]bool{}
	for _, match := range matches {
		if match.Row.Base != nil && slices.Contains(match.Row.Call, match.Node.CallName()) {
			makers[match.Node] = true
		}
	}
	return makers
}

// isRegistration tells a handler's registration from the client's call that has the same shape.
func (f *finder) isRegistration(match resolve.Match) bool {
	if f.routes.Registers(match.Node) || match.Node.Role() == fact.Annotation && match.Row.Guess {
		return true
	}
	takesHandler := !match.Node.File().Test && match.Node.Callback().OK()
	return match.Row.Guess && (takesHandler || client.IsMock(f.Evaluator, match.Node))
}

// readCall reports whether the call had a URL where its row says.
func (f *finder) readCall(match resolve.Match) bool {
	n, names := match.Node, match.Row.Names
	follower := detect.Follower{Passed: passedOn, Names: func(frame *resolve.Frame) []*resolve.Value {
		urls := slices.Clone(f.Named(n, match.Row, frame))
		for i, url := range urls {
			urls[i] = f.throughBuilder(url)
		}
		return slices.DeleteFunc(urls, func(v *resolve.Value) bool {
			isObject := v.Kind == resolve.Map || v.Kind == resolve.Func || v.Kind == resolve.Instance
			return isObject || client.IsFlagValue(v)
		})
	}}
	// Any method named get may take a URL, but few do: following each one's parameter would cost more than it finds.
	isAnyGet := match.Row.Guess && names.Shape == catalog.URLShape
	if isAnyGet {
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
		text := reading.String()
		if whole[reading.Call] && text != "" && detect.HasWord(text[:1]) && !strings.Contains(text, "://") {
			continue
		}
		c := call{link: names.Link, rooted: names.Rooted, method: f.method(n, names, reading.Frame)}
		c.declared, c.anyClient = n.Role() == fact.Annotation, match.Row.Guess
		if f.isOtherArm(n, reading.Frame, c.method) {
			fitted = true
			continue
		}
		if !names.Host && !isAnyGet && f.recordInherited(n, reading, c, follower) {
			fitted = true
			continue
		}
		if !names.Shape.Fits(strings.TrimPrefix(text, "./")) {
			// A test's own client is called in many ways, and always with a path that is served.
			if c.doubtful = true; !isAnyGet || !n.File().Test || !strings.HasPrefix(text, "/") {
				continue
			}
		}
		fitted = true
		if names.Host {
			f.recordHost(reading, c)
			continue
		}
		if !c.link {
			c.base = f.bases.Of(f.Evaluator, n, reading.Frame)
		}
		f.record(reading, c)
	}
	return fitted
}

// throughBuilder returns the path of an API that is given to a function which cannot be followed, and is named as one
// that makes a URL of it: a mixin's resolve("/api/orders"). Any other value it returns as it is.
func (f *finder) throughBuilder(url *resolve.Value) *resolve.Value {
	call := url.Node
	if url.Kind != resolve.Unknown && url.Kind != resolve.External || !call.Arg(0).OK() || call.Arg(1).OK() {
		return url
	}
	if name := call.CallName(); name != "resolve" && !isPathName(name) {
		return url
	}
	path := f.In(url.Frame, call.Arg(0))
	if spellings := path.Spellings(); len(spellings) == 1 && strings.HasPrefix(spellings[0].String(), "/api/") {
		return path
	}
	return url
}

// passedOn tells a wrapper, get(path) for "/api" + path, from a URL with a parameter, "/api/users/" + id.
func passedOn(spelling resolve.Spelling) fact.Node {
	var param fact.Node
	before := ""
	for _, piece := range spelling {
		switch {
		case piece.Kind == resolve.Literal:
			written, _, hasQuery := strings.Cut(piece.Text, "?")
			if detect.HasWord(written) && (!isPathName(param.Name()) || before == "") {
				param = fact.Node{}
			}
			if before += piece.Text; hasQuery {
				return param
			}
		case piece.Kind == resolve.Number || !piece.Param.OK():
		case !detect.HasWord(before), endsWithAPI(before), isPathName(piece.Param.Name()), isPathName(piece.Use.Name()):
			param = piece.Param
		case !endsWithSeparator(before) && !strings.Contains(strings.ToLower(piece.Use.Name()), "query"):
			param = piece.Param
		}
	}
	return param
}

func isPathName(name string) bool {
	return lex.EndsWith(strings.ToLower(name), "path", "url", "uri", "endpoint", "route", "resource", "href")
}

// endsWithAPI tells whether the start of a URL ends with /api/ or a version, after which a whole path is due.
func endsWithAPI(start string) bool {
	prefix, endsSegment := strings.CutSuffix(start, "/")
	return endsSegment && table.IsAPI(path.Base(prefix))
}

func endsWithSeparator(start string) bool {
	return strings.ContainsAny(start[len(start)-1:], "/=.-_:~@")
}

// withoutVagueBases drops the readings that start with something unknown, where the same call also reads with a known
// prefix in its place: (options.base ?? "/api") + path.
func withoutVagueBases(readings []detect.Reading) []detect.Reading {
	if len(readings) < 2 {
		return readings
	}
	// endings holds, for each call, each proper ending of its rooted readings.
	type ending struct {
		call fact.Node
		path string
	}
	endings := map[ending]bool{}
	for _, reading := range readings {
		text := reading.String()
		for at := 1; at < len(text) && text[0] == '/'; at++ {
			endings[ending{reading.Call, text[at:]}] = true
		}
	}
	return slices.DeleteFunc(readings, func(reading detect.Reading) bool {
		path, isBased := strings.CutPrefix(reading.String(), hole)
		return isBased && detect.HasWord(path) && endings[ending{reading.Call, path}]
	})
}
