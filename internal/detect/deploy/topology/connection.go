package topology

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// addConnections connects code to the deployed servers that its connection strings and "host" options name.
func (a *atlas) addConnections(files []*fact.File, projectOf func(file string) string) {
	for _, file := range files {
		if !file.Language.IsCode() || file.Test || file.Generated || file.Language.Traits().Commands {
			continue
		}
		for text := range file.Root().Below(fact.Literal) {
			value := text.Name()
			isHost := text.Role() == fact.Value && strings.EqualFold(text.Parent().Kid(fact.Key).Name(), "host")
			if !isHost && !lex.ContainsAny(value, "://", "Server=", "Host=", "host=") {
				continue
			}
			for _, match := range hostInValue().FindAllStringSubmatch(strings.ToLower(value), -1) {
				host := match[1] + match[2] + match[3]
				if to := a.byHost[host]; to != nil {
					connect(a.at(&report.Site{File: file.Path, Project: projectOf(file.Path)}), to, report.ServiceCall{
						By:   byAddress,
						Via:  []string{resource.Service.ID(host)},
						File: file.Path,
						Line: text.At().Line(),
					})
				}
			}
		}
	}
}
