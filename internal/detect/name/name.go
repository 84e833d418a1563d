// Package name finds the resources that the catalogue's rows name directly: an argument or key that is a name
// of any kind, the team's own among them.
package name

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Detect finds the sites of every row with Names, but for requests and keys.
func Detect(scan *detect.Scan) resource.Found {
	var all, anyKey resource.Found
	read := func(e *resolve.Evaluator, file *fact.File) (found [2]resource.Found) {
		var last resolve.Match
		for _, match := range e.Matches(file) {
			names := match.Row.Names
			// Of several rows for one expression and operand, the first is the most exact.
			if names == nil || names.Kind == "request" || names.Kind == "key" ||
				match.Node == last.Node && sameOperand(names, last.Row.Names) {
				continue
			}
			last = match
			if names.NeedsSearch(match.Row.Library) {
				continue
			}
			into := &found[0]
			if names.Kind == "cache" && slices.Contains(keyCommands, strings.ToLower(match.Node.CallName())) {
				into = &found[1]
			}
			use{e, match, resource.Kind(names.Kind), into}.read()
		}
		return found
	}
	for _, found := range resolve.EachFile(scan.Program, pass.New("names"), read) {
		all.Merge(found[0])
		anyKey.Merge(found[1])
	}
	queues := map[string]bool{}
	for _, site := range all.Sites {
		if site.Kind == resource.Queue {
			queues[site.Name] = true
		}
	}
	for i, site := range anyKey.Sites {
		if queues[site.Name] {
			anyKey.Sites[i].Kind = resource.Queue
		}
	}
	all.Merge(anyKey)
	return all
}

// keyCommands are those of Redis that take a key of any type, and so a list or stream as well.
var keyCommands = []string{"del", "delete", "unlink", "exists", "expire", "pexpire", "ttl"}

func sameOperand(a, b *catalog.Names) bool {
	return a.Position == b.Position && a.Receiver == b.Receiver && slices.Equal(a.Entry, b.Entry) &&
		slices.Equal(a.Keyword, b.Keyword)
}

// use is one matched expression.
type use struct {
	*resolve.Evaluator
	resolve.Match
	kind  resource.Kind
	found *resource.Found
}

func (u use) read() {
	if u.Row.Names.Expands {
		u.expanded()
		return
	}
	follower := detect.Follower{Names: u.names, Passed: detect.AnyParameter}
	if shape := u.Row.Names.Shape; shape != "" && shape != catalog.NameShape && shape != catalog.KnownNameShape {
		follower.Passed = detect.NoParameter
	} else if u.allowsHoles() {
		follower.Passed, follower.Once = passedOn, true
	}
	for _, reading := range follower.Follow(u.Evaluator, u.Node) {
		name := u.Row.Names.Prefix + reading.String()
		if u.takesPattern() {
			name = strings.ReplaceAll(name, "*", "{}")
		}
		switch {
		case !u.Row.Names.Shape.Fits(name):
		case u.kind == resource.Env || u.kind == resource.Config:
			u.setting(reading, name)
		case u.kind == resource.File:
			u.file(reading, name)
		case u.kind == resource.Queue && strings.Contains(name, "://"):
			// SQS takes a queue's URL, which ends with its name.
			u.found.Add(reading.Sites(u.kind, path.Base(name), u.access())...)
		case !detect.HasWord(name), !u.allowsHoles() && len(reading.Holes()) > 0:
			u.lost(reading, name)
		case u.kind == resource.Table || u.kind == resource.Column:
			u.found.Add(reading.Sites(u.kind, u.sqlName(name), u.access())...)
		default:
			u.found.Add(reading.Sites(u.kind, name, u.access())...)
		}
	}
}

func (u use) names(frame *resolve.Frame) []*resolve.Value {
	var names []*resolve.Value
	for _, operand := range u.Named(u.Node, u.Row, frame) {
		if operand.Kind == resolve.Map && u.allowsHoles() {
			// xread({"stream": id}) and mset({"key": value}).
			for _, entry := range u.Entries(operand) {
				names = append(names, entry.Key)
			}
			continue
		}
		for _, element := range u.Elements(operand) {
			if operand.Kind == resolve.Choice && operand.Use.OK() {
				moved := *element
				moved.Use = operand.Use
				element = &moved
			}
			if u.kind == resource.Queue {
				// Both ends of a queue often take its name from a variable, with the same default.
				element = element.WithDefaults()
			}
			if element.Kind != resolve.Number && element.Kind != resolve.Func && element.Kind != resolve.Map {
				names = append(names, element)
			}
		}
	}
	return names
}

// takesPattern tells whether a "*" in the name of a queue or cache key stands for any text.
func (u use) takesPattern() bool {
	name := u.Node.CallName()
	return (u.kind == resource.Queue || u.kind == resource.Cache) &&
		(strings.EqualFold(name, "psubscribe") || strings.EqualFold(name, "keys"))
}

// allowsHoles tells whether a name of this kind is still a name with unknown parts.
func (u use) allowsHoles() bool {
	kind := catalog.KindNamed(string(u.kind))
	return kind != nil && kind.Holes
}

func (u use) access() report.Access {
	if u.Node.Role() == fact.Target {
		return report.Write
	}
	return cmp.Or(report.Access(u.Row.Names.Access), report.Read)
}

func (u use) sqlName(name string) string {
	name = strings.ToLower(name)
	if u.kind == resource.Column && !strings.Contains(name, ".") {
		return "?." + name
	}
	return name
}

// lost records a computed name.
func (u use) lost(reading detect.Reading, pattern string) {
	switch {
	case len(reading.Holes()) == 0:
	case u.access() == report.Declare:
		u.found.Unread(u.kind, reading.Call.At(), pattern)
	default:
		u.found.Lost(u.kind, reading.Call.At(), pattern)
	}
}

// passedOn tells a wrapper, get(key) for "app:" + key, from a name with a variable part, "user:" + id.
func passedOn(spelling resolve.Spelling) fact.Node {
	if !detect.HasWord(spelling.String()) {
		return detect.AnyParameter(spelling)
	}
	last := spelling[len(spelling)-1]
	word := strings.ToLower(last.Param.Name())
	for _, suffix := range []string{"key", "path", "file", "filename", "queue", "topic", "channel"} {
		if last.Kind != resolve.Number && strings.HasSuffix(word, suffix) {
			return last.Param
		}
	}
	return fact.Node{}
}
