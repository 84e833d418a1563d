package name

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/internal/library"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// setting records a read of an env variable or config key, and the constant that the read initialises.
func (u use) setting(reading detect.Reading, name string) {
	// Computed keys are how a tree of settings is walked, and no loss.
	inTree := u.Row.On == library.OnConfig
	if len(reading.Holes()) > 0 {
		if detect.HasWord(name) && !reading.Call.Contains(reading.Spelling[0].Node) {
			// The pattern is spelled at the library's call, whoever passes the rest.
			reading.Call = u.Node
		}
		if !inTree && u.access() == report.Read {
			u.lost(reading, name)
		}
		return
	}
	kind, access := u.kind, u.access()
	if kind == detect.Config {
		if name = u.configPath(name, reading); u.isOnlySection(reading) {
			return
		}
		if u.options().UpperIsEnv && setting.IsCapitals(name) && access == report.Read {
			kind = detect.Env
		}
	}
	if !setting.IsName(kind, name) {
		return
	}
	sites := reading.Sites(kind, name, access)
	sites[0].Fallback = u.hasFallback(reading, name)
	if holder := initialised(reading.Call); holder.OK() && access == report.Read {
		sites[0].Tracked = true
		sites = append(sites, setting.Bound(u.Program, kind, name, holder, sites[0].Fallback)...)
	}
	u.found.Add(sites...)
}

func (u use) options() library.Setting {
	if u.Row.Setting == nil {
		return library.Setting{}
	}
	return *u.Row.Setting
}

// configPath puts the section that a key is read from before it. It returns "" for a key of something that is only
// derived from settings.
func (u use) configPath(name string, reading detect.Reading) string {
	if section := u.Operand(u.Node, u.options().Section, reading.Frame); section != nil {
		text, _ := section.Constant()
		name = text + "." + name
	}
	for i := 1; u.options().Path && u.Node.Arg(i).Kind() == fact.Literal; i++ {
		name += "." + u.Node.Arg(i).Name()
	}
	name = strings.ReplaceAll(name, ":", ".")
	section := u.Node.Kid(fact.Object)
	if u.Node.Kind() == fact.Call {
		section = u.Node.Receiver()
	}
	switch parent := u.In(reading.Frame, section); {
	case parent.Mark != resolve.Config:
	case !setting.IsSection(u.Evaluator, parent):
		return ""
	case parent.Key != "":
		return parent.Key + "." + name
	}
	return name
}

// isOnlySection tells whether a read only leads to another, as the first of config["db"]["host"] does.
func (u use) isOnlySection(reading detect.Reading) bool {
	outer := u.Node.Parent()
	if reading.Frame != nil || u.Node.Role() != fact.Object {
		return false
	}
	key := outer.Kid(fact.Key)
	if outer.Role() == fact.Callee {
		outer = outer.Parent()
		key = outer.Arg(0)
	}
	for _, row := range u.Rows(outer, nil) {
		if row.Names != nil && row.Names.Kind == string(detect.Config) {
			return key.Kind() == fact.Literal && setting.IsName(detect.Config, key.Name())
		}
	}
	return false
}

// initialised returns the module- or class-level variable whose value comes from an expression alone.
func initialised(n fact.Node) fact.Node {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); parent.Kind() {
		case fact.Var:
			if n.Role() != fact.Body && resolve.IsGlobal(parent) && !parent.Has(fact.Synthetic) {
				return parent
			}
			return fact.Node{}
		case fact.Call:
			// int(read) and parseInt(read, 10), but not Client(read) or connect(read, other).
			if second := parent.Nth(fact.Arg, 1); n.Role() == fact.Arg && (second.OK() && second.Kind() != fact.Number || !converts(parent)) {
				return fact.Node{}
			}
		case fact.Member, fact.Choice, fact.Cast, fact.Operation:
			if n.Role() == fact.Test {
				return fact.Node{}
			}
		default:
			return fact.Node{}
		}
	}
	return fact.Node{}
}

// converts tells by its name whether a call gives its argument back in another form.
func converts(call fact.Node) bool {
	return containsAny(strings.ToLower(call.CallName()), "int", "float", "bool", "number", "str", "parse", "path", "url", "uri", "atoi",
		"valueof", "list", "set", "array", "decimal", "loads", "trim", "split", "ofnullable", "require")
}
