package name

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/literal"
	"github.com/shadowscan/shadowscan/report"
)

// setting records a read of an env variable or config key, and the constant that the read initialises.
func (u use) setting(reading detect.Reading, name string) {
	// Computed keys are how a tree of settings is walked, and no loss.
	inTree := u.Row.On == catalog.OnConfig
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
	if kind == resource.Config {
		if name = u.configPath(name, reading); u.isOnlySection(reading) {
			return
		}
		if u.options().UpperIsEnv && setting.IsCapitals(name) && access == report.Read {
			kind = resource.Env
		}
		if inTree && name != "" && u.isParsedInput(reading.Frame) {
			u.found.Add(reading.Sites(resource.Key, reading.String(), access)...)
			return
		}
	}
	if !setting.IsName(kind, name) {
		return
	}
	sites := reading.Sites(kind, name, access)
	sites[0].Fallback = u.hasFallback(reading, name)
	sites[0].Required = !sites[0].Fallback && u.insists(reading)
	if holder := initialised(reading.Call); holder.OK() && access == report.Read {
		sites[0].Tracked = true
		sites = append(sites, setting.Bound(u.Program, kind, name, holder, sites[0].Fallback)...)
	}
	u.found.Add(sites...)
}

// expanded records the variables that stand in a text which a library expands.
func (u use) expanded() {
	for _, text := range u.Named(u.Node, u.Row, nil) {
		for _, piece := range text.Leaves() {
			if piece.Kind != resolve.Literal {
				continue
			}
			for _, v := range literal.Variables(piece.Text) {
				u.found.Add(resource.Site{
					Kind: u.kind, Name: v.Name, Access: report.Read, At: piece.At.Plus(v.Start), Fallback: v.Fallback,
				})
			}
		}
	}
}

func (u use) options() catalog.Setting {
	if u.Row.Setting == nil {
		return catalog.Setting{}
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
	switch parent := u.section(reading.Frame); {
	case parent.Mark != resolve.Config:
	case !setting.IsSection(u.Evaluator, parent):
		return ""
	case parent.Key != "":
		return parent.Key + "." + name
	}
	return name
}

func (u use) section(frame *resolve.Frame) *resolve.Value {
	return u.In(frame, cmp.Or(u.Node.Receiver(), u.Node.Kid(fact.Object)))
}

// isParsedInput tells YAML that a function was given, yaml.safe_load(query), from a settings file that it loads.
func (u use) isParsedInput(frame *resolve.Frame) bool {
	var load *resolve.Value
	for link := range u.section(frame).Chain() {
		if link.Mark == resolve.Config {
			load = link
		}
	}
	if load == nil || load.Key != "" || load.Node.Kind() != fact.Call {
		return false
	}
	text := u.In(load.Frame, load.Node.Arg(0))
	isParameter := text.Param.OK() && text.Node.Kind() == fact.Param
	isGiven := isParameter || text.Mark == resolve.Request || text.Mark == resolve.Data
	fileWords := []string{"conf", "cfg", "setting", "file", "path", "handle", "stream"}
	around := strings.ToLower(load.Node.Parent().Name() + load.Node.Definition().Name())
	// An open file is often called f, fh or fp.
	isFile := strings.HasPrefix(load.Node.Arg(0).Dotted(), "f") || load.Node.MentionsPart(fileWords...)
	return isGiven && !isFile && !lex.ContainsAny(around, fileWords...)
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
		if row.Names != nil && row.Names.Kind == string(resource.Config) {
			return key.Kind() == fact.Literal && setting.IsName(resource.Config, key.Name())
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
			second := parent.Nth(fact.Arg, 1)
			takesMore := second.OK() && second.Kind() != fact.Number
			if n.Role() == fact.Arg && (takesMore || !converts(parent)) {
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
	return lex.ContainsAny(strings.ToLower(call.CallName()), "int", "float", "bool", "number", "str", "parse", "path",
		"url", "uri", "atoi", "valueof", "list", "set", "array", "decimal", "loads", "trim", "split", "ofnullable",
		"require")
}
