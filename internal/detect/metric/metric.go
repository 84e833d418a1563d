// Package metric finds where metrics are declared, under the names that Prometheus gives them, and the PromQL that
// asks for them.
package metric

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// Detect finds the declarations and the queries.
func Detect(scan *detect.Scan) resource.Found {
	found := scan.EachFile(pass.New("metrics"), func(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
		if !file.Language.IsCode() {
			readQueries(file, found)
		}
		var last fact.Node
		for _, match := range e.Matches(file) {
			// Of several rows for one call, the first is the most exact.
			if match.Row.Metric != nil && match.Node != last {
				last = match.Node
				declare(e, match.Node, match.Row.Metric, found)
			}
		}
	})
	assumeOutside(scan.Files, found)
	return found
}

func declare(e *resolve.Evaluator, call fact.Node, row *catalog.Metric, found *resource.Found) {
	follower := detect.Follower{
		Names:  func(frame *resolve.Frame) []*resolve.Value { return e.Operands(call, row.Name, frame) },
		Passed: detect.AnyParameter,
	}
	for _, reading := range follower.Follow(e, call) {
		spelled := reading.String()
		for _, prefix := range slices.Backward(row.Prefixes) {
			if text := textOf(e.Operand(call, &prefix, reading.Frame)); text != "" {
				spelled = text + "_" + spelled
			}
		}
		if strings.Contains(spelled, resource.Hole) {
			found.Unread(resource.Metric, reading.Call.At(), exported(spelled)+resource.Hole)
			continue
		}
		if !detect.HasWord(spelled) {
			continue
		}
		name, others := spellings(spelled, unitOf(e, call, row, reading.Frame), row.Type)
		found.Add(resource.Site{
			Kind:     resource.Metric,
			Name:     name,
			Access:   report.Declare,
			At:       reading.Place(),
			Evidence: reading.Evidence(),
		})
		for _, other := range others {
			found.Aliases = append(found.Aliases, resource.Alias{Kind: resource.Metric, Name: other, Of: name})
		}
	}
}

// textOf returns an operand's text, with holes for what is not known, and "" for an operand that is not given.
func textOf(v *resolve.Value) string {
	if v == nil || v.Kind == resolve.Null {
		return ""
	}
	if all := v.WithDefaults().Spellings(); len(all) == 1 {
		return all[0].String()
	}
	return resource.Hole
}

func unitOf(e *resolve.Evaluator, call fact.Node, row *catalog.Metric, frame *resolve.Frame) string {
	calls := slices.Collect(call.Args())
	for link := call; link.Role() == fact.Object && link.Parent().Role() == fact.Callee; {
		link = link.Parent().Parent()
		calls = append(calls, link)
	}
	for _, other := range calls {
		if slices.Contains(row.UnitCalls, other.CallName()) {
			return textOf(e.In(frame, other.Arg(0)))
		}
	}
	return textOf(e.Operand(call, row.Unit, frame))
}

// sharedPrefixes start the metrics of runtimes, frameworks and exporters as well as an application's own.
const sharedPrefixes = `api app application cache container cpu database db disk django dotnet executor flask go grpc
	http hikaricp istio jdbc job jvm kafka kube log logback memory messaging mongodb mysql nginx node nodejs otel
	otelcol pg postgresql process promhttp python queue rabbitmq rails redis request requests rpc ruby server service
	spring system target tomcat traces`

// OwnPrefix returns the first word of a metric's name, or "" if others' metrics start with it too.
func OwnPrefix(name string) string {
	if prefix, _, _ := strings.Cut(name, "_"); !lex.Among(prefix, sharedPrefixes) {
		return prefix
	}
	return ""
}

// assumeOutside weakens each use that may be of a metric which is declared where the scan cannot see. Most are: a name
// is only held to be the repository's own if it starts like a declared one, and no string in code spells its core.
func assumeOutside(files []*fact.File, found resource.Found) {
	declared, prefixes := map[string]bool{}, map[string]bool{}
	for _, site := range found.Sites {
		if prefix, _, _ := strings.Cut(site.Name, "_"); site.Access == report.Declare && site.IsLive() {
			declared[site.Name], prefixes[prefix] = true, OwnPrefix(site.Name) != ""
		}
	}
	for _, alias := range found.Aliases {
		declared[alias.Name] = true
	}
	if len(declared) == 0 {
		return
	}
	var spelled map[string]bool
	for i, site := range found.Sites {
		if declared[site.Name] || site.Access == report.Declare {
			continue
		}
		prefix, _, _ := strings.Cut(site.Name, "_")
		if prefixes[prefix] && spelled == nil {
			spelled = spelledCores(files)
		}
		found.Sites[i].AssumeIf(!prefixes[prefix] || isSpelled(Core(site.Name), spelled))
	}
}

func spelledCores(files []*fact.File) map[string]bool {
	cores := map[string]bool{}
	for _, file := range files {
		if !file.Language.IsCode() && file.Language != fact.Other || file.Test {
			continue
		}
		for text := range file.Root().Below(fact.Literal) {
			if name := text.Name(); strings.ContainsAny(name, "._") && !strings.ContainsAny(name, " /\n") {
				cores[Core(name)] = true
			}
		}
	}
	return cores
}

// isSpelled also tries the name without its first words, which a registry or a wrapper may add.
func isSpelled(core string, spelled map[string]bool) bool {
	for more := true; more; _, core, more = strings.Cut(core, "_") {
		if spelled[core] {
			return true
		}
	}
	return false
}
