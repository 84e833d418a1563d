package name

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// setting records a read of an env variable or config key, and the constant that the read initialises.
func (u use) setting(reading detect.Reading, name string) {
	if len(reading.Holes()) > 0 || name == "" {
		u.lost(reading, name)
		return
	}
	if u.kind == detect.Config {
		name = u.configPath(name, reading.Frame)
	}
	sites := reading.Sites(u.kind, name, u.access())
	sites[0].Fallback = u.hasFallback(reading)
	if holder := initialised(reading.Call); holder.OK() && sites[0].Access == report.Read {
		sites[0].Tracked = true
		bind := detect.Bind(u.kind, name, holder)
		bind.Fallback = sites[0].Fallback
		sites = append(sites, bind)
		for _, reference := range u.ReferencesTo(holder) {
			if reference.Kind() != fact.Import {
				sites = append(sites, detect.Site{
					Kind: u.kind, Name: name, Access: report.Read, At: reference.At(), Tracked: true, Indirect: true, Symbol: holder, Fallback: true,
				})
			}
		}
	}
	u.found.Add(sites...)
}

// configPath puts the section that a key is read from before it.
func (u use) configPath(name string, frame *resolve.Frame) string {
	name = strings.ReplaceAll(name, ":", ".")
	section := u.Node.Kid(fact.Object)
	if u.Node.Kind() == fact.Call {
		section = u.Node.Receiver()
	}
	if parent := u.In(frame, section); parent.Mark == resolve.Config && parent.Key != "" {
		return parent.Key + "." + name
	}
	return name
}

// hasFallback tells whether a read, or any wrapper between it and the reading, copes with a missing setting.
func (u use) hasFallback(reading detect.Reading) bool {
	if u.Row.Names.Optional || isGuarded(u.Node) {
		return true
	}
	if u.Node.Kind() == fact.Call && u.Operand(u.Node, u.Row.Names.Fallback, reading.Frame) != nil {
		return true
	}
	for frame := reading.Frame; frame != nil; frame = frame.Caller {
		if isGuarded(frame.Call) {
			return true
		}
	}
	return false
}

// isGuarded tells whether an expression has an alternative, or is only tested.
func isGuarded(n fact.Node) bool {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); {
		case n.Role() == fact.Test, parent.Has(fact.Fallback) && parent.Kind() == fact.Choice:
			return true
		case parent.Kind() == fact.Operation, parent.Kind() == fact.Cast:
		default:
			return false
		}
	}
	return false
}

// initialised returns the module- or class-level variable whose value comes from an expression alone.
func initialised(n fact.Node) fact.Node {
	for ; n.OK(); n = n.Parent() {
		switch parent := n.Parent(); parent.Kind() {
		case fact.Var:
			if n.Role() == fact.Value && resolve.IsGlobal(parent) && !parent.Has(fact.Synthetic) {
				return parent
			}
			return fact.Node{}
		case fact.Call:
			// int(read), but not Client(read, other).
			if n.Role() == fact.Arg && (parent.Nth(fact.Arg, 1).OK() || parent.Has(fact.New)) {
				return fact.Node{}
			}
		case fact.Member, fact.Choice, fact.Cast, fact.Operation:
		default:
			return fact.Node{}
		}
	}
	return fact.Node{}
}
