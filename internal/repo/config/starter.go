package config

import (
	"fmt"
	"strconv"
	"strings"
)

const starter = `# Settings for shadowscan. Every key is optional; "shadowscan rules" lists the rules.

# The outside hosts that this code calls. A call to any other is an untracked-service finding.
services:%s

# Paths that are not read at all, written as in .gitignore.
# exclude:
#   - legacy/

# Another risk for a rule: high, medium, low or off.
# rules:
#   magic-key: low

# The same, for some paths only.
# overrides:
#   - paths: [scripts/]
#     rules:
#       raw-sql: off

# Your own functions whose argument names a table, env variable, route, queue...
# helpers:
#   - call: warehouse.load
#     argument: 1
#     kind: table

# Exit 1 when a finding has this risk or more.
# fail_on: high
`

// Starter returns a first settings file, which lists some hosts and changes nothing else.
func Starter(hosts []string) []byte {
	var list strings.Builder
	for _, host := range hosts {
		// A host with an unknown first part, such as {}.example.org, stands for each subdomain.
		if unknown := strings.LastIndex(host, "{}"); unknown >= 0 {
			_, domain, _ := strings.Cut(host[unknown:], ".")
			host = "*." + domain
		}
		if !isHost(host) {
			continue
		}
		if strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "" || !strings.Contains(host, ".") {
			host = strconv.Quote(host)
		}
		list.WriteString("\n  - " + host)
	}
	if list.Len() == 0 {
		list.WriteString(" []")
	}
	return fmt.Appendf(nil, starter, list.String())
}

func isHost(text string) bool {
	name := strings.TrimPrefix(text, "*.")
	return name != "" && !strings.ContainsAny(name, "/:@* ")
}
