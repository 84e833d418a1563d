// Package common knows the names of resources that say little, since every program has them.
package common

import "strings"

// usual holds the names that unrelated services share by chance.
var usual = func() map[string]bool {
	names := map[string]bool{}
	for kind, words := range map[string]string{
		"key": `id name type data value key status error errors message code title description url email text content
			result results items count total page limit offset user username password token version body date time
			label path size`,
		"route": `/health /healthz /healthcheck /alive /ready /readyz /livez /ping /metrics /status /version
			/login /logout`,
		"env": `PORT HOST HOME PATH DEBUG CI NODE_ENV ENV LOG_LEVEL TZ USER`,
	} {
		for _, word := range strings.Fields(words) {
			names[kind+":"+word] = true
		}
	}
	return names
}()

// IsName tells whether a resource's name is so usual that sharing it links nothing.
func IsName(resource string) bool {
	path, isRoute := strings.CutPrefix(resource, "route:")
	return usual[resource] || strings.HasPrefix(resource, "column:?.") || isRoute && strings.Trim(path, "/{}") == ""
}
