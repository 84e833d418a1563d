package setting

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func isLaravelConfig(file *fact.File, folder, _ string) bool {
	return strings.Contains(folder, "/config/") && returnedMap(file).OK()
}

// laravelConfig declares a file's keys under its path below config/.
func (r *reader) laravelConfig() {
	_, name, _ := strings.Cut("/"+r.file.Path, "/"+configFolder(r.file.Path)+"/")
	r.keys(strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "/", ".")+".", returnedMap(r.file))
}

// configFolder returns the folder "config" as a path spells it.
func configFolder(file string) string {
	for part := range strings.SplitSeq(file, "/") {
		if strings.EqualFold(part, "config") {
			return part
		}
	}
	return ""
}

func returnedMap(file *fact.File) fact.Node {
	for statement := range file.Root().Kids(fact.Body) {
		if statement.Kind() == fact.Return && statement.Kid(fact.Value).Kind() == fact.Map {
			return statement.Kid(fact.Value)
		}
	}
	return fact.Node{}
}
