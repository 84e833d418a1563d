package request

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// A deployment asks its application for a route to learn whether it is alive. Each platform has its own format, but all
// put the check under a key such as healthcheck or livenessProbe, with a path or with a command that has a URL.

// localURL finds the port and the path of a URL, in a command, that leads to the machine itself.
var localURL = regexp.MustCompile(
	`(?:\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0)|\[::1?\]|://\$[\w({][^/\s:]*)(?::([^/\s"']*))?(/[\w/.~%-]*)`,
)

// otherServers are the images of well-known servers, whose checks are no calls of the repository's routes.
const otherServers = `alertmanager caddy clickhouse-server consul elasticsearch flagd gitea grafana haproxy influxdb
	all-in-one jaeger keycloak kibana localstack loki mailhog mailpit meilisearch minio nats ollama opensearch
	opentelemetry-collector opentelemetry-collector-contrib prometheus qdrant rabbitmq tempo traefik typesense vault`

// readHealthChecks finds the routes that the health checks and probes of a deployment file ask for.
func (f *finder) readHealthChecks(file *fact.File) {
	switch file.Language {
	case fact.Dockerfile:
		for instruction := range file.Root().Kids(fact.Body) {
			if instruction.CallName() == "HEALTHCHECK" {
				f.readHealthCheck(instruction)
			}
		}
	case fact.YAML, fact.TOML, fact.JSON:
		var last fact.Node
		for entry := range file.Root().Below(fact.Pair) {
			if !last.Contains(entry) && isHealthCheck(entry) && !runsOtherServer(entry) {
				last = entry
				f.readHealthCheck(entry)
			}
		}
	}
}

func isHealthCheck(entry fact.Node) bool {
	key := strings.ToLower(entry.Kid(fact.Key).Name())
	return key == "checks" || key == "http_checks" || key == "prometheus.io/path" ||
		strings.Contains(key, "health") && strings.Contains(key, "check") ||
		lex.StartsWith(key, "liveness", "readiness", "startupprobe")
}

// runsOtherServer tells whether the container that a check belongs to runs the image of a well-known server.
func runsOtherServer(check fact.Node) bool {
	image := check.Parent().Entry("image")
	name, _ := cmp.Or(image.Entry("repository"), image).Constant()
	name, _, _ = strings.Cut(path.Base(name), ":")
	return lex.Among(name, otherServers) && !check.Parent().Entry("build").OK()
}

func (f *finder) readHealthCheck(check fact.Node) {
	for text := range check.Below(fact.Literal) {
		words := casing.Words(text.Parent().Kid(fact.Key).Name())
		isPath := text.Role() == fact.Value && len(words) > 0 && strings.EqualFold(words[len(words)-1], "path")
		if isPath && strings.HasPrefix(text.Name(), "/") {
			f.recordCheck(text, 0, len(text.Name()))
			continue
		}
		for _, at := range localURL.FindAllStringSubmatchIndex(text.Name(), -1) {
			if port := text.Name()[max(at[2], 0):max(at[3], 0)]; !slices.Contains(foreignPorts, port) {
				f.recordCheck(text, at[4], at[5])
			}
		}
	}
}

// recordCheck records the path that is a part of a text. It is a call only if a handler matches, since a deployment
// also checks servers that are not the repository's.
func (f *finder) recordCheck(text fact.Node, start, end int) {
	spelled := *f.Eval(text)
	spelled.Text, spelled.At = spelled.Text[start:end], spelled.At.Plus(start)
	f.readValue(text, &spelled, call{method: "GET", link: true, doubtful: true, exact: true})
}
