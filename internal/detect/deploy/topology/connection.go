package topology

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// addConnections connects code to the deployed servers that its connection strings and "host" options name.
func (a *atlas) addConnections(scan *detect.Scan) {
	for _, named := range slices.Concat(resolve.EachFile(scan.Program, pass.New("hosts in code"), hostsIn)...) {
		to, file := a.byHost[named.host], named.at.File.Path
		if to != nil {
			connect(a.at(&report.Site{File: file, Project: scan.Projects.Service(file)}), to, report.ServiceCall{
				By: byAddress, Via: []string{resource.Service.ID(named.host)}, File: file, Line: named.at.Line(),
			})
		}
	}
}

type namedHost struct {
	host string
	at   fact.Place
}

func hostsIn(_ *resolve.Evaluator, file *fact.File) (hosts []namedHost) {
	if !file.Language.IsCode() || file.Test || file.Generated || file.Language.Traits().Commands {
		return nil
	}
	for text := range file.Root().Below(fact.Literal) {
		value := text.Name()
		isHost := text.Role() == fact.Value && strings.EqualFold(text.Parent().Kid(fact.Key).Name(), "host")
		if !isHost && !lex.ContainsAny(value, "://", "Server=", "Host=", "host=") {
			continue
		}
		for _, match := range hostInValue().FindAllStringSubmatch(strings.ToLower(value), -1) {
			hosts = append(hosts, namedHost{match[1] + match[2] + match[3], text.At()})
		}
	}
	return hosts
}
